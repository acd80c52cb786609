"""What the strong player sees in a move besides its score. All values are in points.

The weights for racks and premiums follow a least-squares fit to later scores, in Spanish matches
that the computer played against itself. docs/computer.md says more.
"""

from collections.abc import Iterable
from itertools import combinations

from core.apalabrados.board import DOUBLE_WORD, SQUARES, TRIPLE_LETTER, TRIPLE_WORD, Square, Tiles
from core.apalabrados.tiles import VALUES, without
from core.apalabrados.view import View

# fmt: off
KEEPING = {
    "Z": 11, "X": 6.5, "J": 6, "Ñ": 3.5, "A": 2.5, "C": 2.5, "F": 2.5, "H": 2.5, "E": 1, "O": 1,
    "S": 1, "D": -0.5, "I": -0.5, "V": -0.5, "Y": -0.5, "G": -1, "L": -1, "T": -1, "Q": -2.5,
}
"""What a kept letter adds to the next turns, compared with a fresh draw."""
# fmt: on
Q_WITH_U = 4
REPEATED_LETTER = -2
IMBALANCE = -1.1
"""For the square of the vowels too many or too few."""
VOWELS, VOWEL_SHARE = "AEIOU", 0.46

LAST_TILE, LAST_TILE_VALUE = 4.0, 2.0
"""A tile that the bag will not replace can have a turn of its own, since an empty rack ends
nothing. It then makes about so many points, and so many times its value."""

THREAT = {TRIPLE_WORD: 8.0, DOUBLE_WORD: 2.5, TRIPLE_LETTER: 1.5}
"""What an empty premium adds to the opponent's next turn, with a tile right beside it."""
REACH = (
    (0, 1, 0.7, 0.45, 0.35, 0.25, 0.15, 0.05),
    (1, 1, 0.25, 0.2, 0.2, 0.1, 0.05, 0),
)
"""The share of that which remains with the tile so far along the premium's line, or the next."""


class Judgement:
    def __init__(self, view: View) -> None:
        self._view = view
        self._racks: dict[str, float] = {}
        self._premiums = {
            (row, column): (THREAT[view.layout[row][column]], _reach((row, column), view.board))
            for row, column in SQUARES
            if view.layout[row][column] in THREAT and (row, column) not in view.board
        }

    def keeping(self, kept: str) -> float:
        """What these tiles will add to later turns."""
        if kept not in self._racks:
            self._racks[kept] = self._keeping(kept)
        return self._racks[kept]

    def opening(self, tiles: Tiles) -> float:
        """What these new tiles add to the opponent's next turn. Covering a premium takes away."""
        if not self._view.rack_sizes[1 - self._view.player]:
            return 0
        return sum(
            threat * (-reach if premium in tiles else max(0, _reach(premium, tiles) - reach))
            for premium, (threat, reach) in self._premiums.items()
        )

    def best_exchange(self) -> tuple[float, str]:
        """What the best exchange is worth, and its tiles. The bag must not be empty."""
        rack = "".join(sorted(self._view.rack))
        sizes = range(1, min(len(rack), self._view.bag_size) + 1)
        exchanges = ("".join(tiles) for size in sizes for tiles in combinations(rack, size))
        return max((self.keeping(without(rack, tiles)), tiles) for tiles in exchanges)

    def _keeping(self, kept: str) -> float:
        bag_size = self._view.bag_size
        if not bag_size:
            return sum(map(_last_tile, kept))
        not_replaced = max(0, len(self._view.rack) - len(kept) - bag_size)
        return _promise(kept) - not_replaced * _last_tile("A")


def _promise(kept: str) -> float:
    vowels = sum(letter in VOWELS for letter in kept)
    return (
        sum(KEEPING.get(letter, 0) for letter in kept)
        + Q_WITH_U * ("Q" in kept and "U" in kept)
        + REPEATED_LETTER * (len(kept) - len(set(kept)))
        + IMBALANCE * (vowels - VOWEL_SHARE * len(kept)) ** 2
    )


def _last_tile(letter: str) -> float:
    # A Q makes hardly any word on its own.
    return 0 if letter == "Q" else LAST_TILE + LAST_TILE_VALUE * VALUES[letter]


def _reach(premium: Square, tiles: Iterable[Square]) -> float:
    reach = 0.0
    for row, column in tiles:
        aside, along = sorted((abs(row - premium[0]), abs(column - premium[1])))
        if aside < len(REACH) and along < len(REACH[aside]):
            reach = max(reach, REACH[aside][along])
    return reach
