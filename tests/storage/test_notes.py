import pytest

from core import limits
from core.live.notes import Notes
from storage.notes import leave_notes, take_notes


def test_notes_outlive_one_orderly_stop_and_no_later_kill(tmp_path):
    notes = Notes()
    notes.put("seen", (1, 2))
    leave_notes(tmp_path, notes)
    assert take_notes(tmp_path).get("seen", tuple) == (1, 2)
    assert take_notes(tmp_path).get("seen", tuple) is None


@pytest.mark.parametrize("data", [b"", b"7", b'{"seen": 7}', b"[" * 99_999])
def test_damaged_notes_are_no_notes(tmp_path, data):
    (tmp_path / "notes.json").write_bytes(data)
    assert take_notes(tmp_path).get("seen", tuple) is None


def test_the_note_that_was_written_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(limits, "IN_ALL", 2)
    notes = Notes()
    for key in "abac":
        notes.put(key, key)
    assert notes.all() == {"a": "a", "c": "c"}
