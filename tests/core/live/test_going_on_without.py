"""A match of three or more goes on without someone who stalls it, or whom the host deletes."""

import time

import pytest

from core.basics.person import Person
from core.matches import stalling
from core.notices.news import News, news_of
from core.refusal import Why
from tests.core.tables import act, everyone_looks, name_at
from tests.refusals import refused

pytestmark = pytest.mark.anyio

DAY = 24 * 60 * 60


async def ask(table, decision, seat, days):
    now = time.time() + days * DAY
    await table.do(decision, name_at(table, seat), table.match.turn_number, now)


async def test_it_takes_a_week_all_the_others_and_a_days_warning(club):
    table = await club.full_table("apalabrados", 3)
    with refused(Why.NOT_ALLOWED):
        await ask(table, stalling.warn, 1, days=6.9)
    before = table.match
    await ask(table, stalling.warn, 1, days=7)
    assert list(news_of(before, table.match)) == [(0, News.WARNING)]
    with refused(Why.NOT_ALLOWED):
        await ask(table, stalling.put_out, 1, days=9)
    await ask(table, stalling.warn, 2, days=7)
    with refused(Why.NOT_ALLOWED):
        await ask(table, stalling.put_out, 1, days=0.9)  # from when the warning was logged
    await ask(table, stalling.put_out, 2, days=1.1)
    table = await club.restart(table)
    assert (table.match.left, table.match.turn) == ({0}, 1)


async def test_a_move_takes_the_warning_back(club):
    table = await club.full_table("apalabrados", 3)
    for seat in (1, 2):
        await ask(table, stalling.warn, seat, days=7)
    await act(table, 0, "pass")
    with refused(Why.NOT_ALLOWED):
        await ask(table, stalling.put_out, 2, days=30)
    assert table.match.warned is None


async def test_nobody_is_put_out_of_a_match_for_two(club):
    table = await club.full_table("apalabrados")
    with refused(Why.TOO_LATE):
        await ask(table, stalling.warn, 1, days=100)


async def test_the_table_resigns_for_someone_whom_the_host_has_deleted(club):
    table = await club.full_table("apalabrados", 3)
    everyone_looks(table)
    club.services.people.note(Person(name_at(table, 1), "", None, nickname=True))
    await club.wait(5)
    assert (table.match.left, table.match.status) == ({1}, "playing")
