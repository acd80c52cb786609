"""The word lists that a computer player may consult."""

from typing import Protocol

from core.apalabrados.settings import Settings
from core.apalabrados.tiles import TileSet
from core.apalabrados.word_graph import WordGraph

WORD_LIST = "word_list"
"""The setting that names one."""


class Library(Protocol):
    def names(self) -> list[str]: ...

    def resolve(self, name: str, tile_set: TileSet) -> str:
        """The list that `open` really gives for this name, which may be gone. May be slow."""

    def open(self, name: str, tile_set: TileSet) -> WordGraph:
        """May be slow, so it is called only where the computer thinks."""


def words_for(settings: Settings, library: Library) -> WordGraph:
    return library.open(settings.word_list, settings.tile_set)
