"""Words as a set of tiles spells them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from core.apalabrados.board import SIZE
from core.apalabrados.tiles import TileSet

_VOWEL = re.compile("[aeiouy]")


def spell(lines: Iterable[str], tile_set: TileSet) -> Iterator[str]:
    """The letters of each word, leaving out those that the tiles cannot spell."""
    spellable = re.compile(f"[{tile_set.alphabet}]{{2,{SIZE}}}")
    return filter(spellable.fullmatch, (tile_set.letters(line.strip()) for line in lines))


def is_plain_word(entry: str) -> bool:
    """In a spelling dictionary: no name, no acronym, and no abbreviation such as cm."""
    return entry.islower() and bool(_VOWEL.search(unicodedata.normalize("NFD", entry)))
