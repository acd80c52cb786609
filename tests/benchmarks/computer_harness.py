"""Seeded matches between players, and what can be concluded from them."""

import time
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, stdev

from storage.words.lists import WordLists

SHIPPED_WORDS = WordLists(Path(__file__).parent / "no words of a host")
Z = 1.96


@dataclass
class Computer:
    """A player that notes the processor time of each real choice."""

    game: object
    level: object
    has_choice: object
    milliseconds: list = field(default_factory=list)

    def __call__(self, view, rng):
        started = time.thread_time()
        event = self.game.choose(view, self.level, rng, SHIPPED_WORDS)
        if self.has_choice(view):
            self.milliseconds.append(1000 * (time.thread_time() - started))
        return event

    @property
    def p95(self):
        return quantiles(self.milliseconds, n=20, method="inclusive")[-1]

    @property
    def timing(self):
        mean, most = fmean(self.milliseconds), max(self.milliseconds)
        return f"ms a move: mean {mean:.1f}, p95 {self.p95:.1f}, most {most:.1f}"


@dataclass(frozen=True)
class Estimate:
    """A mean, with its 95 % interval. A sample is one seed, averaged over the seats."""

    samples: list

    @property
    def mean(self):
        return fmean(self.samples)

    @property
    def margin(self):
        return Z * stdev(self.samples) / sqrt(len(self.samples))

    def reaches(self, target):
        """False only if the interval lies wholly below it."""
        return self.mean + self.margin >= target

    def __sub__(self, other):
        """Seed by seed, on the seeds that both have."""
        return Estimate([a - b for a, b in zip(self.samples, other.samples, strict=False)])

    def __format__(self, spec):
        return f"{self.mean:{spec}} ± {self.margin:{spec}}"


@dataclass(frozen=True)
class Wins:
    """A share of matches in per cent, with Wilson's 95 % interval, which holds near 0 and 100."""

    won: float
    matches: int

    @property
    def interval(self):
        centre = self.won + Z**2 / 2
        margin = Z * sqrt(self.won * (1 - self.won / self.matches) + Z**2 / 4)
        return [100 * (centre + side * margin) / (self.matches + Z**2) for side in (-1, 1)]

    def reaches(self, target):
        return self.interval[1] >= target

    def stays_under(self, target):
        return self.interval[0] <= target

    def __str__(self):
        low, high = self.interval
        return f"{100 * self.won / self.matches:5.1f} % ({abs(low):.1f} to {high:.1f})"


def play(game, players, settings, seed, chance=None):
    """The last state of a match. Chance has its own generator, so no player can disturb it."""
    chance = chance or game.chance
    luck = Random(f"luck {seed}")
    minds = [Random(f"seat {seat} {seed}") for seat in range(len(players))]
    state = game.start(len(players), settings)
    while not game.outcome(state).over:
        event = chance(state, luck) or game.forced(state)
        if event is None:
            seat = game.turn(state)
            event = players[seat](game.view(state, seat), minds[seat])
        state = game.apply(state, event)
    return state


def rotations(player, opponent, seats):
    """Each seat in turn for the player, with the players of that table."""
    for seat in range(seats):
        yield seat, [player if other == seat else opponent for other in range(seats)]
