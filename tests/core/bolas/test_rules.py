from collections import Counter
from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from core.bolas import rules
from core.bolas.agreement import CATEGORIES, MODELS, Agreement
from core.bolas.foul import Foul
from core.bolas.settlement import Ending
from core.bolas.view import View, view
from core.game import Outcome
from core.refusal import Why
from tests.refusals import refused


def dealt(balls, **settings):
    """`"135 246"` deals 1, 3 and 5 to seat 0, and 2, 4 and 6 to seat 1."""
    hands = [[int(ball) for ball in hand] for hand in balls.split()]
    highest, copies = {2: (6, 1), 3: (5, 2)}[len(hands)]
    small = {"highest": highest, "copies": copies, "point": 1, "pass": 10, "ante": 100}
    return rules.apply(rules.start(len(hands), small | settings), {"type": "deal", "hands": hands})


def after(state, moves):
    """`"3-4"` plays a 3, passes, and plays a 4, each for whoever's turn it is."""

    def take(state, move):
        event = {"type": "pass"} if move == "-" else {"type": "play", "ball": int(move)}
        return rules.apply(state, {**event, "seat": state.turn})

    return reduce(take, moves, state)


def deal_again(state):
    return rules.apply(state, rules.chance(state, Random(0)))


def leave(state, seat):
    return rules.apply(state, {"type": "leave", "seat": seat})


class TestTheAgreement:
    def test_the_reference_table_has_28_balls_and_everything_is_worth_ten_cents(self):
        agreement = Agreement.read(4, {})
        assert Counter(agreement.balls) == dict.fromkeys(range(1, 8), 4)
        assert (agreement.ante, agreement.pass_cost, agreement.point) == (10, 10, 10)
        assert (agreement.hands, agreement.closure) == (4, "others")

    def test_the_models_and_categories_are_the_owners(self):
        assert MODELS == {28: (7, 4), 36: (9, 4), 40: (10, 4), 60: (10, 6)}
        assert CATEGORIES == {"A": 5, "B": 10, "C": 20}

    @pytest.mark.parametrize(
        ("setting", "least", "most"),
        [
            ("highest", 3, 30),
            ("copies", 1, 8),
            ("hands", 1, 60),
            ("point", 1, 1000),
            ("pass", 0, 1000),
            ("ante", 0, 1000),
        ],
    )
    def test_each_setting_has_its_bounds(self, setting, least, most):
        for value in (least, most):
            assert Agreement.read(2, {setting: value}).settings[setting] == value
        for value in (least - 1, most + 1, str(least), True, None):
            with refused(Why.OUT_OF_RANGE, setting=setting, least=least, most=most):
                Agreement.read(2, {setting: value})

    @pytest.mark.parametrize("players", [1, 7])
    def test_two_to_six_can_play(self, players):
        with refused(Why.OUT_OF_RANGE, setting="players", least=2, most=6):
            Agreement.read(players, {})

    def test_each_player_needs_three_balls(self):
        assert Agreement.read(3, {"highest": 9, "copies": 1}).balls_each == 3
        with refused(Foul.TOO_FEW_BALLS, least=3):
            Agreement.read(3, {"highest": 8, "copies": 1})

    def test_there_are_only_two_closures(self):
        with refused(Why.BAD_SETTING, setting="closure"):
            Agreement.read(2, {"closure": ["others"]})


class TestTheDeal:
    def test_everyone_puts_the_ante_in_the_pot(self):
        state = dealt("123 234 155")
        assert (state.pot, state.balances) == (300, (-100, -100, -100))

    def test_balls_that_do_not_divide_stay_out(self):
        assert list(map(len, deal_again(rules.start(5, {})).hands)) == [5] * 5

    def test_deals_are_random(self):
        deals = {str(rules.chance(rules.start(4, {}), Random(seed))) for seed in range(5)}
        assert len(deals) == 5

    @pytest.mark.parametrize("balls", ["12 345", "123 457", "112 345", "1234 56"])
    def test_a_deal_is_even_and_from_the_agreed_balls(self, balls):
        with refused(Foul.BAD_DEAL):
            dealt(balls)

    def test_nothing_is_dealt_during_a_hand(self):
        state = dealt("135 246")
        assert rules.chance(state, Random(0)) is None
        with refused(Foul.DEAL_NOT_DUE):
            rules.apply(state, {"type": "deal", "hands": [[1, 3, 5], [2, 4, 6]]})

    def test_the_first_deal_waits_for_nobody(self):
        state = rules.start(2, {})
        assert not rules.between_hands(state)
        assert view(state, 0).counts == (0, 0)

    def test_a_new_hand_starts_afresh(self):
        state = deal_again(after(dealt("135 246"), "12345"))
        assert (state.moves, state.last_ball, state.hand_number) == ((), None, 2)

    def test_the_first_seat_is_mano_and_then_each_next_one(self):
        state, manos = rules.start(3, {"hands": 4}), []
        while not state.over:
            state = deal_again(state)
            manos.append(state.turn)
            while state.turn is not None:
                state = after(state, [*view(state, state.turn).playable, "-"][:1])
        assert manos == [0, 1, 2, 0]


class TestATurn:
    def test_the_mano_plays_any_ball(self):
        assert view(dealt("135 246"), 0).playable == [1, 3, 5]

    def test_the_next_plays_one_higher_or_one_lower(self):
        assert view(after(dealt("135 246"), "5"), 1).playable == [4, 6]

    @pytest.mark.parametrize("ball", "135")
    def test_neither_the_same_number_nor_one_further_off_will_do(self, ball):
        with refused(Foul.BALL_NOT_NEXT):
            after(dealt("345 135 224"), "3" + ball)

    def test_the_highest_and_the_lowest_are_not_neighbours(self):
        with refused(Foul.BALL_NOT_NEXT):
            after(dealt("236 145"), "61")

    def test_only_a_ball_in_hand_can_be_played(self):
        with refused(Foul.BALL_NOT_HELD):
            after(dealt("135 246"), "2")

    @pytest.mark.parametrize("event", [{"type": "play", "ball": 2}, {"type": "pass"}])
    def test_play_goes_in_seat_order(self, event):
        with refused(Why.NOT_YOUR_TURN):
            rules.apply(dealt("135 246"), {**event, "seat": 1})

    def test_whoever_can_play_must(self):
        state = after(dealt("135 246"), "3")
        assert rules.forced(state) is None
        with refused(Foul.MUST_PLAY):
            after(state, "-")

    def test_whoever_cannot_is_passed_by_the_table_and_pays_into_the_pot(self):
        stuck = after(dealt("134 155 224"), "1")
        assert rules.forced(stuck) == {"type": "pass", "seat": 1}
        state = after(stuck, "-")
        assert (state.pot, state.balances, state.turn) == (310, (-100, -110, -100), 2)

    @pytest.mark.parametrize(
        "event",
        [
            {"type": "play", "seat": 0, "ball": "1"},
            {"type": "play", "seat": 0, "ball": True},
            {"type": "play", "seat": 2, "ball": 1},
            {"type": "leave", "seat": -1},
            {"type": "deal", "hands": [1, 2]},
        ],
    )
    def test_a_malformed_event_is_not_mistaken_for_a_move(self, event):
        with refused(Why.MALFORMED):
            rules.apply(dealt("135 246"), event)

    def test_an_unknown_event_is_refused(self):
        with refused(Why.UNKNOWN_EVENT):
            rules.apply(dealt("135 246"), {"type": "knock", "seat": 0})


class TestPartida:
    def test_the_others_pay_their_points_and_the_pot_stays(self):
        state = after(dealt("135 246", point=7), "12345")
        assert state.settlements[-1].ending is Ending.PARTIDA
        assert (state.balances, state.pot, state.over) == ((-58, -142), 200, False)
        assert rules.between_hands(state)
        assert deal_again(state).pot == 400

    def test_it_counts_before_a_cierre(self):
        assert after(dealt("135 246"), "54321").settlements[-1].ending is Ending.PARTIDA

    def test_the_last_one_takes_what_is_in_the_pot_at_the_end(self):
        state = after(dealt("135 246", hands=1), "12345")
        assert (state.balances, state.pot, state.over) == ((106, -106), 0, True)
        assert [sums.pot for sums in state.settlements[-1].sums] == [200, 0]


class TestCierre:
    def test_the_fewest_points_win_and_the_closer_takes_the_pot(self):
        state = after(dealt("445 112 233"), "5")
        assert state.settlements[-1].ending is Ending.CIERRE
        assert (state.balances, state.pot) == ((-100 - 8 + 300, -100 + 16, -100 - 8), 0)

    def test_its_sums_show_the_passes_and_everyones_remaining_balls(self):
        (hand,) = after(dealt("114 455 233"), "1-21").settlements
        assert (hand.last, hand.winners) == ((0, 1), (0,))
        assert hand.remaining == ((4,), (4, 5, 5), (3, 3))
        assert [sums.passes for sums in hand.sums] == [0, -10, 0]

    def test_by_the_house_variant_the_closer_must_be_stuck_too(self):
        state = after(dealt("445 112 233", closure="everyone"), "5--")
        assert (state.turn, state.pot) == (0, 320)

    def test_by_the_house_variant_it_closes_when_nobody_at_all_can_follow(self):
        state = after(dealt("134 567", highest=7, closure="everyone"), "1")
        assert state.settlements[-1].ending is Ending.CIERRE


class TestTheEnd:
    def test_the_best_balance_wins(self):
        outcome = rules.outcome(after(dealt("445 112 233", hands=1), "5"))
        assert outcome == Outcome(True, (192, -84, -108), (0,))

    def test_equal_balances_share_the_win(self):
        assert rules.outcome(leave(rules.start(3, {}), 1)).winners == (0, 1, 2)

    def test_nobody_has_won_before_the_end(self):
        assert rules.outcome(after(dealt("445 112 233"), "5")).winners == ()

    def test_leaving_during_a_hand_ends_the_match_with_that_hand(self):
        state = leave(after(dealt("135 246"), "12"), 1)
        assert not state.over
        assert after(state, "345").over

    def test_leaving_between_hands_ends_it_at_once(self):
        state = leave(after(dealt("135 246"), "12345"), 1)
        assert (state.over, state.balances) == (True, (106, -106))

    def test_nothing_happens_after_it(self):
        state = after(dealt("135 246", hands=1), "12345")
        assert rules.chance(state, Random(0)) is None
        assert not rules.between_hands(state)
        with refused(Why.MATCH_OVER):
            leave(state, 0)


def test_a_seat_sees_its_own_balls_and_all_that_is_public_and_a_spectator_only_the_latter():
    state = leave(after(dealt("114 455 233"), "1-2"), 1)
    seen = view(state, 0)
    assert seen == View(
        agreement=state.agreement,
        seat=0,
        balls=(1, 4),
        counts=(2, 3, 2),
        balances=(-100, -110, -100),
        pot=310,
        hand_number=1,
        turn=0,
        moves=((0, 1), (1, None), (2, 2)),
        last_ball=2,
        settlements=(),
        left={1},
        over=False,
    )
    assert (seen.playable, seen.followers, seen.played) == ([1], [1, 3], [1, 2])
    assert view(state, None) == replace(seen, seat=None, balls=())
