from collections import Counter
from itertools import islice
from random import Random

import pytest

from core.bolas import rules
from core.bolas.computer import advise, choose
from core.bolas.forecast import Forecast
from core.bolas.guess import guess_deals
from core.bolas.view import view
from core.game import FIXED_LEVELS, Advice, Level

TABLES = [
    (4, {}),
    (2, {"closure": "everyone"}),
    (3, {"highest": 10, "copies": 4, "point": 7, "pass": 30, "ante": 0}),
    (2, {"highest": 6, "copies": 1}),
    (5, {"highest": 3, "copies": 8, "closure": "everyone"}),
    (6, {"highest": 30, "copies": 8, "closure": "everyone"}),
    (2, {"highest": 30, "copies": 8, "closure": "everyone"}),
]


def play(seat, ball):
    return {"type": "play", "seat": seat, "ball": ball}


def turns(players, settings, seed):
    """Each state of one hand in which a ball is due, and then its last, playing highest first."""
    state = rules.start(players, {**settings, "hands": 1})
    while not state.over:
        event = rules.chance(state, Random(seed)) or rules.forced(state)
        if event is None:
            yield state
            event = play(state.turn, view(state, state.turn).playable[-1])
        state = rules.apply(state, event)
    yield state


def dealt(*hands, **settings):
    return rules.apply(rules.start(len(hands), settings), {"type": "deal", "hands": list(hands)})


@pytest.mark.parametrize("level", FIXED_LEVELS)
@pytest.mark.parametrize(("players", "settings"), TABLES)
def test_every_level_plays_a_legal_ball_at_every_table(level, players, settings):
    for state in list(turns(players, settings, seed=1))[:-1][:8]:
        seen = view(state, state.turn)
        assert choose(seen, level, Random(0), None) in [play(seen.seat, b) for b in seen.playable]


@pytest.mark.parametrize(("players", "settings"), TABLES[:-1])
def test_a_guessed_deal_agrees_with_every_ball_and_pass_seen(players, settings):
    for seed in range(8):
        state = list(turns(players, settings, seed))[-2]
        for hands in islice(guess_deals(view(state, state.turn), Random(seed)), 3):
            assert tuple(hands[state.turn]) == state.hands[state.turn]
            for seat, ball in state.moves:
                hands[seat] += [ball] if ball else []
            replayed = dealt(*hands, **settings)
            for seat, ball in state.moves:
                event = play(seat, ball) if ball else {"type": "pass", "seat": seat}
                replayed = rules.apply(replayed, event)


def test_guesses_favour_no_deal():
    state = dealt([1, 2, 3], [4, 5, 6], [7, 8, 9], highest=9, copies=1)
    guesses = islice(guess_deals(view(state, 0), Random(0)), 4000)
    counts = Counter(frozenset(hands[1]) for hands in guesses)
    assert len(counts) == 20
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


def test_a_player_who_followed_downwards_is_less_likely_to_hold_the_ball_above():
    state = dealt([5, 8, 9], [1, 4, 7], [2, 3, 6], highest=9, copies=1)
    for seat, ball in enumerate([5, 4, 3]):
        state = rules.apply(state, play(seat, ball))
    guesses = islice(guess_deals(view(state, 0), Random(0)), 1000)
    assert 150 < sum(6 in hands[1] for hands in guesses) < 350


@pytest.mark.parametrize(("players", "settings"), TABLES)
def test_the_forecast_settles_a_hand_as_the_rules_do(players, settings, monkeypatch):
    monkeypatch.setattr("core.bolas.forecast.HIGHER", 1)
    for seed in range(20):
        *states, end = turns(players, settings, seed)
        for state in states[::3]:
            seen = view(state, state.turn)
            forecast = Forecast(seen, Random(0))
            points = forecast.worth(seen.playable[-1], [forecast.pack(state.hands)], foresight=0)
            cents = end.balances[seen.seat] - state.balances[seen.seat]
            assert points * state.agreement.point == pytest.approx(cents, abs=0.99)


def a_low_ball_wins():
    """The 1 closes the hand with fewer points left. Anything else lets the other go on."""
    return view(dealt([1, 2, 4], [3, 5, 6], highest=6, copies=1, hands=1), 0)


@pytest.mark.parametrize("level", [Level.FAIR, Level.STRONG])
def test_the_computer_closes_a_hand_that_it_wins(level):
    assert choose(a_low_ball_wins(), level, Random(0), None) == play(0, 1)


def test_the_look_back_gives_the_better_ball_and_the_points_between_them():
    seen = view(dealt([1, 2, 3], [4, 5, 6], highest=6, copies=1, hands=1), 0)
    # The 1 or the 2 closes: 15 points and the pot of 2. The 3 lets the 4 close, and take the pot.
    advice = advise(seen, play(0, 3), Random(0), None)
    assert advice.best in (play(0, 1), play(0, 2))
    assert advice.gain == pytest.approx((15 + 2) - 11)


def test_the_look_back_agrees_with_a_ball_as_good_as_any():
    seen = view(dealt([1, 2, 3], [4, 5, 6], highest=6, copies=1), 0)
    assert advise(seen, play(0, 2), Random(0), None) == Advice(play(0, 2), 0)


def test_the_look_back_skips_what_was_no_choice():
    state = rules.apply(dealt([1, 2, 4], [3, 5, 6], highest=6, copies=1), play(0, 2))
    assert advise(view(state, 1), play(1, 3), Random(0), None) is None
    assert advise(a_low_ball_wins(), {"type": "leave", "seat": 0}, Random(0), None) is None


def test_the_same_seed_gives_the_same_advice():
    seen = view(next(turns(4, {}, seed=3)), 0)
    made = play(0, seen.playable[0])
    assert advise(seen, made, Random(5), None) == advise(seen, made, Random(5), None)
