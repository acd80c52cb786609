"""Whom the croupier waits for, and what it remembers of them."""

import json
from dataclasses import astuple, replace

import pytest

from core.game import Level
from core.live.croupier import AWAY, GRACE
from core.live.notes import Notes
from core.matches import playing
from core.matches.summary import summarise
from core.refusal import Why
from tests.core.tables import Screen, act, everyone_looks, finish_the_hand, name_at, play_a_ball
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def played_for(table):
    return [(played.seat, played.event["by"]) for played in table.match.played_for]


async def stop_in_order(club, table):
    notes = json.loads(json.dumps(club.services.notes.all(), default=astuple))
    club.services = replace(club.services, notes=Notes(notes))
    return await club.restart(table)


async def kill(club, table):
    club.services = replace(club.services, notes=Notes())
    return await club.restart(table)


async def second_deal(club, **terms):
    """The mano of the second hand is still on the sums of the first."""
    table = await club.full_table(hands=3, **terms)
    screens = everyone_looks(table)
    await finish_the_hand(table)
    await table.do(playing.go_on, name_at(table, 0), club.services.rng)
    table.croupier.saw_deal(name_at(table, 0))
    return table, screens[name_at(table, 1)]


async def mano_is_overdue(club):
    table = await club.full_table("bolas", 3, closure="everyone")
    screens = everyone_looks(table)
    screens[name_at(table, 0)].set_connected(False)
    await club.wait(AWAY + 1)
    return table, screens


@pytest.mark.parametrize("connected", [True, False])
async def test_the_clock_starts_after_a_grace_that_brings_everyone_to_the_hand(club, connected):
    table, slow = await second_deal(club, clock=30)
    croupier = table.croupier
    slow.set_connected(connected)
    await club.wait(GRACE - 1)
    assert (croupier.waits_for, croupier.deal_of(1), croupier.deadline) == ([1], 1, None)
    await club.wait(2)
    assert (croupier.waits_for, croupier.deal_of(1), round(croupier.seconds_left)) == ([], 2, 29)
    await club.wait(30)
    assert played_for(table) == [(1, "clock")]
    assert summarise(table.match)["played_for"] == [1]


async def test_a_move_does_not_begin_the_grace_anew(club):
    table = await club.full_table(clock=30, closure="everyone")
    Screen(table, name_at(table, 0))
    table.croupier.saw_deal(name_at(table, 0))
    await club.wait(GRACE - 5)
    await play_a_ball(table)
    assert round(table.croupier.grace_left) == 5


async def test_nobody_is_hurried_off_the_sums_while_the_table_has_nothing_to_do(club):
    table, _ = await second_deal(club)
    await club.wait(100)
    assert (table.croupier.waits_for, table.croupier.deal_of(1)) == ([], 1)


async def test_computers_wait_for_me_to_read_the_seat_draw_and_the_sums(club):
    while (table := await club.open(players=4, computer=Level.EASY)).match.seats_of("ana") != [3]:
        pass
    dealt = table.match.turn_number
    await club.wait(30)  # her page is slow to load
    Screen(table, "ana")
    for _ in range(2):
        await club.wait(100)
        assert table.match.turn_number == dealt
        table.croupier.saw_deal("ana")
        await club.wait(5)
        assert table.match.turn_number > dealt
        while not table.match.resting:
            await (play_a_ball(table) if table.match.turn == 3 else club.wait(1))
        await table.do(playing.go_on, "ana", club.services.rng)
        dealt = table.match.turn_number


async def test_someone_leaving_does_not_refill_anothers_clock(club):
    table = await club.full_table("bolas", 3, clock=30)
    everyone_looks(table)
    await club.wait(20)
    await act(table, 2, "leave")
    assert round(table.croupier.seconds_left) == 10
    await club.wait(11)
    assert played_for(table) == [(0, "clock")]


async def test_someone_leaving_neither_lengthens_an_absence_nor_takes_back_the_offer(club):
    table = await club.full_table("bolas", 4)
    everyone_looks(table)[name_at(table, 0)].set_connected(False)
    await club.wait(AWAY - 10)
    await act(table, 3, "leave")
    await club.wait(11)
    await act(table, 2, "leave")
    assert table.croupier.overdue == 0


async def test_the_offer_of_a_stand_in_lasts_until_the_player_returns(club):
    table, screens = await mano_is_overdue(club)
    for screen in screens.values():
        screen.set_connected(False)
    table = await stop_in_order(club, table)
    Screen(table, name_at(table, 1))
    assert table.croupier.overdue == 0
    Screen(table, name_at(table, 0))
    assert table.croupier.overdue is None


@pytest.mark.parametrize("restart", [stop_in_order, kill])
async def test_a_stand_in_plays_on_after_a_restart(club, restart):
    table, _ = await mano_is_overdue(club)
    table.croupier.stand_in(name_at(table, 1))
    await club.wait(5)
    table = await restart(club, table)
    Screen(table, name_at(table, 1))
    assert (table.croupier.stand_ins, played_for(table)) == ({0}, [(0, "stand_in")])


async def test_who_has_read_the_sums_lasts_over_a_stop(club):
    table, _ = await second_deal(club)
    table = await stop_in_order(club, table)
    assert [table.croupier.deal_of(seat) for seat in (0, 1)] == [2, 1]


async def test_after_a_kill_everyone_comes_back_to_a_hand_that_is_under_way(club):
    table, _ = await second_deal(club)
    await play_a_ball(table)
    table = await kill(club, table)
    assert [table.croupier.deal_of(seat) for seat in (0, 1)] == [2, 2]


async def test_whoever_has_left_cannot_pause_or_keep_the_table_going(club):
    table = await club.full_table(clock=30)
    screens = everyone_looks(table)
    await act(table, 1, "leave")
    with refused(Why.NOT_ALLOWED):
        await table.do(playing.pause, name_at(table, 1), True)
    screens[name_at(table, 0)].set_connected(False)
    await club.wait(100)
    assert played_for(table) == []


async def test_whoever_has_left_cannot_call_a_stand_in(club):
    table, _ = await mano_is_overdue(club)
    await act(table, 1, "leave")
    with refused(Why.NOT_ALLOWED):
        table.croupier.stand_in(name_at(table, 1))


async def test_leaving_does_not_count_if_a_hand_was_dealt_unseen(club):
    table, _ = await second_deal(club)
    on_the_sums = table.match.turn_number - 1
    with refused(Why.TOO_LATE):
        await table.do(playing.move, name_at(table, 1), on_the_sums, {"type": "leave", "seat": 1})
