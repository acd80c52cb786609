"""A push service that fails, a device that goes, and the reminder."""

import time

import pytest

from core import limits
from core.basics.person import Person
from core.matches import playing
from core.notices.sender import Answer, Receipt
from core.refusal import Why
from tests.core.tables import act, name_at
from tests.refusals import refused

pytestmark = pytest.mark.anyio
DAY = 24 * 3600


async def say(table, text):
    await table.do(playing.say, "ana", 0, text)


async def test_a_subscription_that_has_gone_is_dropped_and_its_choices_kept(post):
    table = await post.table()
    await post.notices.subscribers.set_muted("biel", "another", muted=True)
    post.receipts.append(Receipt(Answer.GONE))
    for text in ("one", "two"):
        await say(table, text)
        await post.club.wait(0)
    assert await post.heard(after=DAY) == [("biel", "ana: one")]
    assert (post.store["biel"].subscription, post.store["biel"].muted) == (None, ("another",))


@pytest.mark.parametrize("answer", [Answer.BUSY, Answer.UNREACHABLE])
async def test_a_service_that_asks_for_a_wait_gets_it_and_then_only_the_latest(post, answer):
    table = await post.table()
    post.receipts.append(Receipt(answer, 120))
    await say(table, "one")
    assert await post.heard() == [("biel", "ana: one")]
    await say(table, "two")
    await say(table, "three")
    assert await post.notices.test("biel") is Answer.BUSY
    assert await post.heard(after=119) == []
    assert await post.heard(after=2) == [("biel", "ana: three")]


async def test_a_dead_service_is_tried_four_times(post):
    table = await post.table()
    post.receipts += [Receipt(Answer.UNREACHABLE)] * 9
    await say(table, "hi")
    tries = [len(await post.heard(after=wait)) for wait in (0, 31, 301, 1801, DAY)]
    assert tries == [
        1,
        1,
        1,
        1,
        0,
    ]


async def test_a_turn_that_has_been_taken_is_not_tried_again(post):
    table = await post.table()
    post.receipts.append(Receipt(Answer.UNREACHABLE))
    await act(table, table.match.turn, "pass")
    [(first, _)] = await post.heard()
    await act(table, table.match.turn, "pass")
    assert first not in dict(await post.heard(after=DAY))


async def test_a_service_that_hangs_holds_up_nobody_else_and_the_queue_is_bounded(
    post, monkeypatch, caplog
):
    tables = [await post.table() for _ in range(5)]
    monkeypatch.setattr(limits, "IN_ALL", 2)
    post.receipts.append(None)
    await say(tables[0], "stuck")
    await tables[0].do(playing.say, "biel", 1, "free")
    assert await post.heard() == [("biel", "ana: stuck"), ("ana", "biel: free")]
    for table in tables:
        await say(table, "more")
    assert await post.heard() == []
    assert caplog.messages == ["2 notices are waiting: new ones are dropped"]


async def test_a_removed_device_gets_nothing_not_even_what_was_waiting(club, post):
    await club.services.people.save(Person("biel", "biel", None, ("phone", "tablet")))
    table = await club.full_table("apalabrados")
    await post.heard()
    await post.subscribe("phone", "tablet")
    post.receipts += [Receipt(Answer.UNREACHABLE)] * 2
    await say(table, "hi")
    assert list(dict(await post.heard())) == ["phone", "tablet"]
    await club.services.people.save(Person("biel", "biel", None, ("phone",)))
    assert await post.heard(after=31) == [("phone", "ana: hi")]
    assert list(post.store) == ["phone"]


async def test_looking_on_one_device_keeps_the_others_quiet(club, post):
    await club.services.people.save(Person("biel", "biel", None, ("phone", "tablet")))
    table = await club.full_table("apalabrados")
    await post.heard()
    await post.subscribe("phone")
    page = post.look(table, "tablet")
    await say(table, "hi")
    assert (await post.heard(after=DAY), page.connected) == ([], True)


async def test_only_players_may_subscribe_and_only_so_many(club, post, monkeypatch):
    await club.full_table("apalabrados")
    monkeypatch.setattr(limits, "IN_ALL", 1)
    with refused(Why.NOT_ALLOWED):
        await post.subscribe("a stranger")
    await post.subscribe("ana", "ana")
    with refused(Why.SERVER_FULL):
        await post.subscribe("biel")


async def reminded(post, after):
    await post.club.skip(after)
    await post.notices.remind()
    return await post.heard()


async def test_there_is_one_reminder_for_each_turn_that_waits_two_days(post):
    table = await post.table()
    for _ in range(2):
        await act(table, table.match.turn, "pass")
        late, other = (name_at(table, s) for s in (table.match.turn, 1 - table.match.turn))
        await post.heard()
        assert await reminded(post, after=2 * DAY - 1) == []
        text = f"Your match with {other} has waited two days for you."
        assert await reminded(post, after=2) == [(late, text)]
        assert await reminded(post, after=9 * DAY) == []


async def test_a_reminder_outlives_a_restart_and_is_not_repeated_by_one(post, monkeypatch):
    await post.table()
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + DAY)
    await post.restart()
    assert await reminded(post, after=0) == []
    assert len(await reminded(post, after=DAY + 1)) == 1
    monkeypatch.setattr(time, "time", lambda: now + 5 * DAY)
    await post.restart()
    assert await reminded(post, after=0) == []


@pytest.mark.parametrize("jump", [400 * DAY, -400 * DAY])
async def test_a_jump_of_the_clock_neither_brings_a_reminder_nor_loses_it(post, monkeypatch, jump):
    table = await post.table()
    await act(table, table.match.turn, "pass")
    await post.heard()
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + jump)
    assert await reminded(post, after=DAY) == []
    assert len(await reminded(post, after=DAY + 1)) == 1


async def test_a_match_that_is_put_away_brings_no_reminder(post):
    table = await post.table()
    await table.do(playing.put_away, name_at(table, table.match.turn))
    assert [await reminded(post, after=days * DAY) for days in (0, 3)] == [[], []]
