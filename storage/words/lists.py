"""The computer's word lists: the one shipped for each set of tiles, and any that a host adds."""

import logging
import os
import threading
from contextlib import suppress
from pathlib import Path

from core.apalabrados.settings import SHIPPED
from core.apalabrados.tiles import SPANISH_TILES, TileSet
from core.apalabrados.word_graph import WordGraph
from storage.contents import AFFIXES, WORD_LISTS
from storage.words.host_list import HostList, stamp_of
from storage.words.shipped import shipped_list

log = logging.getLogger(__name__)


def list_files(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() in WORD_LISTS]


class WordLists:
    """A `Library`. Any thread may call it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lists: dict[Path, HostList] = {}
        self._missed: set[str] = set()
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        lists = ((name, self._read(path)) for name, path in self._files().items())
        return [SHIPPED, *(name for name, found in lists if found and found.tile_sets)]

    def resolve(self, name: str, tile_set: TileSet) -> str:
        """The name of the list that `open` gives for this one. Never waits for a compilation."""
        return name if self._host_list(name, tile_set) else SHIPPED

    def open(self, name: str, tile_set: TileSet) -> WordGraph:
        if host_list := self._host_list(name, tile_set):
            with suppress(OSError, ValueError):  # the file has changed since it was found
                return host_list.open(tile_set)
        if name != SHIPPED and name not in self._missed:
            self._missed.add(name)
            log.warning("The word list %.60r is missing or unusable: using the shipped one", name)
        return shipped_list(tile_set)

    def prepare(self) -> None:
        """Compile each new or changed list for the usual tiles, and say which cannot be used."""
        for path in _visible(self._folder):
            if _serves_a_list(path):
                continue
            if why := self._fault(path):
                log.warning(
                    "The word list %.60r is not offered: %s", _name(path) + path.suffix, why
                )
            elif host_list := self._host_list(_name(path), SPANISH_TILES):
                with suppress(OSError, ValueError):
                    host_list.prepare(SPANISH_TILES)

    def _fault(self, path: Path) -> str | None:
        if path.suffix.lower() == AFFIXES:
            return "it needs its .dic file beside it"
        if path.suffix.lower() not in WORD_LISTS:
            return f"save it as text, in a file that ends in one of {', '.join(WORD_LISTS)}"
        if not _name(path).isprintable():
            return "its name has a character that cannot be shown"
        if self._files().get(_name(path)) != path:
            return "its name is taken"
        if (host_list := self._read(path)) is None:
            return "it cannot be read"
        return None if host_list.tile_sets else host_list.fault

    def _files(self) -> dict[str, Path]:
        """Of two with one name, the kind that `WORD_LISTS` has first."""
        files = sorted(list_files(self._folder), key=lambda p: -WORD_LISTS.index(p.suffix.lower()))
        named = {_name(path): path for path in files}
        return {n: named[n] for n in sorted(named) if n != SHIPPED and n.isprintable()}

    def _host_list(self, name: str, tile_set: TileSet) -> HostList | None:
        # Only a name found in the folder ever becomes a path.
        path = None if name == SHIPPED else self._files().get(name)
        host_list = self._read(path) if path else None
        return host_list if host_list and tile_set in host_list.tile_sets else None

    def _read(self, path: Path) -> HostList | None:
        with suppress(OSError), self._lock:
            if path not in self._lists or self._lists[path].stamp != stamp_of(path):
                self._lists[path] = HostList(_name(path), path)
            return self._lists[path]
        return None


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(filter(Path.is_file, folder.glob("[!.]*")))
    except OSError:
        return []


def _name(path: Path) -> str:
    """From its bytes, since a service may run in a locale that has only ASCII."""
    return os.fsencode(path.stem).decode(errors="replace")


def _serves_a_list(path: Path) -> bool:
    suffix = path.suffix.lower()
    dictionary = path.with_suffix(".DIC" if path.suffix.isupper() else ".dic")
    return suffix.startswith(".graph") or (suffix == AFFIXES and dictionary.is_file())
