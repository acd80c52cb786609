"""A file for each match, with a line of JSON for each action. The log is the truth."""

import contextlib
import errno
import io
import json
import logging
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import BinaryIO

from pydantic_core import from_json

from core.matches.log import FORMAT, Line, fold
from core.matches.match import Match
from core.refusal import Refusal, Why
from storage.contents import CHANGED, DAMAGED, DONE, LIVE, SUFFIX
from storage.files import (
    PRIVATE_FILE,
    PRIVATE_FOLDER,
    FolderError,
    in_thread,
    keep_aside,
    private_opener,
    remove_file,
    replace_file,
    sync_folder,
    write_in_thread,
)
from storage.soundness import are_sound_lines, is_sound_match

logger = logging.getLogger(__name__)


class DamagedLog(Exception):
    pass


def whole_lines(data: bytes) -> bytes:
    """A last line that a power cut left unfinished, or with a hole, was never shown to anyone."""
    data = data[: data.rfind(b"\n") + 1]
    last = data.rfind(b"\n", 0, -1) + 1
    return data[:last] if b"\0" in data[last:] else data


def parse_log(data: bytes) -> Match:
    """Raises `DamagedLog`, or `FolderError` for a log from a newer version."""
    try:
        match = fold(_lines_of(whole_lines(data)))
        if not is_sound_match(match):
            raise DamagedLog("a field has an impossible value")
        return match
    except (Refusal, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedLog(f"{type(error).__name__}: {error}") from error


def _lines_of(data: bytes) -> Iterator[Line]:
    """One at a time, and sharing their strings, so that a long log takes little memory."""
    for number, line in enumerate(map(from_json, filter(bytes.strip, data.splitlines()))):
        if number == 0 and line["entries"][0]["format"] > FORMAT:
            raise FolderError("A match was saved by a newer Sobremesa. Upgrade to open it.")
        if not are_sound_lines([line]):
            raise DamagedLog("an entry is unknown, or has a missing or impossible field")
        yield line


def check_log(match_id: str, data: bytes) -> Match:
    match = parse_log(data)
    if match.id != match_id:
        raise DamagedLog("it belongs to another match")
    return match


class LogFiles:
    """Logs start in `live/`, and move to `done/` once the register has their result."""

    def __init__(self, folder: Path, require_held: Callable[[], None] = lambda: None) -> None:
        """`require_held` raises `OSError` once the folder is no longer the one that was locked."""
        self.require_held = require_held
        self.live, self.done, self.damaged = folder / LIVE, folder / DONE, folder / DAMAGED
        self.writing: set[str] = set()
        """The matches with a line on its way, which the register has yet to hear of."""

    def ids(self, folder: Path) -> list[str]:
        names = os.listdir(folder) if folder.is_dir() else []  # noqa: PTH208 - ten times quicker
        return [name.removesuffix(SUFFIX) for name in names if name.endswith(SUFFIX)]

    def file(self, match_id: str, mode: str) -> BinaryIO:
        """Logs only ever move from live to done, so looking in that order cannot miss one."""
        try:
            return _open(self.live / (match_id + SUFFIX), mode)
        except FileNotFoundError:
            return _open(self.done / (match_id + SUFFIX), mode)

    def to_extend(self, match_id: str) -> BinaryIO:
        try:
            return _open(self.live / (match_id + SUFFIX), "r+b")
        except FileNotFoundError:
            self.unsettle(match_id)
            return self.file(match_id, "r+b")

    def read(self, match_id: str) -> bytes:
        with self.file(match_id, "rb") as file:
            return whole_lines(file.read())

    def load(self, match_id: str) -> tuple[Match, "LogFile"]:
        """A log that is damaged or cannot be read costs that match only."""
        try:
            return self._load(match_id)
        except FileNotFoundError as error:
            raise Refusal(Why.DAMAGED) from error
        except OSError as error:
            logger.error("%s%s cannot be opened: %s", match_id, SUFFIX, error.strerror)
            raise Refusal(Why.DAMAGED) from error

    def exists(self, match_id: str) -> bool:
        return bool(self._paths(match_id))

    def is_retired(self, match_id: str) -> bool:
        return (self.done / (match_id + SUFFIX)).exists()

    def unsettled(self) -> list[str]:
        """Those that may have lines which the saved register knows nothing of."""
        return self.ids(self.live) + [mark.stem for mark in self.live.glob(f"*{CHANGED}")]

    def unsettle(self, match_id: str) -> None:
        """A retired log that is to grow leaves a mark, so that a start after a kill reads it."""
        if self.is_retired(match_id) and not self._mark(match_id).exists():
            replace_file(self._mark(match_id), [])

    def unsettle_all_with(self, kind: str) -> None:
        """Those with such an entry. It parses none, and syncs once."""
        self.live.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        entry = encode_line({"do": kind}).strip(b"{}\n")
        for match_id in self.ids(self.done):
            try:
                wanted = entry in self.read(match_id)
            except OSError:  # it costs that match only, and is reported when someone opens it
                continue
            if wanted:
                self._mark(match_id).touch(PRIVATE_FILE)
        sync_folder(self.live)

    def retire(self, match_id: str) -> None:
        """If the disk refuses, the next start reads it again."""
        with contextlib.suppress(OSError):
            self._mark(match_id).unlink(missing_ok=True)
            (self.live / (match_id + SUFFIX)).rename(self.done / (match_id + SUFFIX))

    def remove(self, match_id: str) -> None:
        self._mark(match_id).unlink(missing_ok=True)
        for path in self._paths(match_id):
            remove_file(path)

    def create(self, match_id: str) -> "LogFile":
        return LogFile(self, match_id, 0)

    async def open(self, match_id: str) -> tuple[Match, "LogFile"]:
        try:
            return await in_thread(partial(self.load, match_id))
        except FolderError as error:
            logger.error("%s%s: %s", match_id, SUFFIX, error)
            raise Refusal(Why.DAMAGED) from error

    async def delete(self, match_id: str) -> None:
        await write_in_thread(partial(self.remove, match_id))

    def _load(self, match_id: str) -> tuple[Match, "LogFile"]:
        data = self.read(match_id)
        try:
            match = check_log(match_id, data)
        except DamagedLog as error:
            keep_aside(self._paths(match_id)[0], self.damaged, error)
            raise Refusal(Why.DAMAGED) from error
        return match, LogFile(self, match_id, len(data))

    def _mark(self, match_id: str) -> Path:
        return self.live / (match_id + CHANGED)

    def _paths(self, match_id: str) -> list[Path]:
        paths = (folder / (match_id + SUFFIX) for folder in (self.live, self.done))
        return [path for path in paths if path.exists()]


class LogFile:
    def __init__(self, files: LogFiles, match_id: str, length: int) -> None:
        self._files = files
        self._id = match_id
        self._length = length
        """Where the last good line ends. Anything after it is the stump of a failed write."""

    async def append(self, line: Line) -> None:
        data = encode_line(line)
        self._files.writing.add(self._id)
        try:
            await write_in_thread(partial(self._append if self._length else self._create, data))
        finally:
            self._files.writing.discard(self._id)
        self._length += len(data)

    def _create(self, data: bytes) -> None:
        self._files.require_held()
        create_log(self._files.live / (self._id + SUFFIX), data)

    def _append(self, data: bytes) -> None:
        self._files.require_held()
        with self._files.to_extend(self._id) as file:
            append_line(file, self._length, data)


def encode_line(line: object) -> bytes:
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def create_log(path: Path, data: bytes) -> None:
    """Whole or not at all: a log without its first line would be taken for a damaged one."""
    try:
        replace_file(path, [data])
    except OSError:
        path.unlink(missing_ok=True)
        raise


def append_line(file: BinaryIO, length: int, data: bytes) -> None:
    """After the `length` bytes that are known to be good. The file must be unbuffered."""
    end = file.seek(0, os.SEEK_END)
    if end < length:
        raise OSError(errno.ESTALE, "a log has shrunk; restart Sobremesa")
    # While a stump cannot be cut off this raises, so nothing is ever written after one.
    if end > length:
        file.truncate(length)
        file.seek(length)
    try:
        while data:
            data = data[file.write(data) :]
        os.fsync(file.fileno())
    except OSError:
        file.truncate(length)
        raise


def _open(path: Path, mode: str) -> BinaryIO:
    return io.FileIO(path, mode, opener=private_opener)
