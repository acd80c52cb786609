"""The 95 tiles, and what each is worth."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

RACK_SIZE = 7

_COPIES_BY_VALUE = {
    1: {"A": 12, "E": 12, "O": 9, "I": 6, "S": 6, "N": 5, "R": 5, "U": 5, "L": 4, "T": 4},
    2: {"D": 5, "G": 2},
    3: {"C": 4, "B": 2, "M": 2, "P": 2},
    4: {"H": 2, "F": 1, "V": 1, "Y": 1},
    5: {"Q": 1},
    8: {"J": 1, "Ñ": 1, "X": 1},
    10: {"Z": 1},
}
VALUES = {letter: value for value, group in _COPIES_BY_VALUE.items() for letter in group}
ALPHABET = "ABCDEFGHIJLMNÑOPQRSTUVXYZ"
FULL_BAG = "".join(letter * _COPIES_BY_VALUE[VALUES[letter]][letter] for letter in ALPHABET)


def holds(tiles: str, wanted: Iterable[str]) -> bool:
    return Counter(wanted) <= Counter(tiles)


def without(tiles: str, taken: Iterable[str]) -> str:
    for letter in taken:
        tiles = tiles.replace(letter, "", 1)
    return tiles


def fold(text: str) -> str:
    """Spell text as tiles would: in capitals and without accents, but Ñ is a letter of its own."""
    decomposed = unicodedata.normalize("NFD", text.upper()).replace("N\N{COMBINING TILDE}", "Ñ")
    return "".join(char for char in decomposed if not unicodedata.combining(char))
