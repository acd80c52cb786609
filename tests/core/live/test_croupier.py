from dataclasses import replace

import pytest

from core.game import Level
from core.games import GAMES
from core.matches import playing
from core.matches.match import Status
from core.refusal import Why
from tests.core.tables import Screen, act, everyone_looks, finish_the_hand, name_at, play_a_ball
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def own_turns(table):
    return [event["by"] for event in table.match.events if "by" in event]


async def until_someone_must_pass(club):
    while True:
        table = await club.full_table("bolas", 4)
        while table.match.turn is not None:
            if not table.match.view(table.match.turn).playable:
                return table
            await play_a_ball(table)


async def test_the_table_passes_for_a_player_slowly_enough_to_be_seen(club):
    table = await until_someone_must_pass(club)
    everyone_looks(table)
    await club.wait(1)
    assert own_turns(table) == []
    await club.wait(1)
    assert own_turns(table) == ["table"]


async def test_a_table_with_only_spectators_waits(club):
    table = await until_someone_must_pass(club)
    Screen(table, "a spectator")
    await club.wait(200)
    assert own_turns(table) == []


async def test_a_pass_that_could_not_be_saved_is_made_once_there_is_room(club):
    table = await until_someone_must_pass(club)
    club.logs.full = True
    everyone_looks(table)
    await club.wait(10)
    assert own_turns(table) == []
    club.logs.full = False
    await club.wait(3)
    assert own_turns(table)[0] == "table"


async def test_when_time_runs_out_the_computer_plays_that_turn_and_says_so(club):
    table = await club.full_table(clock=30)
    everyone_looks(table)
    await club.wait(29)
    assert (own_turns(table), round(table.croupier.seconds_left)) == ([], 1)
    await club.wait(2)
    assert own_turns(table) == ["clock"]


async def test_a_move_in_time_gives_the_next_player_a_full_clock(club):
    table = await club.full_table(clock=30, closure="everyone")
    everyone_looks(table)
    await club.wait(20)
    await play_a_ball(table)
    await club.wait(29)
    assert own_turns(table) == []


async def test_the_clock_starts_once_everyone_has_seen_each_deal(club):
    table = await club.full_table(clock=30)
    everyone_looks(table)
    await finish_the_hand(table)
    await table.do(playing.go_on, "ana", club.services.rng)
    table.croupier.saw_deal("ana")
    await club.wait(15)
    assert (table.croupier.deadline, table.croupier.seconds_left) == (None, 30)
    table.croupier.saw_deal("biel")
    await club.wait(29)
    assert own_turns(table) == []
    await club.wait(2)
    assert own_turns(table) == ["clock"]


async def test_anyone_seated_may_pause_the_clock_and_it_goes_on_from_where_it_was(club):
    table = await club.full_table(clock=30)
    everyone_looks(table)
    await club.wait(20)
    with refused(Why.NOT_ALLOWED):
        await table.do(playing.pause, "a spectator", True)
    await table.do(playing.pause, name_at(table, 1), True)
    await club.wait(100)
    await table.do(playing.pause, name_at(table, 0), False)
    await club.wait(9)
    assert own_turns(table) == []
    await club.wait(2)
    assert own_turns(table) == ["clock"]


async def test_the_clock_stops_while_everyone_is_away(club):
    table = await club.full_table(clock=30)
    for screen in everyone_looks(table).values():
        screen.set_connected(False)
    await club.wait(200)
    assert own_turns(table) == []


async def test_after_two_minutes_away_the_others_may_let_the_computer_play_until_they_return(club):
    table = await club.full_table(closure="everyone")
    absent, other = everyone_looks(table)[name_at(table, 0)], name_at(table, 1)
    absent.set_connected(False)
    await club.wait(119)
    with refused(Why.TOO_LATE):
        table.croupier.stand_in(other)
    await club.wait(2)
    with refused(Why.NOT_ALLOWED):
        table.croupier.stand_in("a spectator")
    assert own_turns(table) == []
    table.croupier.stand_in(other)
    await club.wait(5)
    await play_a_ball(table)
    await club.wait(2)
    assert own_turns(table) == ["stand_in"] * 2
    absent.set_connected(True)
    await play_a_ball(table)
    await club.wait(200)
    assert (own_turns(table).count("stand_in"), table.croupier.stand_ins) == (2, set())


async def test_nobody_stands_in_at_apalabrados(club):
    table = await club.full_table("apalabrados")
    Screen(table, name_at(table, 1))
    await club.wait(200)
    assert table.croupier.overdue is None


async def test_the_computer_finishes_the_hand_of_a_player_who_leaves(club):
    table = await club.full_table(hands=5)
    everyone_looks(table)
    await act(table, 0, "leave")
    with refused(Why.NOT_ALLOWED):
        await play_a_ball(table)
    await club.wait(5)
    while table.match.turn == 1:
        await play_a_ball(table)
        await club.wait(2)
    assert (table.match.status, table.match.view(None).hand_number) == (Status.OVER, 1)


async def test_a_computers_answer_to_an_old_position_is_dropped(club):
    table = await club.open("apalabrados", computer=Level.EASY)
    Screen(table, "ana")
    (seat,) = table.match.seats_of("ana")
    if seat == 0:
        await act(table, seat, "pass")
    await club.wait(1)
    await act(table, seat, "resign")
    await club.wait(10)
    assert table.match.events[-1]["type"] == "resign"
    assert own_turns(table) == []


async def test_a_player_who_has_left_is_not_waited_for(club):
    table = await club.full_table()
    await act(table, 0, "leave")
    assert (table.match.turn, table.match.chooser, table.match.awaited) == (0, None, [])
    await club.wait(60)
    assert own_turns(table) == []


async def test_once_every_person_has_left_the_hand_is_finished_with_nobody_there(club):
    table = await club.open(computer=Level.EASY)
    await act(table, table.match.seats_of("ana")[0], "leave")
    match_id = table.match.id
    del table
    await club.wait(90)
    assert club.services.index.get(match_id)["status"] == Status.OVER


async def computers_turn(club, level=Level.EASY):
    """At Apalabrados, and nobody is looking."""
    table = await club.open("apalabrados", computer=level)
    if table.match.seats_of("ana") == [0]:
        await act(table, 0, "pass")
    return table


def computer_chooses(monkeypatch, choose):
    monkeypatch.setitem(GAMES, "apalabrados", replace(GAMES["apalabrados"], choose=choose))


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: {"type": "accept", "seat": 0}])
async def test_the_easy_player_takes_a_turn_that_a_computer_fails_at(
    club, monkeypatch, caplog, fault
):
    def choose(view, level, rng, library):
        return {"type": "pass", "seat": view.seat} if level is Level.EASY else fault()

    computer_chooses(monkeypatch, choose)
    table = await computers_turn(club, Level.STRONG)
    await club.wait(15)
    assert own_turns(table) == ["computer"]
    assert caplog.text.count("could not take its own turn") == 1


async def test_a_failing_computer_keeps_trying_only_while_a_player_is_there(club, monkeypatch):
    tries, mended = [], []

    def choose(view, level, rng, library):
        tries.append(level)
        return mended[0] | {"seat": view.seat}

    computer_chooses(monkeypatch, choose)
    table = await computers_turn(club)
    await club.wait(300)
    assert (len(tries), own_turns(table)) == (4, [])
    Screen(table, "ana")
    await club.wait(100)
    mended.append({"type": "pass"})
    await club.wait(10)
    assert own_turns(table) == ["computer"]


async def test_the_computer_answers_someone_who_went_to_the_lobby_at_once(club):
    table = await computers_turn(club)
    seats = table.match.seats_of("ana")
    del table
    await club.wait(10)
    assert [summary["awaited"] for summary in club.lobby.matches_of("ana")] == [seats]


async def test_a_computers_turn_that_a_stop_cut_short_is_taken_once_the_table_is_opened(club):
    table = await club.restart(await computers_turn(club))
    assert own_turns(table) == []
    await club.wait(10)
    assert own_turns(table) == ["computer"]


async def computer_leads_at_bolas(club, **settings):
    while (table := await club.open(computer=Level.EASY, **settings)).match.seats_of("ana") == [0]:
        pass
    table.croupier.saw_deal("ana")
    return table


async def test_at_bolas_a_ball_that_costs_nothing_is_played_unseen(club):
    table = await computer_leads_at_bolas(club)
    await club.wait(60)
    assert (own_turns(table), table.match.outcome.scores) == (["computer"], (-10, -10))


async def test_a_ball_that_would_cost_an_absent_player_money_waits_for_them(club, monkeypatch):
    deal = {"type": "deal", "hands": [[1, 2, 3], [4, 5, 6]]}
    rigged = replace(
        GAMES["bolas"],
        chance=lambda state, rng: None if state.hand_number else deal,
        choose=lambda *_: {"type": "play", "seat": 0, "ball": 1},
    )
    monkeypatch.setitem(GAMES, "bolas", rigged)
    table = await computer_leads_at_bolas(club, highest=6, copies=1)
    Screen(table, "a spectator")
    await club.wait(60)
    assert own_turns(table) == []
    Screen(table, "ana")
    await club.wait(5)
    assert table.match.outcome.scores == (160, -160)
