from dataclasses import replace
from random import Random

import pytest

from core.apalabrados import rules
from core.apalabrados.foul import Foul
from core.apalabrados.view import View, view
from core.game import Outcome
from core.refusal import Why
from tests.core.apalabrados.positions import LAYOUT, after, does, opening, places, with_bag, word
from tests.refusals import refused

CASA = places(0, "CASA", "E8")
BOARD = {"type": "board", "layout": list(LAYOUT)}


def empty_bag():
    return with_bag(opening(), "")


class TestTheStart:
    def test_a_board_is_made_and_each_player_draws_seven_at_random(self):
        def drawn(seed):
            state, rng = rules.start(2, {}), Random(seed)
            while event := rules.chance(state, rng):
                assert rules.awaited(state) is None
                state = rules.apply(state, event)
            return state

        state = drawn(1)
        assert (list(map(len, state.racks)), len(state.bag)) == ([7, 7], 81)
        assert (rules.awaited(state), state.scores) == (0, (0, 0))
        assert state.racks != drawn(2).racks
        assert state.layout != drawn(2).layout

    @pytest.mark.parametrize("players", [1, 5])
    def test_it_is_for_two_to_four(self, players):
        with refused(Why.BAD_SETTING, setting="players"):
            rules.start(players, {})

    def test_the_bonus_is_from_0_to_100_and_none_by_default(self):
        assert rules.start(2, {}).settings.bonus == 0
        with refused(Why.OUT_OF_RANGE, setting="bonus", least=0, most=100):
            rules.start(2, {"bonus": 101})

    def test_the_board_comes_first_and_only_once(self):
        with refused(Foul.BAD_BOARD):
            after(rules.start(2, {}), does(0, "draw", letters="CASAROS"))
        with refused(Foul.BOARD_NOT_DUE):
            after(opening(), BOARD)

    @pytest.mark.parametrize(
        ("event", "foul"),
        [
            (does(1, "draw", letters="CASAROS"), Foul.DRAW_NOT_DUE),
            (does(0, "draw", letters="CASARO"), Foul.BAD_DRAW),
            (does(0, "draw", letters="CAZAROZ"), Foul.BAD_DRAW),
            (does(0, "draw", letters="KASAROS"), Foul.BAD_DRAW),
            (does(0, "pass"), Foul.DRAW_DUE),
        ],
    )
    def test_a_draw_comes_when_it_is_due_and_from_the_bag(self, event, foul):
        with refused(foul):
            after(rules.start(2, {}), BOARD, event)


class TestTheVerdict:
    def test_until_then_nothing_is_drawn_or_counted(self):
        state = after(opening(), CASA)
        assert (state.scores, state.board, rules.awaited(state)) == ((0, 0), {}, 1)
        assert rules.chance(state, Random(0)) is None

    def test_the_opponent_sees_the_tiles_the_words_and_the_points(self):
        pending = view(after(opening(), CASA), 1).pending
        assert (pending.tiles, pending.points) == (word("CASA", "E8"), 18)

    def test_any_letters_will_do_if_the_opponent_accepts_them(self):
        assert after(opening(), places(0, "SSRC", "H8"), does(1, "accept")).scores == (12, 0)

    def test_accepting_adds_the_points_refills_the_rack_and_passes_the_turn(self):
        state = after(opening(), CASA, does(1, "accept"), does(0, "draw", letters="DEDO"))
        assert (state.scores, state.racks[0], rules.awaited(state)) == ((18, 0), "ROSDEDO", 1)
        assert state.board == word("CASA", "E8")

    def test_points_add_up_over_turns(self):
        first = after(empty_bag(), CASA, does(1, "accept"), does(1, "pass"))
        assert after(first, places(0, "S", "I8"), does(1, "accept")).scores == (25, 0)

    @pytest.mark.parametrize("undo", [does(1, "reject"), does(0, "withdraw")])
    def test_rejecting_or_withdrawing_costs_nothing_and_the_same_player_goes_on(self, undo):
        assert replace(after(opening(), CASA, undo), rejections=(), withdrawn=False) == opening()

    @pytest.mark.parametrize("event", [does(0, "accept"), does(0, "reject"), does(1, "withdraw")])
    def test_the_verdict_is_the_opponents_and_the_withdrawal_the_players(self, event):
        with refused(Why.NOT_YOUR_TURN):
            after(opening(), CASA, event)

    @pytest.mark.parametrize("event", [CASA, does(0, "pass"), does(1, "exchange", letters="P")])
    def test_nobody_takes_a_turn_before_it(self, event):
        with refused(Foul.VERDICT_DUE):
            after(opening(), CASA, event)

    def test_there_is_none_without_a_word(self):
        with refused(Foul.NO_WORD_WAITING):
            after(opening(), does(1, "accept"))

    def test_a_rejection_is_told_until_the_turn_is_over(self):
        state = after(opening(), CASA, does(1, "reject", unknown=["CASA", 7]))
        assert view(state, 0).just_rejected == (0, after(opening(), CASA).pending, 0, ("CASA",), 1)
        assert view(after(state, does(0, "pass")), 0).just_rejected is None

    def test_a_player_may_insist(self):
        assert not after(opening(), CASA).insisted
        assert after(opening(), {**CASA, "insist": True}).insisted


class TestATurn:
    @pytest.mark.parametrize("event", [places(1, "PELO", "H8"), does(1, "pass")])
    def test_it_is_one_players_at_a_time(self, event):
        with refused(Why.NOT_YOUR_TURN):
            after(opening(), event)

    @pytest.mark.parametrize("event", [places(0, "CACA", "H8"), does(0, "exchange", letters="CC")])
    def test_tiles_come_from_the_rack(self, event):
        with refused(Foul.NOT_ON_RACK):
            after(opening(), event)

    def test_two_tiles_cannot_share_a_square(self):
        with refused(Foul.SQUARE_TAKEN):
            after(opening(), does(0, "place", tiles=[[7, 7, "C"], [7, 7, "A"], [7, 8, "S"]]))

    @pytest.mark.parametrize("tiles", [None, [7], [[7, 7]], [[7, "7", "C"]], [[7, 7, 3]]])
    def test_malformed_tiles_are_refused(self, tiles):
        with refused(Why.MALFORMED):
            after(opening(), does(0, "place", tiles=tiles))

    def test_an_unknown_event_is_refused(self):
        with refused(Why.UNKNOWN_EVENT):
            after(opening(), does(0, "challenge"))

    def test_an_exchange_draws_before_the_old_tiles_go_back_and_the_turn_passes(self):
        exchanged = after(with_bag(opening(), "DE"), does(0, "exchange", letters="CS"))
        with refused(Foul.BAD_DRAW):
            after(exchanged, does(0, "draw", letters="CS"))
        state = after(exchanged, does(0, "draw", letters="DE"))
        assert (state.racks[0], state.bag, rules.awaited(state)) == ("AAROSDE", "CS", 1)
        assert (state.turns, state.set_aside) == ((rules.Turn(0, exchanged=2),), "")

    def test_an_exchange_needs_as_many_tiles_in_the_bag(self):
        with refused(Foul.BAG_TOO_SMALL, count=1):
            after(with_bag(opening(), "D"), does(0, "exchange", letters="CS"))

    def test_the_second_players_exchange_passes_the_turn_back(self):
        assert after(opening(), does(0, "pass"), does(1, "exchange", letters="P")).player == 0

    def test_the_table_never_passes_for_someone_who_has_tiles(self):
        assert rules.forced(opening()) is None

    def test_an_exchange_is_of_at_least_one_tile(self):
        with refused(Foul.NO_TILES):
            after(opening(), does(0, "exchange", letters=""))

    def test_the_unseen_tiles_are_the_bag_and_the_other_rack(self):
        state = after(opening(), CASA)
        assert sorted(view(state, 0).unseen) == sorted(state.bag + "PELOTIN")
        assert sorted(view(state, 1).unseen) == sorted(state.bag + "ROS")


class TestTheEnd:
    def test_whoever_resigns_loses_whatever_the_score_and_whoevers_turn_it_is(self):
        state = after(opening(), CASA, does(1, "accept"), does(0, "resign"))
        assert rules.outcome(state) == Outcome(True, (18, 0), (1,))
        assert (rules.chance(state, Random(0)), rules.awaited(state)) == (None, None)
        assert rules.outcome(after(opening(), does(1, "resign"))).winners == (0,)

    def test_a_word_that_awaits_its_verdict_goes_with_a_resignation(self):
        state = after(opening(), CASA, does(1, "resign"))
        assert (state.pending, state.scores) == (None, (0, 0))

    def test_two_passes_on_an_empty_bag_end_it_and_the_higher_score_wins_with_no_deduction(self):
        one_pass = after(empty_bag(), CASA, does(1, "accept"), does(1, "pass"))
        assert rules.outcome(one_pass) == Outcome(False, (18, 0))
        assert rules.outcome(after(one_pass, does(0, "pass"))) == Outcome(True, (18, 0), (0,))

    def test_equal_scores_are_a_draw(self):
        assert rules.outcome(after(empty_bag(), does(0, "pass"), does(1, "pass"))).winners == (0, 1)

    def test_passes_never_end_it_while_the_bag_holds_a_tile(self):
        passes = [does(0, "pass"), does(1, "pass")] * 3
        assert not rules.outcome(after(with_bag(opening(), "E"), *passes)).over

    def test_a_rejected_word_does_not_break_a_run_of_passes_but_an_accepted_one_does(self):
        placed = after(empty_bag(), does(0, "pass"), places(1, "PELO", "H8"))
        assert rules.outcome(after(placed, does(0, "reject"), does(1, "pass"))).over
        assert not rules.outcome(after(placed, does(0, "accept"), does(0, "pass"))).over

    def test_an_empty_rack_does_not_end_it_but_is_passed_for_and_still_gives_verdicts(self):
        state = after(empty_bag(), places(0, "CASAROS", "H8"), does(1, "accept"))
        state = after(state, places(1, "P", "H9"))
        assert (rules.awaited(state), rules.forced(state)) == (0, None)
        assert rules.forced(after(state, does(0, "accept"))) == does(0, "pass")

    def test_nothing_happens_after_it(self):
        with refused(Why.MATCH_OVER):
            after(opening(), does(0, "resign"), does(1, "resign"))


def test_a_seat_sees_its_own_rack_and_all_that_is_public_and_a_spectator_only_the_latter():
    state = after(empty_bag(), CASA, does(1, "accept"), does(1, "pass"), does(0, "resign"))
    seen = view(state, 0)
    assert seen == View(
        settings=state.settings,
        seat=0,
        rack="ROS",
        rack_sizes=(3, 7),
        bag_size=0,
        layout=LAYOUT,
        board=word("CASA", "E8"),
        scores=(18, 0),
        player=0,
        pending=None,
        insisted=False,
        turns=(rules.Turn(0, after(opening(), CASA).pending), rules.Turn(1)),
        rejections=(),
        pass_would_end=True,
        ending=rules.Ending.RESIGNATION,
        resigned=(0,),
        next_player=1,
    )
    assert view(state, None) == replace(seen, seat=None, rack="")
