"""A file for each match, with a line of JSON for each action. The log is the truth."""

import contextlib
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from pydantic_core import from_json

from core.basics.rests import Rests
from core.matches.log import FORMAT, Line, fold
from core.matches.match import Match
from core.refusal import Refusal, Why
from storage.checksums import End, encode, is_cut_short, sound_lines
from storage.contents import DELETED, LOG, MATCHES
from storage.files import (
    Copies,
    append_to,
    in_thread,
    keep_damaged,
    private_opener,
    read_file,
    remove_file,
    shown,
    sync_folder,
    write_in_thread,
)
from storage.matches.soundness import is_sound_line, is_sound_match

logger = logging.getLogger(__name__)


def name_of(match_id: str) -> str:
    return f"{MATCHES}/{match_id}{LOG}"


def whole_log(data: bytes, end: End) -> bytes | None:
    """As far as it goes, or None if it is damaged. Only what lies past `end` may be cut short."""
    log = sound_lines(data, end.length)
    return log if log and end.is_in(data) and is_cut_short(data[len(log) :]) else None


def mended_with(copy: bytes, data: bytes, end: End) -> bytes | None:
    """Logs only grow, so a backup has the start of each, and the lines after it are kept."""
    start = sound_lines(copy)
    return whole_log(start + data[len(start) :], end)


def parse_log(log: bytes) -> Match | None:
    """None if its lines make no match that this version could show."""
    try:
        match = fold(_lines_of(log))
        return match if is_sound_match(match) else None
    except (Refusal, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _lines_of(log: bytes) -> Iterator[Line]:
    """One at a time, and sharing their strings, so that a long log takes little memory."""
    for number, line in enumerate(map(from_json, log.splitlines())):
        if not is_sound_line(line) or (number == 0 and line["entries"][0]["format"] > FORMAT):
            raise ValueError("an entry is unknown, or has a missing or impossible field")
        yield line


def listing(folder: Path) -> tuple[dict[str, int], set[str]]:
    """The size of each match's log, and the matches that were deleted on purpose."""
    sizes, deleted = {}, set()
    # A backup of no matches restores no folder for them.
    with contextlib.suppress(FileNotFoundError), os.scandir(folder / MATCHES) as files:
        for file in files:
            if file.name.endswith(DELETED):
                deleted.add(file.name.removesuffix(DELETED))
            elif file.name.endswith(LOG):
                with contextlib.suppress(OSError):
                    sizes[file.name.removesuffix(LOG)] = file.stat().st_size
    return {key: size for key, size in sizes.items() if key not in deleted}, deleted


class LogFiles:
    """Only for whoever holds the folder's lock."""

    def __init__(self, folder: Path, copies: Copies, require_held: Callable[[], None]) -> None:
        """`require_held` raises `OSError` once the folder is no longer the one that was locked."""
        self._folder, self._copies, self._require_held = folder, copies, require_held
        self.ends: dict[str, End] = {}
        """The index fills it at the start, and saves it."""
        self.on_reading: Callable[[str, Match | None], None] = lambda match_id, match: None
        """Told what a log has turned out to hold: None if it is damaged."""
        self._given_up: set[str] = set()
        """No backup had the cure for these, and searching them all is slow."""

    def create(self, match_id: str) -> "LogFile":
        return LogFile(self, match_id)

    async def open(self, match_id: str) -> tuple[Match, "LogFile"]:
        match = await in_thread(partial(self.load, match_id))
        self.on_reading(match_id, match)
        if match is None:
            raise Refusal(Why.DAMAGED)
        return match, LogFile(self, match_id)

    async def delete(self, match_id: str) -> None:
        await write_in_thread(partial(self._delete, match_id))
        self.ends.pop(match_id, None)

    async def take_back(self, match_id: str) -> None:
        await write_in_thread(partial(remove_file, self._folder / name_of(match_id)))
        del self.ends[match_id]

    async def append(self, match_id: str, line: Line) -> None:
        data, end = encode(line), self.ends.get(match_id, End())
        if not await write_in_thread(partial(self._append, match_id, end, data)):
            self.on_reading(match_id, None)
            raise Refusal(Why.DAMAGED)
        self.ends[match_id] = end.after(data)

    def load(self, match_id: str) -> Match | None:
        """Mended first, if it needs that. None if it is damaged all the same."""
        if not (log := self._read(match_id)):
            self.mend([match_id])
        match = parse_log(log or self._read(match_id))
        return match if match and match.id == match_id else None

    def catch_up(self, match_id: str) -> bool:
        """At a start: takes in the lines that the index has yet to hear of. False if damaged."""
        log = whole_log(self.raw(match_id), self.ends.get(match_id, End()))
        if log:
            self.ends[match_id] = End().after(log)
        return bool(log)

    def read_through(self) -> list[str]:
        """Checks every log and mends what it can. Returns those that were found damaged."""
        rests, found = Rests(), []
        for match_id in list(self.ends):
            rests.take()
            if not self._read(match_id):
                found.append(match_id)
        self._given_up.clear()
        self.mend(found)
        return found

    def mend(self, match_ids: Iterable[str]) -> None:
        ids = {name_of(match_id): match_id for match_id in set(match_ids) - self._given_up}
        wanted = set(ids)
        for name, copy in self._copies(wanted):
            with contextlib.suppress(OSError):
                if self._mend(ids[name], copy):
                    logger.warning("%s is whole again, from a backup", shown(name))
                    wanted.discard(name)
        self._given_up.update(ids[name] for name in wanted)

    def raw(self, match_id: str) -> bytes:
        return read_file(self._folder / name_of(match_id))

    def _read(self, match_id: str) -> bytes:
        end = self.ends.get(match_id, End())
        data = self.raw(match_id)
        return data[: end.length] if end.is_in(data) else b""

    def _mend(self, match_id: str, copy: bytes) -> bool:
        """In place, so that a move which is being added meanwhile is not lost."""
        data, path = self.raw(match_id), self._folder / name_of(match_id)
        log = mended_with(copy, data, self.ends.get(match_id, End()))
        if log is None or log == data[: len(log)] or path.with_suffix(DELETED).exists():
            return False
        self._require_held()
        keep_damaged(self._folder, name_of(match_id), data)
        with open(path, "r+b" if path.exists() else "wb", opener=private_opener) as file:
            file.write(log)
            file.flush()
            os.fsync(file.fileno())
        sync_folder(path.parent)
        return True

    def _append(self, match_id: str, end: End, data: bytes) -> bool:
        """False if the log has lost its end, and no backup has that."""
        self._require_held()
        path = self._folder / name_of(match_id)
        if not end.length:
            path.with_suffix(DELETED).unlink(missing_ok=True)  # a rematch's id can come again
        try:
            append_to(path, end.length, data)
        except FileNotFoundError:
            if not end.length:
                raise
            if self.load(match_id) is None:
                return False
            append_to(path, end.length, data)
        return True

    def _delete(self, match_id: str) -> None:
        """It needs no room. An empty file stays, or the log would be mended from a backup."""
        path = self._folder / name_of(match_id)
        try:
            os.truncate(path, 0)
            path.rename(path.with_suffix(DELETED))
        except FileNotFoundError:
            path.with_suffix(DELETED).touch()
        with contextlib.suppress(OSError):
            sync_folder(path.parent)


class LogFile:
    def __init__(self, files: LogFiles, match_id: str) -> None:
        self._files, self._id = files, match_id

    async def append(self, line: Line) -> None:
        await self._files.append(self._id, line)
