import asyncio
import logging
import re
import tarfile

import pytest

from core.basics.subscriber import PushKey, Subscriber
from core.live.notes import Notes
from core.store import Host
from storage.backup import archives
from storage.backup.create import back_up
from storage.backup.restore import restore
from storage.contents import CONTENTS, Fate, Item
from storage.faults import FaultLog
from storage.notes import leave_notes, note_address
from tests.server import ROOT
from tests.storage.folders import back_up_by_itself, converted, host_files, opened


def test_the_manual_lists_what_the_code_does():
    page = (ROOT / "docs/contributors/storage.md").read_text().partition("\n## ")[0]
    rows = re.findall(r"^\| `([^/`]+)(/?).* (\w+) \|$", page, re.M)
    listed = [(item.name, "/" if item.pattern else "", item.fate.name.lower()) for item in CONTENTS]
    assert sorted(rows) == sorted(listed)


def test_a_folder_that_has_been_through_everything_holds_just_what_is_listed(tmp_path):
    (converted(tmp_path := tmp_path / "data") / "people.json").write_text("damaged")
    with opened(tmp_path) as data:
        data.links.write("a subject")
        asyncio.run(data.push.save_key(PushKey("", "", "")))
        asyncio.run(data.push.save(Subscriber("a browser", "en")))
        data.index.remove("a match")
        data.index.save()
        leave_notes(tmp_path, Notes({"a note": 1}))
        note_address(tmp_path, "localhost", 8080, None)
        (faults := FaultLog(tmp_path)).emit(logging.makeLogRecord({"msg": "a fault"}))
        faults.keep_while(lambda: True)
        asyncio.run(host_files(data).appoint([Host("a person", "a browser")]))
        asyncio.run(back_up_by_itself(data))
        held = {path.name for path in tmp_path.iterdir()}
    assert held == {item.name for item in CONTENTS}


@pytest.mark.parametrize(
    ("item", "path"),
    [
        (Item("circles.json", Fate.SAVED), "circles.json"),
        (Item("ledgers", Fate.SAVED, "*.jsonl"), "ledgers/family.jsonl"),
    ],
)
def test_one_more_row_is_enough_to_back_something_up_and_restore_it(
    tmp_path, monkeypatch, item, path
):
    for module in ("contents", "backup.replace"):
        monkeypatch.setattr(f"storage.{module}.CONTENTS", (*CONTENTS, item))
    folder, file = converted(tmp_path / "data"), tmp_path / "backup.tar.gz"
    (folder / path).parent.mkdir(exist_ok=True)
    (folder / path).write_text("new")
    back_up(folder, file, overwrite=False)
    restore(tmp_path / "restored", file, overwrite=False)
    assert (tmp_path / "restored" / path).read_text() == "new"
    with tarfile.open(file) as tar:
        assert "address.json" not in tar.getnames()


@pytest.mark.parametrize(
    "name",
    [
        "lock",
        "links/a",
        "backups/a.tar.gz",
        "words",
        "words/",
        "words/a.graph",
        "words/../a.txt",
        "players.json/a",
        "register/whole",
        "people/.1.json.new",
    ],
)
def test_nothing_else_belongs_in_a_backup(name):
    assert not archives.belongs(name)
