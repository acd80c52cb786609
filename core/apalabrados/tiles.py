"""The sets of tiles, and what each tile is worth.

A tile is one character, its *letter*, so that a rack or a word is a string. A tile that people
write with several has a letter that only the code sees: `spelt` gives what they write.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

RACK_SIZE = 7

COMPOUNDS = {"L·L": "Ŀ", "NY": "Ŋ", "QU": "Ɋ"}
DOT = "·"

_SPELLINGS = str.maketrans({letter: spelling for spelling, letter in COMPOUNDS.items()})
_DOTS = re.compile("[.•∙‧]")
_TILDE, _CEDILLA = "\N{COMBINING TILDE}", "\N{COMBINING CEDILLA}"


@dataclass(frozen=True, slots=True, eq=False)
class TileSet:
    language: str
    values: Mapping[str, int]
    """By letter, in alphabetical order."""
    bag: str
    compounds: Mapping[str, str]
    """The letter of each tile that is written with several characters."""

    @classmethod
    def of(cls, language: str, copies_by_value: Mapping[int, Mapping[str, int]]) -> "TileSet":
        values = {tile: value for value, group in copies_by_value.items() for tile in group}
        tiles = sorted(values, key=lambda tile: unicodedata.normalize("NFD", tile))
        return cls(
            language,
            {letter_of(tile): values[tile] for tile in tiles},
            "".join(letter_of(tile) * copies_by_value[values[tile]][tile] for tile in tiles),
            {tile: COMPOUNDS[tile] for tile in tiles if tile in COMPOUNDS},
        )

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """There is only one of each, even in a copy of a match."""
        return _tile_set, (self.language,)

    @property
    def alphabet(self) -> str:
        return "".join(self.values)

    def fold(self, text: str) -> str:
        """In capitals and without accents. Ñ is a letter of its own, and Ç if it has a tile."""
        if not text.isascii():
            text = unicodedata.normalize("NFKD", text).upper().replace("N" + _TILDE, "Ñ")
            if "Ç" in self.values:
                text = text.replace("C" + _CEDILLA, "Ç")
            # A compound's letter is no spelling of it.
            text = "".join(char for char in text if not unicodedata.combining(char))
            text = text.translate(dict.fromkeys(_SPELLINGS, "?"))
        return _DOTS.sub(DOT, text.upper())

    def letters(self, word: str) -> str:
        """A letter for each tile of a word. Whatever no tile spells stays as it is."""
        letters = self.fold(word)
        for spelling, letter in self.compounds.items():
            letters = letters.replace(spelling, letter)
        return letters.replace("L·L", "LL")

    def typed_as(self, keys: str) -> str | None:
        """The compound that these folded keys spell, or begin as no other tile does."""
        begun = (letter for tile, letter in self.compounds.items() if tile.startswith(keys))
        return None if keys in self.values else next(begun, None)


def _tile_set(language: str) -> TileSet:
    return TILE_SETS[language]


def letter_of(tile: str) -> str:
    return COMPOUNDS.get(tile, tile)


def spelt(letters: str) -> str:
    return letters.translate(_SPELLINGS)


def holds(tiles: str, wanted: Iterable[str]) -> bool:
    return Counter(wanted) <= Counter(tiles)


def without(tiles: str, taken: Iterable[str]) -> str:
    for letter in taken:
        tiles = tiles.replace(letter, "", 1)
    return tiles


SPANISH_TILES = TileSet.of(
    "es",
    {
        1: {"A": 12, "E": 12, "O": 9, "I": 6, "S": 6, "N": 5, "R": 5, "U": 5, "L": 4, "T": 4},
        2: {"D": 5, "G": 2},
        3: {"C": 4, "B": 2, "M": 2, "P": 2},
        4: {"H": 2, "F": 1, "V": 1, "Y": 1},
        5: {"Q": 1},
        8: {"J": 1, "Ñ": 1, "X": 1},
        10: {"Z": 1},
    },
)
CATALAN_TILES = TileSet.of(
    "ca",
    {
        1: {"E": 13, "A": 12, "I": 8, "R": 8, "S": 8, "N": 6, "O": 5, "T": 5, "L": 4, "U": 4},
        2: {"C": 3, "D": 3, "M": 3},
        3: {"B": 2, "G": 2, "P": 2},
        4: {"F": 1, "V": 1},
        8: {"H": 1, "J": 1, "QU": 1, "Z": 1},
        10: {"Ç": 1, "L·L": 1, "NY": 1, "X": 1},
    },
)
ENGLISH_TILES = TileSet.of(
    "en",
    {
        1: {"E": 12, "A": 9, "I": 9, "O": 8, "N": 6, "R": 6, "T": 6, "L": 4, "S": 4, "U": 4},
        2: {"D": 4, "G": 3},
        3: {"B": 2, "C": 2, "M": 2, "P": 2},
        4: {"F": 2, "H": 2, "V": 2, "W": 2, "Y": 2},
        5: {"K": 1},
        8: {"J": 1, "X": 1},
        10: {"Q": 1, "Z": 1},
    },
)
TILE_SETS = {each.language: each for each in (SPANISH_TILES, CATALAN_TILES, ENGLISH_TILES)}
