from dataclasses import replace
from random import Random

import pytest

from core.bolas import computer, rules
from core.bolas.reasons import Merit, Reason, reason
from core.bolas.view import view


def seen_with(hands, **settings):
    return view(replace(rules.start(len(hands), settings), hands=hands, turn=0, hand_number=1), 0)


@pytest.mark.parametrize(
    ("hands", "better", "played", "expected"),
    [
        (((2, 6), (1,), (3,)), 6, 2, Reason(Merit.CLOSES, 1, 0)),
        (((2, 6), (1,), (3,)), 2, 6, Reason(Merit.KEEPS_OPEN, 0, 1)),
        (((2, 6), (1,), (5,)), 6, 2, Reason(Merit.MAKES_PASS, 1, 0)),
        (((2, 4, 7), (1, 3), (7,)), 7, 4, Reason(Merit.CLOSES, 1, 0)),
        (((2, 6, 6), (1, 5), (1,)), 6, 2, Reason(Merit.COMES_BACK, 1, 0)),
        (((2, 6), (1, 7), (4,)), 6, 2, Reason(Merit.SHEDS)),
        (((2, 6), (1, 7), (4,)), 2, 6, Reason(Merit.LATER)),
    ],
)
def test_the_reason_is_the_first_thing_that_tells_two_balls_apart(hands, better, played, expected):
    assert reason(seen_with(hands), better, played, [hands]) == expected


def test_a_ball_that_i_could_follow_closes_nothing_where_that_counts():
    hands = (2, 5, 6), (1,), (1,)
    assert reason(seen_with(hands, closure="everyone"), 6, 2, [hands]).merit is Merit.MAKES_PASS


@pytest.mark.parametrize(
    ("gains", "noise"),
    [([3, -2, 4, -1, 1], True), ([1, 1.2, 0.9, 1, 1.1], False), ([0.05] * 5, True)],
)
def test_a_gain_that_the_looks_disagree_on_is_noise(gains, noise, monkeypatch):
    looks = iter({2: 0, 6: gain} for gain in gains)
    monkeypatch.setattr(computer, "_weigh", lambda *_: next(looks))
    seen = seen_with(((2, 6), (1, 7), (4, 4)))
    advice = computer.advise(seen, {"type": "play", "ball": 2}, Random(0), None)
    assert (advice.best["ball"], advice.noise) == (6, noise)
