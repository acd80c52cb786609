import time

import pytest

from core import limits
from core.live.tables import DAY
from core.matches.match import Status
from core.refusal import Why
from tests.core.tables import Screen
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def left_for(club, monkeypatch, days):
    then = time.time() - days * DAY
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: then)
        return await club.full_table("apalabrados")


async def test_an_abandoned_match_stays_for_as_long_as_there_is_room(club, monkeypatch):
    table = await left_for(club, monkeypatch, 3650)
    await club.lobby.clear_unstarted()
    assert table.match.status is Status.PLAYING


async def test_a_full_server_closes_only_as_many_as_it_needs_the_oldest_first(club, monkeypatch):
    monkeypatch.setattr(limits, "IN_ALL", 4)
    old, watched, oldest, recent = [
        await left_for(club, monkeypatch, d) for d in (200, 400, 300, 9)
    ]
    Screen(watched, "ana")
    with refused(Why.SERVER_FULL):
        await club.open()
    await club.lobby.clear_unstarted()
    assert oldest.match.status is Status.CANCELLED
    assert oldest.match.abandoned
    assert {table.match.status for table in (old, watched, recent)} == {Status.PLAYING}
    assert oldest.match.id in club.logs.lines
    await club.open()


async def test_a_full_server_closes_no_match_that_is_merely_slow(club, monkeypatch):
    monkeypatch.setattr(limits, "IN_ALL", 1)
    table = await left_for(club, monkeypatch, limits.ABANDONED_DAYS - 1)
    await club.lobby.clear_unstarted()
    assert table.match.status is Status.PLAYING
