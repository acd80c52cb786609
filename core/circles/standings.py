"""What a circle's matches add up to, over a season or over all time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from core.circles.entries import ResultEntry
from core.games import GAMES
from core.matches.tallies import Tallies, add_up, tallies_among

POINTS = 50
"""The most that a curve keeps."""


class Curve(NamedTuple):
    """Everyone's winnings after every `stride` matches, in the order of the circle's rows."""

    matches: int = 0
    stride: int = 1
    points: tuple[tuple[int, ...], ...] = ()

    def after_another(self, winnings: tuple[int, ...]) -> "Curve":
        matches = self.matches + 1
        if matches % self.stride:
            return self._replace(matches=matches)
        points = (*self.points, winnings)
        if len(points) <= POINTS:
            return Curve(matches, self.stride, points)
        return Curve(matches, 2 * self.stride, points[1::2])


@dataclass(frozen=True, slots=True)
class Standings:
    tallies: Mapping[str, Tallies] = field(default_factory=dict)
    """By holder."""
    curves: Mapping[str, Curve] = field(default_factory=dict)
    """By game, for those played for money."""

    def with_result(self, result: ResultEntry, rows: Iterable[str]) -> "Standings":
        game, finishers, tallies = result["game"], result["finishers"], dict(self.tallies)
        for holder in (each["holder"] for each in finishers):
            latest = tallies_among(finishers, game, result["terms"]["settings"], holder)
            tallies[holder] = add_up([tallies.get(holder, {}), latest])
        if not GAMES[game].money:
            return Standings(tallies, self.curves)
        played = (tallies.get(holder, {}).get(game) for holder in rows)
        winnings = tuple(tally["total"] if tally else 0 for tally in played)
        curve = self.curves.get(game, Curve()).after_another(winnings)
        return Standings(tallies, {**self.curves, game: curve})

    def followed_by(self, later: "Standings") -> "Standings":
        """The curves stay the earlier ones, since two cannot be joined."""
        if not self.tallies:
            return later
        tallies = {
            holder: add_up([self.tallies.get(holder, {}), later.tallies.get(holder, {})])
            for holder in {*self.tallies, *later.tallies}
        }
        return Standings(tallies, {**later.curves, **self.curves})
