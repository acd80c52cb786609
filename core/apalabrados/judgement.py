"""What the strong player sees in a move besides its score. All values are in points.

The weights for racks and premiums follow a least-squares fit to later scores, in Spanish matches
that the computer played against itself. The other languages' letters go by analogy.
docs/contributors/computer.md says more.
"""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from core.apalabrados.board import DOUBLE_WORD, SQUARES, TRIPLE_LETTER, TRIPLE_WORD, Square, Tiles
from core.apalabrados.tiles import COMPOUNDS, without
from core.apalabrados.view import View
from core.pauses import may_pause

# fmt: off
KEEPING = {
    "Z": 11, "X": 6.5, "J": 6, "Ñ": 3.5, "A": 2.5, "C": 2.5, "F": 2.5, "H": 2.5, "E": 1, "O": 1,
    "S": 1, "D": -0.5, "I": -0.5, "V": -0.5, "Y": -0.5, "G": -1, "L": -1, "T": -1, "Q": -2.5,
}
"""What a kept letter adds to the next turns, compared with a fresh draw."""
_KEEPING_CATALAN = {
    "X": 9, "Z": 3, "J": 4, "H": 3, "Ç": 3.5, COMPOUNDS["NY"]: 4, COMPOUNDS["QU"]: 2,
    COMPOUNDS["L·L"]: -1, "A": 2, "E": 1, "S": 1, "F": 1.5, "M": 1, "P": 1, "B": 0.5, "C": 0.5,
    "V": 0.5, "N": -0.5, "L": -0.5, "R": -0.5, "T": -0.5,
}
_KEEPING_ENGLISH = {
    "Z": 8, "X": 7, "J": 3, "S": 3, "K": 2, "H": 2.5, "M": 1.5, "Y": 1.5, "F": 1, "W": 1, "P": 1,
    "E": 1, "A": 1, "B": 0.5, "D": 0.5, "I": -1, "L": -1, "N": -1, "G": -1, "T": -0.5, "R": -0.5,
    "U": -2, "V": -2, "Q": -1,
}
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


class _Language(NamedTuple):
    keeping: Mapping[str, float]
    vowel_share: float
    awkward: str
    """The letters that make hardly any word on their own."""


_LANGUAGES = {
    "es": _Language(KEEPING, VOWEL_SHARE, "Q"),
    "ca": _Language(_KEEPING_CATALAN, 0.45, COMPOUNDS["L·L"]),
    "en": _Language(_KEEPING_ENGLISH, 0.42, "Q"),
}


class Judgement:
    def __init__(self, view: View) -> None:
        self._view = view
        self._language = _LANGUAGES[view.tile_set.language]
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
        may_pause()
        if not self._view.rack_sizes[self._view.next_player]:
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
            return sum(map(self._last_tile, kept))
        not_replaced = max(0, len(self._view.rack) - len(kept) - bag_size)
        return self._promise(kept) - not_replaced * self._last_tile("A")

    def _promise(self, kept: str) -> float:
        vowels = sum(letter in VOWELS for letter in kept)
        return (
            sum(self._language.keeping.get(letter, 0) for letter in kept)
            + Q_WITH_U * ("Q" in kept and "U" in kept)
            + REPEATED_LETTER * (len(kept) - len(set(kept)))
            + IMBALANCE * (vowels - self._language.vowel_share * len(kept)) ** 2
        )

    def _last_tile(self, letter: str) -> float:
        if letter in self._language.awkward:
            return 0
        return LAST_TILE + LAST_TILE_VALUE * self._view.tile_set.values[letter]


def _reach(premium: Square, tiles: Iterable[Square]) -> float:
    reach = 0.0
    for row, column in tiles:
        aside, along = sorted((abs(row - premium[0]), abs(column - premium[1])))
        if aside < len(REACH) and along < len(REACH[aside]):
            reach = max(reach, REACH[aside][along])
    return reach
