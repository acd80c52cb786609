"""Why one ball is better than another, from what a seat could know."""

from collections.abc import Sequence
from enum import StrEnum, auto
from statistics import fmean
from typing import NamedTuple

from core.bolas.agreement import Closure
from core.bolas.rules import playable
from core.bolas.view import View

CLEARLY = 0.15
"""How much likelier something must be after one ball, to be given as the reason."""

Deal = Sequence[Sequence[int]]


class Merit(StrEnum):
    CLOSES = auto()
    KEEPS_OPEN = auto()
    MAKES_PASS = auto()
    COMES_BACK = auto()
    SHEDS = auto()
    LATER = auto()
    """Nothing in the next round explains it."""


class Reason(NamedTuple):
    merit: Merit
    better: float = 0
    """The chance of what the merit is about, after the better ball."""
    played: float = 0


def reason(view: View, better: int, played: int, deals: Sequence[Deal]) -> Reason:
    """The first thing that clearly tells the two balls apart, over these guessed deals."""
    chances = {Merit.CLOSES: _closes, Merit.MAKES_PASS: _next_passes, Merit.COMES_BACK: _comes_back}
    for merit, happens in chances.items():
        one, other = (fmean(happens(view, b, deal) for deal in deals) for b in (better, played))
        if one - other >= CLEARLY:
            return Reason(merit, one, other)
        if merit is Merit.CLOSES and other - one >= CLEARLY:
            return Reason(Merit.KEEPS_OPEN, one, other)
    return Reason(Merit.SHEDS if better > played else Merit.LATER)


def _closes(view: View, ball: int, deal: Deal) -> bool:
    *others, own = _in_order(view, ball, deal)
    asked = [*others, own] if view.agreement.closure is Closure.EVERYONE else others
    return not any(playable(hand, ball) for hand in asked)


def _next_passes(view: View, ball: int, deal: Deal) -> bool:
    return not playable(_in_order(view, ball, deal)[0], ball)


def _comes_back(view: View, ball: int, deal: Deal) -> bool:
    """The seat can play on its next turn, if the others each shed their highest."""
    *others, own = _in_order(view, ball, deal)
    last = ball
    for hand in others:
        last = max(playable(hand, last), default=last)
    return not _closes(view, ball, deal) and bool(playable(own, last))


def _in_order(view: View, ball: int, deal: Deal) -> list[Sequence[int]]:
    """The hands once this ball is played, from the next player's round to our own."""
    assert view.seat is not None
    own = list(view.balls)
    own.remove(ball)
    return [*deal[view.seat + 1 :], *deal[: view.seat], own]
