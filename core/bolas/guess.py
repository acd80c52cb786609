"""Deals that agree with all that one seat has seen of a hand."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from core.bolas.view import View


def lacking(view: View) -> list[set[int]]:
    """For each seat, the numbers that its passes prove it does not hold."""
    lacks: list[set[int]] = [set() for _ in view.counts]
    last_ball = 0
    for seat, ball in view.moves:
        if ball is None:
            lacks[seat] |= {last_ball - 1, last_ball + 1}
        else:
            last_ball = ball
    return lacks


def guess_deals(view: View, rng: Random) -> Iterator[list[list[int]]]:
    """What every seat might hold now, again and again without end."""
    seen = Counter([*view.balls, *view.played])
    unseen = list((Counter(view.agreement.balls) - seen).elements())
    lacks = lacking(view)
    # A place for each unseen ball, with the numbers that it cannot be. The last were never dealt.
    barred: list[set[int]] = []
    shares: list[slice | None] = []
    for seat, count in enumerate(view.counts):
        if seat == view.seat:
            shares.append(None)
        else:
            shares.append(slice(len(barred), len(barred) + count))
            barred += [lacks[seat]] * count
    barred += [set()] * (len(unseen) - len(barred))

    rng.shuffle(unseen)
    _mend(unseen, barred, rng)
    while True:
        _stir(unseen, barred, rng)
        yield [list(view.balls) if share is None else unseen[share] for share in shares]


def _mend(balls: list[int], barred: list[set[int]], rng: Random) -> None:
    """Swap until no ball is where it cannot be. The real deal proves that this can be done.

    Dealing afresh until a deal fits would take too long after many passes.
    """
    places = range(len(balls))
    while wrong := [place for place in places if balls[place] in barred[place]]:
        here = rng.choice(wrong)
        there = rng.choice([place for place in places if balls[place] not in barred[here]])
        balls[here], balls[there] = balls[there], balls[here]


def _stir(balls: list[int], barred: list[set[int]], rng: Random) -> None:
    """A shuffle that leaves out the swaps that a pass rules out."""
    for here, not_here in enumerate(barred):
        there = int(rng.random() * (here + 1))
        if balls[there] not in not_here and balls[here] not in barred[there]:
            balls[here], balls[there] = balls[there], balls[here]
