"""A folder of an earlier format is converted by the first start, whatever interrupts it."""

import json
import shutil

import pytest

from core.matches.summary import summarise
from storage.admin import FolderAdmin
from storage.check import FolderInspector
from tests.safety.rigged import contents
from tests.storage.folders import ANA, BOLAS_OVER, FORMAT_1, converted, copy_to, log_of, opened
from tests.storage.kills import every_moment_of

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.fixture(params=["format-1", "format-2", "format-3"])
def released(request, tmp_path):
    return shutil.copytree(FORMAT_1.with_name(request.param), tmp_path / "data")


def everything_in(folder):
    with opened(folder) as data:
        people = {person.id: person for person in data.people.all()}
        return {
            "people": people,
            "matches": {summary["id"]: summary for summary in data.index.all()},
            "tallies": {people[key].name: data.index.tallies(key) for key in people},
            "circles": list(data.circles.all()),
            "push": (data.push.key(), data.push.subscribers()),
            "links": contents(folder / "links"),
            "host": contents(folder).get("host.json"),
        }


def lines_of(file):
    return [{**json.loads(line), "crc": None} for line in file.read_bytes().splitlines()]


def test_it_happens_once_keeps_the_old_data_and_changes_no_line(released):
    before = contents(released)
    everything_in(released)
    [aside] = released.glob("before-upgrade-*")
    assert contents(aside).items() >= {(k, v) for k, v in before.items() if k != "address.json"}
    for old in (*aside.glob("live/*.jsonl"), *aside.glob("done/*.jsonl")):
        assert lines_of(log_of(released, old.stem)) == lines_of(old)
    after = contents(released)
    with opened(released) as data:
        assert all(each == summarise(data.logs.load(each["id"])) for each in data.index.all())
    assert contents(released) == after
    assert not any(FolderInspector(released).survey()[1:])


def test_a_kill_at_any_point_costs_nothing(released):
    with every_moment_of(released) as copies:
        whole = everything_in(released)
    assert len(copies) > 20
    for copy in copies:
        assert everything_in(copy) == whole
        assert not (copy / "damaged").exists()


def test_commands_read_it_as_it_is_and_leave_it_so(released):
    before, admin = contents(released), FolderAdmin(released)
    matches, people = admin.matches(), admin.people()
    assert contents(released) == before
    whole = everything_in(released)
    assert {each["id"]: each for each in matches} == whole["matches"]
    assert people == list(whole["people"].values())


def test_its_backup_replaces_a_converted_folder(released, tmp_path):
    file, newer = tmp_path / "backup.tar.gz", FolderAdmin(converted(tmp_path / "newer"))
    FolderAdmin(released).back_up(file, overwrite=False)
    newer.delete_player(newer.players()[0].id)
    newer.delete_match(BOLAS_OVER)
    newer.restore(file, overwrite=True)
    never_saved = {"links": {}, "host": None}
    assert everything_in(tmp_path / "newer") == everything_in(released) | never_saved


def test_a_result_outlives_a_log_that_was_damaged_already(tmp_path):
    folder = copy_to(tmp_path / "data")
    (folder / f"done/{BOLAS_OVER}.jsonl").write_text("damaged\n")
    found = everything_in(folder)
    assert found["matches"][BOLAS_OVER]["damaged"]
    assert found["tallies"][ANA]["bolas"]["total"] == 380


@pytest.mark.parametrize("damaged", ["matches.json", "players.json", "format.json"])
def test_a_damaged_file_that_has_a_stand_in_costs_nothing(tmp_path, damaged):
    (copy_to(tmp_path / "data") / damaged).write_text("damaged")
    assert everything_in(tmp_path / "data") == everything_in(converted(tmp_path / "sound"))


def test_after_going_back_the_data_is_that_of_the_backup(tmp_path):
    """An earlier release's restore leaves what it does not know."""
    folder = converted(tmp_path / "data")
    admin = FolderAdmin(folder)
    admin.delete_match(BOLAS_OVER)
    admin.delete_player(admin.players()[0].id)
    (folder / "circles/a.jsonl").write_text("a circle")
    shutil.copytree(FORMAT_1, folder, dirs_exist_ok=True)
    assert everything_in(folder) == everything_in(converted(tmp_path / "once"))
    assert next(folder.glob("before-upgrade-*/circles/a.jsonl")).read_text() == "a circle"
