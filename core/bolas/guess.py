"""Deals that agree with all that one seat has seen of a hand."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from core.bolas.view import View
from core.pauses import may_pause

Odds = list[float]
"""By number: how likely a ball is to be in some place, against 1 if nothing is known."""

PASSED_OVER = 0.3
"""Players like to shed points, so a higher ball that they could have played is less likely."""
ABOVE_OPENING = 0.55


def guess_deals(view: View, rng: Random) -> Iterator[list[list[int]]]:
    """What every seat might hold now, again and again without end."""
    seen = Counter([*view.balls, *view.played])
    unseen = list((Counter(view.agreement.balls) - seen).elements())
    # A place for each unseen ball. The last are for those that were never dealt.
    places: list[Odds] = []
    shares: list[slice | None] = []
    for seat, count in enumerate(view.counts):
        if seat == view.seat:
            shares.append(None)
        else:
            shares.append(slice(len(places), len(places) + count))
            places += [_odds(view, seat)] * count
    places += [_odds(view, None)] * (len(unseen) - len(places))

    rng.shuffle(unseen)
    _mend(unseen, places, rng)
    while True:
        may_pause()
        _stir(unseen, places, rng)
        yield [list(view.balls) if share is None else unseen[share] for share in shares]


def _odds(view: View, seat: int | None) -> Odds:
    """A pass proves that a seat holds neither neighbour. A low ball only hints."""
    odds = [1.0] * (view.agreement.highest + 2)
    last_ball = 0
    for player, ball in view.moves:
        if player == seat:
            if ball is None:
                odds[last_ball - 1] = odds[last_ball + 1] = 0
            elif not last_ball:
                odds[ball + 1 :] = [ABOVE_OPENING] * len(odds[ball + 1 :])
            elif ball < last_ball:
                odds[last_ball + 1] *= PASSED_OVER
        last_ball = ball or last_ball
    return odds


def _mend(balls: list[int], places: list[Odds], rng: Random) -> None:
    """Swap until no ball is where it cannot be. The real deal proves that this can be done.

    Dealing afresh until a deal fits would take too long after many passes.
    """
    while wrong := [here for here, odds in enumerate(places) if not odds[balls[here]]]:
        here = rng.choice(wrong)
        there = rng.choice([there for there, ball in enumerate(balls) if places[here][ball]])
        balls[here], balls[there] = balls[there], balls[here]


def _stir(balls: list[int], places: list[Odds], rng: Random) -> None:
    """A shuffle that makes each swap only as often as the odds allow (Metropolis's rule)."""
    for here, odds in enumerate(places):
        there = int(rng.random() * (here + 1))
        ours, theirs = balls[here], balls[there]
        if rng.random() * odds[ours] * places[there][theirs] < odds[theirs] * places[there][ours]:
            balls[here], balls[there] = theirs, ours
