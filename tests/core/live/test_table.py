import asyncio

import pytest

from core import limits
from core.matches import playing
from core.matches.log import fold
from core.matches.match import Status
from core.refusal import Why
from tests.core.tables import Screen, act, finish_the_hand, name_at, play_a_ball
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def test_a_move_is_on_disk_before_anyone_sees_it(club):
    table = await club.full_table()
    screen = Screen(table, "someone")
    club.logs.ready.clear()
    move = asyncio.create_task(play_a_ball(table))
    await club.wait(1)
    assert (table.match.turn_number, screen.turns_seen) == (1, [1])
    club.logs.ready.set()
    await move
    assert screen.turns_seen == [1, 2]
    assert fold(club.logs.lines[table.match.id]) == table.match


async def test_an_action_and_the_chance_that_it_causes_are_one_line(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "exchange", letters=table.match.view(0).rack[:2])
    seating, exchange = (line["entries"] for line in club.logs.lines[table.match.id][-2:])
    assert [entry["do"] for entry in seating] == ["sit", "start", "event", "event", "event"]
    assert [entry["event"]["type"] for entry in exchange] == ["exchange", "draw"]


async def test_a_move_whose_caller_is_cancelled_is_still_seen_through(club):
    table = await club.full_table()
    club.logs.ready.clear()
    move = asyncio.create_task(play_a_ball(table))
    await club.wait(1)
    move.cancel()
    club.logs.ready.set()
    await club.lobby.close()
    assert table.match.turn_number == 2
    assert fold(club.logs.lines[table.match.id]) == table.match


async def test_a_watcher_that_fails_stops_no_other(club, caplog):
    table = await club.full_table()
    broken, sound = Screen(table, "one"), Screen(table, "another")
    broken.refresh = lambda: 1 / 0
    await play_a_ball(table)
    assert sound.turns_seen[-1] == 2
    assert "ZeroDivisionError" in caplog.text


async def test_a_move_for_an_earlier_turn_is_refused_but_resigning_is_not(club):
    table = await club.full_table("apalabrados")
    with refused(Why.TOO_LATE):
        await table.do(playing.move, name_at(table, 0), 2, {"type": "pass", "seat": 0})
    await table.do(playing.move, name_at(table, 1), 2, {"type": "resign", "seat": 1})
    assert table.match.status is Status.OVER


async def test_nobody_moves_for_another_seat(club):
    table = await club.full_table("apalabrados")
    for browser in (name_at(table, 1), "a spectator"):
        with refused(Why.NOT_ALLOWED):
            await table.do(playing.move, browser, 3, {"type": "pass", "seat": 0})


async def test_nobody_deals_their_own_hand(club):
    table = await club.full_table()
    await finish_the_hand(table)
    with refused(Why.UNKNOWN_EVENT):
        await act(table, 0, "deal", hands=[])


async def test_the_next_hand_is_dealt_once_however_many_ask(club):
    table = await club.full_table()
    await finish_the_hand(table)
    assert table.match.awaited == [0, 1]
    with refused(Why.NOT_ALLOWED):
        await table.do(playing.go_on, "a spectator", club.services.rng)
    await asyncio.gather(*(table.do(playing.go_on, n, club.services.rng) for n in ("ana", "biel")))
    assert table.match.view(None).hand_number == 2


async def test_leaving_between_hands_ends_the_match_at_once(club):
    table = await club.full_table()
    await finish_the_hand(table)
    await act(table, 1, "leave")
    assert table.match.status is Status.OVER


async def test_a_match_that_has_grown_too_long_can_still_be_ended(club, monkeypatch):
    table = await club.full_table("apalabrados")
    monkeypatch.setattr(limits, "MATCH_EVENTS", 3)
    monkeypatch.setattr(limits, "LOG_LINES", 2)
    with refused(Why.MATCH_TOO_LONG):
        await act(table, 0, "pass")
    with refused(Why.CHAT_FULL):
        await table.do(playing.say, "ana", 0, "hello")
    await act(table, 0, "resign")
    assert table.match.status is Status.OVER


async def test_chat_is_kept_with_the_match_and_is_for_those_who_sit(club):
    table = await club.full_table()
    await table.do(playing.say, "biel", 1, "  bon   dia ")
    await table.do(playing.say, "biel", 1, "   ")
    with refused(Why.NOT_ALLOWED):
        await table.do(playing.say, "biel", 0, "I am Ana")
    chat = (await club.restart(table)).match.chat
    assert [(message.chair.name, message.text) for message in chat] == [("biel", "bon dia")]
