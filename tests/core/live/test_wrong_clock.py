"""A Pi has no clock, so its date decides nothing."""

import itertools
import time

import pytest

from core import limits
from core.live.breaks import Breaks
from core.live.tables import DAY
from core.matches.match import Status
from core.refusal import Why
from tests.core.live.test_evening import first_match, rematch
from tests.core.tables import finish_the_hand
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def move(monkeypatch, clock, days):
    now = getattr(time, clock)()
    monkeypatch.setattr(time, clock, lambda: now + days * DAY)


@pytest.mark.parametrize("days", [-400, 0.5, 400])
async def test_correcting_it_during_an_evening_drops_no_match(club, monkeypatch, days):
    first = await first_match(club, 2)
    move(monkeypatch, "time", days)
    await finish_the_hand(second := await rematch(club, first, "ana", "biel"))
    played = club.lobby.evening(second.match.id).played
    assert [each["id"] for each in played] == [first.match.id, second.match.id]


async def test_a_table_opens_at_the_second_that_its_log_gives(club, monkeypatch):
    monkeypatch.setattr(time, "time", itertools.count(10**9).__next__)
    match = (await club.open()).match
    assert match.opened == club.logs.lines[match.id][0]["at"]


async def test_after_a_restart_the_players_say_whether_it_is_the_same_evening(club):
    first = await first_match(club, 2)
    ended = club.services.index.get(first.match.id)
    assert (club.services.breaks.is_in_doubt(ended), Breaks().is_in_doubt(ended)) == (False, True)


async def test_only_days_of_running_clear_away_a_table_that_never_started(club, monkeypatch):
    table, begun = await club.open(), await club.full_table("apalabrados")
    move(monkeypatch, "time", 400)
    await club.kill()
    await club.lobby.clear_unstarted()
    assert table.match.id in club.logs.lines
    move(monkeypatch, "monotonic", limits.UNSTARTED_DAYS + 1)
    await club.lobby.clear_unstarted()
    assert list(club.logs.lines) == [begun.match.id]


async def test_a_full_server_refuses_new_tables_and_closes_no_match(club, monkeypatch):
    monkeypatch.setattr(limits, "IN_ALL", 1)
    table = await club.full_table("apalabrados")
    for clock in ("time", "monotonic"):
        move(monkeypatch, clock, 3650)
    await club.lobby.clear_unstarted()
    with refused(Why.SERVER_FULL):
        await club.open()
    assert table.match.status is Status.PLAYING
