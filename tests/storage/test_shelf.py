from random import Random

import pytest

from storage import shelf
from storage.shelf import Shelf
from tests.safety.rigged import contents
from tests.storage.kills import every_moment_of

pytestmark = pytest.mark.usefixtures("quick_disk")

DOCUMENTS = {f"key {number}": {"id": f"key {number}", "text": "old"} for number in range(40)}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "LARGEST", 150)
    (tmp_path / "data/register").mkdir(parents=True)
    shelf_in(tmp_path / "data").mend()
    return tmp_path / "data"


def shelf_in(folder, on_damage=pytest.fail):
    return Shelf(folder / "register/things", "things", bool, on_damage)


def held(things):
    return {document["id"]: document for document in things.all()}


def test_it_holds_what_a_dictionary_would_in_files_that_stay_small(folder):
    rng, things, expected = Random(0), shelf_in(folder), {}
    for _ in range(30):
        keys = rng.sample(sorted(DOCUMENTS), 5)
        changes = {
            k: {"id": k, "n": rng.randrange(9)} if rng.random() < 0.8 else None for k in keys
        }
        things.put(changes)
        expected |= changes
        assert {key: things.get(key) for key in expected} == expected
    assert held(things) == {key: document for key, document in expected.items() if document}
    assert max(map(len, contents(folder).values())) < 2 * shelf.LARGEST


def test_a_change_writes_one_file_and_no_change_writes_none(folder):
    def written_by(changes):
        before = {path: path.stat().st_ino for path in folder.rglob("*.json")}
        things.put(changes)
        return sum(path.stat().st_ino != before[path] for path in folder.rglob("*.json"))

    things = shelf_in(folder)
    things.put(DOCUMENTS)
    assert written_by(DOCUMENTS | {"absent": None}) == 0
    assert written_by({"key 7": {"id": "key 7", "text": "new"}}) == 1


def test_a_kill_while_a_file_is_split_loses_nothing_and_brings_nothing_back(folder):
    first = dict(list(DOCUMENTS.items())[:3])
    shelf_in(folder).put(first)
    with every_moment_of(folder) as copies:
        shelf_in(folder).put(DOCUMENTS)
    assert len(copies) > 10
    newer = {key: {"id": key, "text": "new"} for key in DOCUMENTS}
    for things in map(shelf_in, copies):
        assert held(things) in (first, DOCUMENTS)
        things.put(newer)
        assert held(things) == newer


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_text("x")])
def test_a_damaged_or_lost_file_is_reported_and_costs_only_its_own_documents(folder, spoil):
    reports = []
    things = shelf_in(folder, lambda: reports.append("damage"))
    things.put(DOCUMENTS)
    [file] = [path for path in folder.rglob("*.json") if '"key 7"' in path.read_text()]
    lost = {key for key in DOCUMENTS if f'"{key}"' in file.read_text()}
    spoil(file)
    assert {key for key in DOCUMENTS if things.get(key) is None} == lost
    assert len(reports) == len(lost)
    things.put({key: DOCUMENTS[key] for key in lost})
    assert held(shelf_in(folder)) == DOCUMENTS
