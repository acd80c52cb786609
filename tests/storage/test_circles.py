"""A circle's log on disk: its saved fold, a cut line, damage, and backups."""

import asyncio
from contextlib import closing

import pytest

from core.circles.log import fold
from core.circles.payments import fewest_payments
from core.matches.log import FORMAT
from core.refusal import Refusal
from storage import circles
from storage.admin import FolderAdmin
from storage.checksums import encode
from storage.folder import DataFolder
from tests.storage.folders import back_up_by_itself, opened
from tests.storage.kills import every_moment_of

pytestmark = pytest.mark.usefixtures("quick_disk")

ID = "c" * 20
FOUNDING = [
    {"do": "found", "format": FORMAT, "id": ID, "name": "Peña", "secret": "s", "invited": []},
    {"do": "join", "holder": "ana", "name": "Ana"},
    {"do": "join", "holder": "biel", "name": "Biel"},
]


def played(number):
    finishers = [
        {"holder": name, "name": name, "score": score, "won": score > 0, "best": None}
        for name, score in (("ana", number), ("biel", -number))
    ]
    terms, key = {"players": 2, "settings": {}}, str(number)
    result = {"do": "result", "id": key, "game": "bolas", "terms": terms, "ended": 9, "year": 2026}
    paid = {"do": "payment", "id": key, "cents": {"ana": -1, "biel": 1}, "by": "ana"}
    return [{"do": "expect", "id": key}, {**result, "finishers": finishers}, paid]


LINES = [{"at": 9, "entries": entries} for entries in (FOUNDING, *map(played, range(1, 9)))]


def start_and_append(folder, *lines):
    """Returns the circles that the start found."""
    with closing(DataFolder(folder)) as data:
        found = list(data.circles.all())
        for line in lines:
            asyncio.run(data.circles.append(ID, line))
    return found


@pytest.fixture
def log(tmp_path, monkeypatch):
    """With six lines, whose fold is saved."""
    monkeypatch.setattr(circles, "FOLD_AGAIN_AFTER", 3)
    start_and_append(tmp_path / "data", *LINES[:6])
    start_and_append(tmp_path / "data")
    return tmp_path / "data" / "circles" / f"{ID}.jsonl"


def test_a_start_reads_only_the_lines_after_the_saved_fold(log, monkeypatch):
    start_and_append(log.parents[1], *LINES[6:])
    read = []
    monkeypatch.setattr(
        circles, "fold", lambda lines, on: fold((read.append(n) or n for n in lines), on)
    )
    assert (start_and_append(log.parents[1]), read) == ([fold(LINES)], LINES[6:])


@pytest.mark.parametrize("stump", [b'{"at":9,"entr', b'{"at\0\0\0\0\n', b"\n"])
def test_a_line_that_a_kill_cut_short_is_replaced_by_the_next(log, stump):
    log.write_bytes(log.read_bytes() + stump)
    start_and_append(log.parents[1], LINES[6])
    with closing(DataFolder(log.parents[1])) as data:
        assert list(data.circles.all()) == [fold(LINES[:7])]
        assert list(data.circles.read(ID, backwards=True)) == LINES[6::-1]


def test_a_backup_has_the_ledger_as_it_was_and_a_restore_brings_that_back(log, tmp_path):
    admin = FolderAdmin(log.parents[1])
    admin.back_up(tmp_path / "backup", overwrite=False)
    start_and_append(log.parents[1], *LINES[6:])
    admin.restore(tmp_path / "backup", overwrite=True)
    assert start_and_append(log.parents[1]) == [fold(LINES[:6])]


def spare(log):
    return log.with_suffix(".spare.jsonl")


def spoil_both(log, change):
    for file in (log, spare(log)):
        file.write_bytes(change(file.read_bytes()))


def test_no_bit_of_a_saved_fold_can_change_a_balance(log):
    saved = log.with_suffix(".json")
    sound = saved.read_bytes()
    for at in range(0, len(sound), 37):
        saved.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        assert start_and_append(log.parents[1]) == [fold(LINES[:6])]


def test_balances_that_do_not_add_up_make_no_search_run_for_ever():
    assert sum(payment.cents for payment in fewest_payments([5, -3, 0, 1])) <= 3


def test_a_log_and_its_spare_mend_each_other_line_by_line(log):
    whole = log.read_bytes()
    log.write_bytes(whole.replace(b'"score":-2', b'"score":-7'))
    spare(log).write_bytes(whole.replace(b'"score":-4', b'"score":-7'))
    with every_moment_of(log.parents[1]) as kills:
        assert start_and_append(log.parents[1]) == [fold(LINES[:6])]
    assert log.read_bytes() == spare(log).read_bytes() == whole
    assert b'"score":-7' in (log.parents[1] / "damaged" / log.name).read_bytes()
    assert len(kills) > 4
    assert [start_and_append(kill) for kill in kills] == [[fold(LINES[:6])]] * len(kills)


def test_with_both_damaged_a_backup_has_the_line_and_the_later_ones_are_kept(log):
    (log.parents[1] / "matches/a.deleted").touch()  # a folder with no match is not backed up
    with opened(log.parents[1]) as data:
        asyncio.run(back_up_by_itself(data))
    start_and_append(log.parents[1], *LINES[6:])
    spoil_both(log, lambda data: data.replace(b'"score":-2', b'"score":-7'))
    assert start_and_append(log.parents[1]) == [fold(LINES)]


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda data: data.replace(b'"score":-3', b'"score":-4'), [3]),
        (lambda data: data[:-100] + bytes(100), [5]),
        (lambda data: b"".join(data.splitlines(True)[:4]), [4, 5]),
    ],
)
def test_with_no_backup_either_only_the_damaged_lines_go_and_the_circle_says_so(log, change, lost):
    spoil_both(log, change)
    assert FolderAdmin(log.parents[1]).circles() == {ID: None}
    rest = fold(line for number, line in enumerate(LINES[:6]) if number not in lost)
    for _ in ("as it is mended", "and at the next start"):
        (circle,) = start_and_append(log.parents[1])
        assert (circle.rows, circle.has_gap) == (rest.rows, True)


def test_a_circle_of_which_nothing_is_left_is_named_and_takes_no_line(log):
    for file in log.parent.iterdir():
        file.unlink()
    with opened(log.parents[1]) as data:
        assert (list(data.circles.all()), data.circles.damaged) == ([], {ID})
        with pytest.raises(Refusal, match="damaged"):
            asyncio.run(data.circles.append(ID, LINES[0]))


def test_a_sealed_line_that_does_not_add_up_is_left_out_and_the_circle_says_so(log):
    wrong = {"do": "payment", "id": "x", "cents": {"ana": 5}, "by": "ana"}
    spoil_both(log, lambda data: data + encode({"at": 9, "entries": [wrong]}))
    (circle,) = start_and_append(log.parents[1])
    assert (circle.rows, circle.has_gap) == (fold(LINES[:6]).rows, True)


def test_a_log_that_is_deleted_under_a_running_server_comes_back_with_the_next_line(log):
    with opened(log.parents[1]) as data:
        list(data.circles.all())
        log.unlink()
        asyncio.run(data.circles.append(ID, LINES[6]))
    assert start_and_append(log.parents[1]) == [fold(LINES[:7])]
