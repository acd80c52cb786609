"""A log for each circle, with a spare. Its fold lies beside it, so that a start reads few lines."""

import contextlib
import io
import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import Discriminator, TypeAdapter
from typing_extensions import TypedDict

from core.circles.circle import Circle
from core.circles.entries import Entry, Line
from core.circles.log import fold
from core.circles.salvage import salvage
from core.matches.log import FORMAT
from core.refusal import Refusal, Why
from storage.checksums import End, encode, is_sealed, seal, sound_lines
from storage.contents import CIRCLES, LOG, spare_of
from storage.files import (
    Copies,
    append_to,
    keep_damaged,
    read_file,
    replace_file,
    shown,
    write_in_thread,
)
from storage.matches.index import StoredIndex

FOLD_AGAIN_AFTER = 100
"""Lines. A start that has read more than these saves the fold."""

logger = logging.getLogger(__name__)


class _Line(TypedDict):
    at: int
    entries: list[Annotated[Entry, Discriminator("do")]]


@dataclass(frozen=True)
class _Fold:
    format: int
    end: End
    circle: Circle


_LINE, _FOLD = TypeAdapter(_Line), TypeAdapter(_Fold)


def names_of(circle_id: str) -> tuple[str, str]:
    name = f"{CIRCLES}/{circle_id}{LOG}"
    return name, spare_of(name)


def circle_ids(folder: Path, known: Iterable[str]) -> list[str]:
    found = (path.name.partition(".")[0] for path in (folder / CIRCLES).glob(f"[!.]*{LOG}"))
    return sorted({*found, *known})


def spliced(copies: Sequence[bytes]) -> bytes:
    """As many sound lines as these copies of one log have between them, with none left out."""
    log = b""
    while True:
        longer = (sound_lines(log + copy[len(log) :], len(log)) for copy in copies)
        if len(longest := max(longer, key=len)) == len(log):
            return log
        log = longest


def is_complete(log: bytes, own: Sequence[bytes], end: End) -> bool:
    """Whether nothing is missing from it. A kill leaves at least one of its own two files whole."""
    one_is_whole = any(copy and log.startswith(copy) for copy in own)
    return bool(log) and len(log) >= end.length and (one_is_whole or len(log) >= max(map(len, own)))


def parse_circle(log: bytes, so_far: Circle | None = None) -> Circle | None:
    """None if its lines make no circle that this version could show."""
    try:
        circle = fold(_parsed(io.BytesIO(log)), so_far)
    except (Refusal, ValueError, LookupError):
        return None
    return circle if circle.founder in circle.rows or not (circle.founder or circle.name) else None


class CircleFiles:
    """Only for whoever holds the folder's lock."""

    def __init__(
        self, folder: Path, index: StoredIndex, copies: Copies, require_held: Callable[[], None]
    ) -> None:
        self.damaged: set[str] = set()
        self._folder, self._index, self._copies = folder, index, copies
        self._require_held = require_held
        self._ends = index.circle_ends
        self._lock = threading.Lock()

    def all(self) -> Iterator[Circle]:
        for circle_id in circle_ids(self._folder, self._ends):
            log = self._mended(circle_id)
            circle = self._fold(circle_id, log)
            if log and not circle:
                circle = self._fold(circle_id, log := self._salvaged(circle_id, log))
                self._write_whole(circle_id, log)
            if not circle:
                logger.error("%s is damaged beyond mending", shown(names_of(circle_id)[0]))
                self.damaged.add(circle_id)
                continue
            if self._ends.get(circle_id) != (end := End().after(log)):
                self._ends[circle_id] = end
                self._index.changed()
            yield circle

    async def append(self, circle_id: str, line: Line) -> None:
        if circle_id in self.damaged:  # an evening's circle would have the same id again
            raise Refusal(Why.DAMAGED)
        await write_in_thread(partial(self._append, circle_id, encode(line)))
        self._index.changed()

    def read(self, circle_id: str, *, backwards: bool = False) -> Iterator[Line]:
        with self._lock:
            log = self._checked(circle_id)
        yield from _parsed(reversed(log.splitlines()) if backwards else io.BytesIO(log))

    def read_through(self) -> None:
        for circle_id in self._ends.copy().keys() - self.damaged:
            with self._lock:
                self._checked(circle_id)

    def _append(self, circle_id: str, data: bytes) -> None:
        self._require_held()
        main, spare = (self._folder / name for name in names_of(circle_id))
        with self._lock:
            if circle_id in self._ends and _size(main, spare) < self._ends[circle_id].length:
                self._checked(circle_id)
            end = self._ends.get(circle_id, End())
            append_to(main, end.length, data)
            self._ends[circle_id] = end.after(data)
            try:
                append_to(spare, end.length, data)
            except OSError as error:  # the line is saved, so it must not be refused
                logger.error("Could not write a circle's spare: %s", error.strerror)

    def _checked(self, circle_id: str) -> bytes:
        """Of a circle that is open, whose end is known exactly."""
        end = self._ends[circle_id]
        own = [read_file(self._folder / name) for name in names_of(circle_id)]
        if all(map(end.is_in, own)):
            return own[0][: end.length]
        if log := self._mended(circle_id):
            self._ends[circle_id] = end if end.is_in(log) else End().after(log)
        return log[: self._ends[circle_id].length]

    def _mended(self, circle_id: str) -> bytes:
        """From its spare, then from the backups, and last from whatever lines are left."""
        names, end = names_of(circle_id), self._ends.get(circle_id, End())
        own = [read_file(self._folder / name) for name in names]
        log = spliced(own)
        for _, copy in () if is_complete(log, own, end) else self._copies(set(names)):
            if is_complete(log := spliced([log, copy, *own]), own, end):
                break
        if not is_complete(log, own, end):
            log = self._salvaged(circle_id, log + max(own, key=len)[len(log) :])
        self._write_whole(circle_id, log)
        return log

    def _salvaged(self, circle_id: str, data: bytes) -> bytes:
        sound: list[Line] = []
        for line in filter(is_sealed, _lines_between_damage(data)):
            with contextlib.suppress(ValueError):
                sound += _parsed([line])
        tables = [each["id"] for each in self._index.all() if each.get("circle") == circle_id]
        logger.error("%s has lost lines that no backup has", shown(names_of(circle_id)[0]))
        return b"".join(map(encode, salvage(circle_id, sound, tables)))

    def _write_whole(self, circle_id: str, log: bytes) -> None:
        """On a full disk it is tried again when next needed."""
        main, spare = names_of(circle_id)
        with contextlib.suppress(OSError):
            for name in (main, spare) if log else ():
                data = read_file(self._folder / name)
                if not data.startswith(log):
                    if name == main or not log.startswith(data):  # a kill leaves the spare behind
                        keep_damaged(self._folder, name, data)
                    replace_file(self._folder / name, [log])

    def _fold(self, circle_id: str, log: bytes) -> Circle | None:
        path = self._folder / CIRCLES / f"{circle_id}.json"
        saved = _saved_fold(read_file(path), log)
        circle = parse_circle(log[saved.end.length :], saved.circle) if saved else parse_circle(log)
        if circle and circle.lines > (saved.circle.lines if saved else 0) + FOLD_AGAIN_AFTER:
            with contextlib.suppress(OSError):  # on a full disk, the next start is as slow
                replace_file(path, [seal(_FOLD.dump_json(_Fold(FORMAT, End().after(log), circle)))])
        return circle if circle and circle.id == circle_id else None


def _saved_fold(data: bytes, log: bytes) -> _Fold | None:
    try:
        saved = _FOLD.validate_json(data, strict=True)
    except ValueError:
        return None
    return saved if is_sealed(data) and saved.format == FORMAT and saved.end.is_in(log) else None


def _parsed(lines: Iterable[bytes]) -> Iterator[Line]:
    return (_LINE.validate_json(line, strict=True) for line in lines)


def _lines_between_damage(data: bytes) -> Iterator[bytes]:
    """By how each begins, since the damage may have taken the end of the line before."""
    start = b'{"at":'
    return (start + piece.partition(b"\n")[0] + b"\n" for piece in data.split(start)[1:])


def _size(*paths: Path) -> int:
    return min(path.stat().st_size if path.exists() else 0 for path in paths)
