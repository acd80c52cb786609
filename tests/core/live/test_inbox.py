"""Who is told of a change, and what a match wants of them."""

import time
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from core import limits
from core.basics.person import Person
from core.live.inbox import Want, wanted_of
from core.live.tables import DAY
from core.matches import playing, seating
from core.matches.summary import summarise, unread_by
from tests.core.tables import NAMES, act, name_at, sit, visitor

pytestmark = pytest.mark.anyio


class Lobbies:
    """A page in each of these browsers."""

    def __init__(self, club, *browsers):
        self._club, self._told = club, Counter()
        self.close = {
            name: club.services.inbox.watch(
                name, partial(self._told.update, [name]), open_tables=True
            )
            for name in browsers
        }

    async def told(self):
        """Which were drawn, and how often, since this was last asked."""
        await self._club.wait(0)
        told = dict(self._told)
        self._told.clear()
        return told


def wants(club, table):
    """By seat."""
    summary = club.services.people.in_summary(club.services.index.get(table.match.id))
    return [wanted_of(summary, chair.name) for chair in table.match.chairs]


async def test_a_move_is_told_once_to_its_players_and_to_nobody_else(club):
    table = await club.full_table("apalabrados")
    await club.wait(0)
    lobbies = Lobbies(club, *NAMES)
    await act(table, 0, "pass")
    assert await lobbies.told() == {"ana": 1, "biel": 1}
    lobbies.close["ana"]()
    await act(table, 1, "pass")
    assert await lobbies.told() == {"biel": 1}


async def test_everyone_is_told_of_an_open_table_only_when_its_row_changes(club):
    lobbies = Lobbies(club, "dani")
    table = await club.open(players=3)
    assert await lobbies.told() == {}
    await table.do(seating.list_in_lobby, "ana", True)
    assert await lobbies.told() == {"dani": 1}
    await table.do(playing.say, "ana", 0, "anyone?")
    assert await lobbies.told() == {}
    for name in ("biel", "carme"):
        await sit(table, name)
        assert await lobbies.told() == {"dani": 1}


async def test_someone_whose_seat_is_freed_or_whose_table_is_cleared_is_told(club, monkeypatch):
    table = await club.open(players=3)
    await sit(table, "biel")
    await club.wait(0)
    lobbies = Lobbies(club, *NAMES)
    await table.do(seating.stand, "ana", 1)
    assert await lobbies.told() == {"ana": 1, "biel": 1}
    monkeypatch.setattr(limits, "UNSTARTED_DAYS", -1 / DAY)
    await club.lobby.clear_unstarted()
    assert await lobbies.told() == {"ana": 1}


async def test_a_device_that_is_added_or_removed_is_told(club):
    people = club.services.people
    ana = await people.save(Person("an id", "Ana", None, ("phone",), nickname=True))
    lobbies = Lobbies(club, "phone", "tablet", "biel")
    await people.save(replace(ana, browsers=("tablet",)))
    assert await lobbies.told() == {"phone": 1, "tablet": 1}


async def test_a_page_that_cannot_be_drawn_keeps_no_other_from_it(club, caplog):
    club.services.inbox.watch("ana", lambda: 1 / 0)
    lobbies = Lobbies(club, "ana")
    await club.open()
    assert await lobbies.told() == {"ana": 1}
    assert "ZeroDivisionError" in caplog.text


async def test_a_match_wants_a_move_then_a_verdict_and_at_last_a_rematch(club):
    table = await club.full_table("apalabrados")
    assert wants(club, table) == [Want.MOVE, None]
    one, other = table.match.view(0).rack[:2]
    await act(table, 0, "place", tiles=[[7, 7, one], [7, 8, other]])
    assert wants(club, table) == [None, Want.VERDICT]
    await act(table, 1, "accept")
    assert wants(club, table) == [None, Want.MOVE]
    await table.do(playing.put_away, name_at(table, 1))
    assert wants(club, table) == [None, None]
    await act(table, 1, "resign")
    offer = await club.lobby.rematch(visitor(name_at(table, 1)), table)
    assert wants(club, offer) == [Want.REMATCH, None]


async def test_terms_that_change_want_an_agreement(club):
    table = await club.open(players=3)
    await sit(table, "biel")
    await table.do(seating.change_terms, "ana", table.match.terms._replace(clock=30))
    assert wants(club, table) == [None, Want.AGREEMENT]


def unread(club, table):
    summary = club.services.index.get(table.match.id)
    return {name: unread_by(summary, name) for name in ("ana", "biel")}


async def test_chat_is_unread_until_it_is_read_or_answered_even_after_a_restart(club):
    table = await club.full_table()
    for text in ("one", "two", "three"):
        await table.do(playing.say, "ana", 0, text)
    assert unread(club, table) == {"ana": 0, "biel": 3}
    await table.do(playing.read_chat, "biel", 2)
    lines = table.match.lines
    for browser, messages in (("biel", 1), ("biel", 2), ("a spectator", 3)):
        await table.do(playing.read_chat, browser, messages)
    table = await club.restart(table)
    assert (table.match.lines, sorted(table.match.unread)) == (lines, [0, 1])
    await table.do(playing.say, "biel", 1, "four")
    assert unread(club, table) == {"ana": 1, "biel": 0}
    await table.do(playing.read_chat, "ana", 99)
    await table.do(playing.say, "biel", 1, "five")
    assert unread(club, table) == {"ana": 1, "biel": 0}


async def test_nothing_after_the_last_move_changes_when_a_match_ended(club, monkeypatch):
    table = await club.full_table("apalabrados")
    await act(table, 0, "resign")
    ended = table.match.updated
    monkeypatch.setattr(time, "time", lambda: ended + 7 * DAY)
    await table.do(playing.say, "ana", 0, "well played")
    await club.lobby.rematch(visitor("ana"), table)
    assert club.services.index.get(table.match.id)["updated"] == ended
    assert summarise((await club.restart(table)).match)["updated"] == ended


async def test_a_tables_own_page_is_told_only_of_other_matches(club):
    here, there = [await club.full_table("apalabrados") for _ in range(2)]
    await club.wait(0)
    told = []
    club.services.inbox.watch("ana", lambda: told.append(there.match.lines), but=here.match.id)
    for table in (here, there):
        await act(table, 0, "pass")
        await club.wait(0)
    assert told == [there.match.lines]
