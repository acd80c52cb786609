"""The word lists that a computer player may consult."""

from typing import Protocol

from core.apalabrados.settings import Settings
from core.apalabrados.tiles import SPANISH_TILES, TileSet
from core.apalabrados.word_graph import WordGraph

WORD_LIST = "word_list"
"""The setting that names one."""


class Library(Protocol):
    def names(self) -> list[str]: ...

    def resolve(self, name: str, tile_set: TileSet = SPANISH_TILES) -> str:
        """The list that `open` really gives for this name, which may be gone. May be slow."""

    def open(self, name: str, tile_set: TileSet = SPANISH_TILES) -> WordGraph:
        """May be slow, so it is called only where the computer thinks."""


def words_for(settings: Settings, library: Library) -> WordGraph:
    if settings.tile_set is SPANISH_TILES:
        return library.open(settings.word_list)  # all that a library of release 0.1 takes
    return library.open(settings.word_list, settings.tile_set)
