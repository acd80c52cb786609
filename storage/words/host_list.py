"""One of a host's own word lists, and its compiled forms beside it."""

import csv
import hashlib
import logging
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from core.apalabrados.tiles import SPANISH_TILES, TILE_SETS, TileSet
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.basics.text import decode
from storage.words.entries import entries, entries_of_json
from storage.words.hunspell import Affixes, words_of
from storage.words.labels import Labels
from storage.words.spelling import is_plain_word, spell

EVERYDAY_LETTERS, FAMILIAR_LETTERS = 5, 7
"""The weaker players keep to the shorter words of a host's list."""
MOST_ENTRIES = 1_500_000
"""Some languages' affixes make more forms than a small machine can hold."""

_READER = b"3"
"""Goes up when the same file would give other words, so that it is compiled again."""
_SAMPLE_ENTRIES = 5_000
_NO_LETTER_IN_ANSI = re.compile(rb"[\x80-\x9f]")
"""Where Mac Roman and DOS keep their accents."""

log = logging.getLogger(__name__)


def stamp_of(path: Path) -> list[tuple[int, int]]:
    """Changes when the list does."""
    return [(status.st_mtime_ns, status.st_size) for status in map(Path.stat, _sources(path))]


class HostList:
    """One version of the file. Raises `OSError` if that cannot be read."""

    def __init__(self, name: str, path: Path) -> None:
        self.stamp = stamp_of(path)
        self._path, self._title = path, name + path.suffix
        self._graphs: dict[TileSet, WordGraph] = {}
        self._lock = threading.Lock()
        self.fault = "it needs one word a line"
        """Why it suits no tiles, if it does not."""
        try:
            # Only its start, since a page may be waiting.
            sample = list(islice(entries_of(self._path), _SAMPLE_ENTRIES))
        except (ValueError, csv.Error) as error:
            sample, self.fault = [], str(error)
        self.tile_sets = {each for each in TILE_SETS.values() if any(spell(sample, each))}

    def open(self, tile_set: TileSet) -> WordGraph:
        with self._lock:
            if tile_set not in self._graphs:
                self._graphs[tile_set] = self._load(tile_set)[0]
            return self._graphs[tile_set]

    def prepare(self, tile_set: TileSet) -> None:
        with self._lock:
            if tile_set not in self._graphs:
                graph, on_disk = self._load(tile_set)
                if not on_disk:
                    self._graphs[tile_set] = graph

    def _load(self, tile_set: TileSet) -> tuple[WordGraph, bool]:
        """The graph, and whether the disk now has it too."""
        suffix = ".graph" if tile_set is SPANISH_TILES else f".graph-{tile_set.language}"
        compiled = self._path.with_suffix(suffix)
        data = _READER + b"".join(source.read_bytes() for source in _sources(self._path))
        digest = hashlib.sha256(data).digest()
        with suppress(OSError, ValueError):
            saved = compiled.read_bytes()
            if saved.startswith(digest):
                return WordGraph.from_bytes(saved.removeprefix(digest)), True
        graph = WordGraph.compile(tile_set.alphabet, self._words(tile_set))
        try:
            # Not atomic: a file cut short fails its checksum, and is compiled again.
            compiled.write_bytes(digest + graph.to_bytes())
        except OSError as error:
            log.warning("%s will be compiled at every start: %s", self._title, error)
            return graph, False
        return graph, True

    def _words(self, tile_set: TileSet) -> dict[str, Vocabulary]:
        """Raises `ValueError`, after which the list is no longer offered."""
        try:
            found = list(islice(entries_of(self._path), MOST_ENTRIES + 1))
            if len(found) > MOST_ENTRIES:
                raise ValueError(f"it has more than {MOST_ENTRIES:,} entries")
        except (ValueError, csv.Error) as error:
            self.fault, self.tile_sets = str(error), set()
            log.warning("The word list %.60r is not offered: %s", self._title, error)
            raise ValueError(self.fault) from error
        spelt = list(spell(self._without_names(found), tile_set))
        skipped, labels = len(found) - len(spelt), Labels.of(tile_set)
        del found  # the Pi needs the room
        words = {word: _grade(word, labels) for word in spelt}
        remark = f"; {skipped} skipped, as names or for their spelling" if skipped else ""
        log.info(
            "Compiled %s: %d words that the tiles can spell%s", self._title, len(words), remark
        )
        return words

    def _without_names(self, found: list[str]) -> Iterator[str]:
        """A capital marks a name or an acronym only where most words have none."""
        if 2 * sum(map(str.islower, found)) <= len(found):
            return iter(found)
        return filter(is_plain_word if _is_hunspell(self._path) else str.islower, found)


def entries_of(path: Path) -> Iterator[str]:
    """Raises `ValueError`, with the cause."""
    text, *affixes = map(_text, _sources(path))
    if _is_hunspell(path):
        return words_of(text, Affixes(*affixes))
    return entries_of_json(text) if path.suffix.lower() == ".json" else entries(text)


def _is_hunspell(path: Path) -> bool:
    return path.suffix.lower() == ".dic"


def _sources(path: Path) -> list[Path]:
    affixes = path.with_suffix(".AFF" if path.suffix.isupper() else ".aff")
    return [path, affixes] if _is_hunspell(path) and affixes.is_file() else [path]


def _text(path: Path) -> str:
    if (text := decode(data := path.read_bytes())) is None:
        raise ValueError("it is not plain text: save it as UTF-8")
    if (odd := _NO_LETTER_IN_ANSI.search(data)) and text.encode("cp1252", "ignore") == data:
        line = len(data[: odd.end()].splitlines())
        raise ValueError(f"line {line} has an accent that cannot be read: save it as UTF-8")
    return text


def _grade(word: str, labels: Labels) -> Vocabulary:
    if labels.is_coarse(word):
        return Vocabulary.WHOLE
    if len(word) <= EVERYDAY_LETTERS:
        return Vocabulary.EVERYDAY
    return Vocabulary.FAMILIAR if len(word) <= FAMILIAR_LETTERS else Vocabulary.POLITE
