"""Opening a table is all or nothing, and stays within the limits however many try at once."""

import asyncio
from copy import deepcopy

import pytest

from core import limits
from core.games import GAMES
from core.matches import seating
from core.matches.log import fold
from core.matches.match import Status, Terms
from core.matches.seating import Applicant
from core.matches.summary import summarise
from core.people.keys import Keys
from core.people.people import People
from core.refusal import Refusal, Why
from tests.core.tables import QUICK, MemoryPeople, Screen, act, guest, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def everything(club):
    return deepcopy((club.logs.lines, club.services.index.unfinished()))


async def table_for(club, action):
    table = await club.full_table("apalabrados")
    if action == "rematch":
        await act(table, 0, "resign")
    return table


async def outcomes(attempts):
    results = await asyncio.gather(*attempts, return_exceptions=True)
    return [result.code if isinstance(result, Refusal) else result.match for result in results]


async def open_with_a_key(club, players):
    phone = visitor("ana")._replace(agent="a phone")  # one with none is saved anew each second
    async with players.introduce(phone, "Ana", "a key") as (ana, remember):
        opener = Applicant("ana", ana.name, ana.id)
        return await club.lobby.open(
            visitor("ana"), GAMES["bolas"], Terms(2, {}), opener, further_write=remember
        )


@pytest.mark.parametrize("action", ["rematch", "call_off"])
@pytest.mark.parametrize("obstacle", ["the new log", "the old log", "a full server"])
async def test_a_refused_rematch_or_calling_off_changes_nothing(
    club, monkeypatch, caplog, action, obstacle
):
    table = await table_for(club, action)
    before = everything(club), table.match
    with monkeypatch.context() as patch, caplog.at_level("INFO"):
        match obstacle:
            case "the new log":
                patch.setattr(club.logs, "full", True)
            case "the old log":
                patch.setattr(club.logs, "stuck", {table.match.id})
            case _:
                patch.setattr(limits, "IN_ALL", 0)
        with pytest.raises(Refusal, match=r"not saved|server full"):
            await getattr(club.lobby, action)(visitor("ana"), table)
    assert (everything(club), table.match, caplog.messages) == (*before, [])
    new = await getattr(club.lobby, action)(visitor("ana"), table)
    assert club.logs.lines.keys() == {table.match.id, new.match.id}


async def test_a_rematch_that_the_old_log_has_no_room_for_opens_no_table(club, monkeypatch):
    table = await table_for(club, "rematch")
    monkeypatch.setattr(limits, "LOG_LINES", table.match.lines)
    before = everything(club)
    with refused(Why.MATCH_TOO_LONG):
        await club.lobby.rematch(visitor("ana"), table)
    assert everything(club) == before


async def test_a_rematch_that_a_kill_left_unlinked_is_the_one_that_the_other_accepts(club):
    table = await table_for(club, "rematch")
    offer = await club.lobby.rematch(visitor("ana"), table)
    lines = club.logs.lines[table.match.id]
    assert lines.pop()["entries"] == [{"do": "rematch", "id": offer.match.id}]
    club.services.index.note(summarise(fold(lines)))
    table = await club.restart(table)
    new = await club.lobby.rematch(visitor("biel"), table)
    assert (new.match.id, table.match.rematch) == (offer.match.id, offer.match.id)
    assert new.match.status is Status.PLAYING


async def test_no_rematch_takes_the_link_of_an_earlier_one(club):
    table, links = await table_for(club, "rematch"), set()
    for cleared in (False, True, False, True):
        new = await club.lobby.rematch(visitor("ana"), table)
        links.add(new.match.id)
        await new.do(seating.cancel, "ana")
        if cleared:
            club.services.index.remove(new.match.id)
    assert len(links) == 4


async def test_the_other_player_is_told_of_a_rematch_once_it_can_be_shown(club):
    table, offers = await table_for(club, "rematch"), []
    screen = Screen(table, "biel")
    screen.refresh = lambda: offers.append(club.services.index.get(table.match.rematch))
    new = await club.lobby.rematch(visitor("ana"), table)
    assert offers[-1]["awaited"] == new.match.seats_of("biel")


async def test_calling_off_twice_at_once_gives_one_new_table(club):
    table = await table_for(club, "call_off")
    new, late = await outcomes(club.lobby.call_off(visitor("ana"), table) for _ in range(2))
    assert (club.logs.lines.keys(), late) == ({table.match.id, new.id}, Why.TOO_LATE)


async def test_calling_off_is_seen_through_when_its_caller_is_cancelled(club):
    table = await table_for(club, "call_off")
    club.logs.ready.clear()
    tap = asyncio.create_task(club.lobby.call_off(visitor("ana"), table))
    await club.wait(0)
    tap.cancel()
    club.logs.ready.set()
    await club.lobby.close()
    assert table.match.status is Status.CANCELLED
    assert [summary["status"] for summary in club.lobby.matches_of("ana")] == ["seating"]


@pytest.mark.parametrize("obstacle", ["the log", "the players", "a full server"])
async def test_a_refused_opening_leaves_no_table_and_no_name(club, monkeypatch, obstacle):
    stored = MemoryPeople()
    players = Keys(People(stored, club.services.index), club.services.links, QUICK)
    club.logs.full, stored.full = obstacle == "the log", obstacle == "the players"
    monkeypatch.setattr(limits, "IN_ALL", int(obstacle != "a full server"))
    with pytest.raises(Refusal, match=r"not saved|server full"):
        await open_with_a_key(club, players)
    assert (everything(club), stored, players.people.named("Ana")) == (({}, []), {}, None)


async def test_eighty_tabs_that_choose_one_name_at_once_get_it_once_and_fifty_tables(club):
    stored = MemoryPeople()
    players = Keys(People(stored, club.services.index), club.services.links, QUICK)
    results = await outcomes(open_with_a_key(club, players) for _ in range(80))
    assert results[50:] == [Why.TOO_MANY_TABLES] * 30
    assert list(stored) == [*{match.chair(0).player for match in results[:50]}]


async def test_eighty_tabs_at_once_get_no_more_tables_than_one_would(club):
    results = await outcomes(club.open() for _ in range(80))
    assert (len(club.logs.lines), results.count(Why.TOO_MANY_TABLES)) == (50, 30)


async def test_a_crowd_at_once_does_not_overfill_the_server(club, monkeypatch):
    monkeypatch.setattr(limits, "IN_ALL", 3)
    game, terms = GAMES["bolas"], Terms(2, {})
    results = await outcomes(club.lobby.open(visitor(n), game, terms, guest(n)) for n in "abcde")
    assert (len(club.logs.lines), results.count(Why.SERVER_FULL)) == (3, 2)
