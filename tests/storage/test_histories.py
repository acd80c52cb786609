"""What is saved must answer just as a register that keeps everything in memory does."""

import shutil
from random import Random

import pytest

from core.matches.index import MatchIndex
from core.matches.summary import holders_in
from storage import histories, shelf
from storage.cabinet import Cabinet
from tests.safety.rigged import contents
from tests.storage.folders import opened
from tests.storage.kills import every_moment_of
from tests.summaries import result

pytestmark = pytest.mark.usefixtures("quick_disk")

HOLDERS = ["ana", "biel", "cai", "dora"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(histories, "PAGE", 2)
    monkeypatch.setattr(shelf, "LARGEST", 3000)
    return tmp_path / "data"


def results(count):
    rng = Random(0)
    return [
        result(
            rng.choice(["bolas", "apalabrados"]),
            {holder: rng.randrange(-50, 50) for holder in rng.sample(HOLDERS, 2)},
            best=[(0, "CASA", number + 1)],
            updated=number,
        )
        for number in range(count)
    ]


def answers(register, most=99):
    return {h: (register.finished_of(h, most), register.tallies(h)) for h in [*HOLDERS, "eva"]}


def in_memory(summaries):
    register = MatchIndex()
    for summary in summaries:
        register.note(summary)
    return register


def save(folder, summaries):
    with opened(folder) as data:
        for summary in summaries:
            data.index.note(summary)


def test_results_count_once_before_a_save_after_it_and_after_a_restart(folder):
    played, expected = results(20), MatchIndex()
    with opened(folder) as data:
        for number, summary in enumerate(played):
            expected.note(summary)
            data.index.note(summary)
            data.index.note(played[number // 2])  # someone chats in an old one
            assert answers(data.index, 3) == answers(expected, 3)
            if number % 3 == 0:
                data.index.save()
    with opened(folder) as data:
        assert answers(data.index) == answers(expected)


def test_a_start_and_a_lobby_read_no_more_than_they_show(folder, monkeypatch):
    save(folder, results(30))
    read, result_of = [], Cabinet.result
    monkeypatch.setattr(Cabinet, "result", lambda c, key: read.append(key) or result_of(c, key))
    with opened(folder) as data:
        assert data.index.tallies("ana")
        assert read == []
        assert [summary["id"] for summary in data.index.finished_of("ana", 2)] == read
        data.index.remove("another match")
        data.index.save()
        read.clear()
        assert (len(data.index.finished_of("ana", 2)), read) == (2, [])


def test_a_result_that_was_looked_at_is_not_remembered_once_it_changes_or_goes(folder):
    changed, deleted = results(2)
    save(folder, [changed, deleted])
    with opened(folder) as data:
        assert [data.index.get(s["id"]) for s in (changed, deleted)] == [changed, deleted]
        data.index.note(changed | {"unread": [1, 0]})
        data.index.remove(deleted["id"])
        data.index.save()
        assert data.index.get(changed["id"])["unread"] == [1, 0]
        assert data.index.get(deleted["id"]) is None


def test_saving_a_result_reads_none_of_its_players_earlier_pages(folder, monkeypatch):
    *earlier, latest = results(30)
    save(folder, earlier)
    read, get = set(), histories.Histories.get
    monkeypatch.setattr(histories.Histories, "get", lambda h, key: read.add(key) or get(h, key))
    save(folder, [latest])
    assert read == holders_in(latest)


def test_a_save_can_be_repeated_after_a_kill_at_any_point(folder):
    played = results(22)
    save(folder, played[:10])
    deleted, handed = played.pop(0), played[0]
    seats = [handed["seats"][0] | {"browsers": ["eva"], "handed_over": True}, handed["seats"][1]]
    played[0] = handed | {"seats": seats}
    changes = {deleted["id"]: None} | {s["id"]: s for s in [played[0], *played[9:]]}
    with every_moment_of(folder) as copies:
        Cabinet(folder).file(changes)
    assert len(copies) > 5
    for copy in [*copies, folder]:
        Cabinet(copy).file(changes)
        with opened(copy) as data:
            assert answers(data.index) == answers(in_memory(played))
    assert deleted["id"] not in str(contents(folder))


def test_lost_histories_are_noticed_and_made_again_at_the_next_start(folder, caplog):
    played = results(20)
    save(folder, played)
    shutil.rmtree(folder / "register/histories")
    with opened(folder) as data:
        assert data.index.finished_of("ana", 5) == []
    assert "A start rebuilds it" in caplog.text
    with opened(folder) as data:
        assert answers(data.index) == answers(in_memory(played))
