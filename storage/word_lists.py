"""The computer's word lists: the Spanish one that is shipped, and any that a host adds as text."""

import hashlib
import logging
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from core.apalabrados.board import SIZE
from core.apalabrados.settings import SPANISH
from core.apalabrados.tiles import ALPHABET, fold
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.text import decode
from storage.contents import WORD_LISTS

SPANISH_GRAPH = Path(__file__).parent / "words" / f"{SPANISH}.graph"

EVERYDAY_LETTERS, FAMILIAR_LETTERS = 5, 7
"""A host's list has no frequencies, so the weaker players keep to its shorter words."""

_LINE = re.compile(r"[^\r\n]+")
# What a spreadsheet, a frequency list or Hunspell puts after the word.
_OTHER_COLUMNS = re.compile(r"[\t,;/].*| [0-9].*")
_SAMPLE_LENGTH = 65_536
_SPELLABLE = re.compile(f"[{ALPHABET}]{{2,{SIZE}}}")
_GEMINATE_L = re.compile("L[·.•]L")

log = logging.getLogger(__name__)


def list_files(folder: Path) -> list[Path]:
    return sorted(filter(Path.is_file, folder.glob(WORD_LISTS)))


class WordLists:
    """A `Library`. Any thread may call it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lists: dict[str, _HostList] = {}
        self._missed: set[str] = set()
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        return [SPANISH, *(name for name, path in self._files().items() if self._offered(path))]

    def resolve(self, name: str) -> str:
        """The name of the list that `open` gives for this one. Never waits for a compilation."""
        return name if self._host_list(name) else SPANISH

    def open(self, name: str) -> WordGraph:
        if host_list := self._host_list(name):
            with suppress(OSError):
                return host_list.open()
        if name != SPANISH and name not in self._missed:
            self._missed.add(name)
            log.warning("The word list %.60r is missing or has no usable word: using Spanish", name)
        return _spanish()

    def prepare(self) -> None:
        """Compile every list that is new or has changed, so that no player waits for it."""
        for name, path in self._files().items():
            if host_list := self._offered(path):
                with suppress(OSError):
                    host_list.prepare()
            else:
                why = "its name is taken" if name == SPANISH else "it needs one word a line"
                log.warning("The word list %.60r is not offered: %s", path.name, why)

    def _files(self) -> dict[str, Path]:
        try:
            return {path.stem: path for path in list_files(self._folder)}
        except OSError:
            return {}

    def _host_list(self, name: str) -> "_HostList | None":
        # Only a name found in the folder ever becomes a path.
        path = None if name == SPANISH else self._files().get(name)
        return self._offered(path) if path else None

    def _offered(self, path: Path) -> "_HostList | None":
        name = path.stem
        if name == SPANISH or not name.isprintable():
            return None
        try:
            with self._lock:
                if name not in self._lists or self._lists[name].stamp != _stamp(path):
                    self._lists[name] = _HostList(path)
                host_list = self._lists[name]
        except OSError:
            return None
        return host_list if host_list.usable else None


class _HostList:
    """One version of a host's file, and its compiled form beside it."""

    def __init__(self, path: Path) -> None:
        self.stamp = _stamp(path)
        text = decode(path.read_bytes())
        # Only its start, since a page may be waiting.
        self.usable = any(_words_in((text or "")[:_SAMPLE_LENGTH]))
        self._path = path
        self._graph: WordGraph | None = None
        self._lock = threading.Lock()

    def open(self) -> WordGraph:
        with self._lock:
            self._graph = self._graph or self._load()[0]
            return self._graph

    def prepare(self) -> None:
        with self._lock:
            if self._graph is None:
                graph, on_disk = self._load()
                self._graph = None if on_disk else graph

    def _load(self) -> tuple[WordGraph, bool]:
        """The graph, and whether the disk now has it too."""
        data, compiled = self._path.read_bytes(), self._path.with_suffix(".graph")
        digest = hashlib.sha256(data).digest()
        with suppress(OSError, ValueError):
            saved = compiled.read_bytes()
            if saved.startswith(digest):
                return WordGraph.from_bytes(saved.removeprefix(digest)), True
        words = {word: _by_length(word) for word in _words_in(decode(data) or "")}
        graph = WordGraph.compile(ALPHABET, words)
        log.info("Compiled %s: %d words that the tiles can spell", self._path.name, len(words))
        try:
            # Not atomic: a file cut short fails its checksum, and is compiled again.
            compiled.write_bytes(digest + graph.to_bytes())
        except OSError as error:
            log.warning("%s will be compiled at every start: %s", self._path.name, error)
            return graph, False
        return graph, True


def spell(lines: Iterable[str]) -> Iterator[str]:
    """Each word as the tiles spell it, leaving out those that they cannot."""
    for line in lines:
        word = _GEMINATE_L.sub("LL", fold(unicodedata.normalize("NFKC", line.strip())))
        if _SPELLABLE.fullmatch(word):
            yield word


def _words_in(text: str) -> Iterator[str]:
    lines = (line[0].strip() for line in _LINE.finditer(text))
    return spell(_OTHER_COLUMNS.sub("", line).strip('"') for line in lines)


def _by_length(word: str) -> Vocabulary:
    if len(word) <= EVERYDAY_LETTERS:
        return Vocabulary.EVERYDAY
    return Vocabulary.FAMILIAR if len(word) <= FAMILIAR_LETTERS else Vocabulary.POLITE


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@cache
def _spanish() -> WordGraph:
    return WordGraph.from_bytes(SPANISH_GRAPH.read_bytes())
