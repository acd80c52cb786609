"""One consistent archive of a data folder, taken without its lock while people play."""

import contextlib
import gzip
import io
import json
import os
import tarfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.basics.rests import Rests
from core.matches.log import FORMAT
from storage import archive
from storage.contents import DAMAGED, DONE, LIVE, MARKER, SUFFIX, WORDS, saved
from storage.files import PRIVATE_FILE, FolderError, replace_file
from storage.folder import marked_format
from storage.last_backup import Last, stamp_of, write_note
from storage.logs import LogFiles
from storage.owner import as_owner


class Backup:
    """An archive in the making. Only one of its files is in memory at a time."""

    def __init__(self, folder: Path) -> None:
        """Raises `FolderError` if a part of the folder is out of reach."""
        _check_reach(folder)
        self._folder = folder
        self.stamp = stamp_of(folder)
        """From before anything is read, so that a move made meanwhile counts as a change."""
        self.matches = 0
        self.damaged: list[str] = []

    def pieces(self) -> Iterator[bytes]:
        packed = io.BytesIO()
        with gzip.open(packed, "wb", compresslevel=6) as zipped:
            for name, data in _snapshot(self._folder):
                zipped.write(_member(self._checked(name, data), data))
                yield _drain(packed)
            zipped.write(bytes(tarfile.RECORDSIZE))  # the mark of a tar's end
        _check_reach(self._folder)  # a disk may have gone meanwhile
        yield _drain(packed)

    def note(self, file: Path | None) -> None:
        """A folder that no start has converted yet is left as it is."""
        if marked_format(self._folder) == FORMAT:
            where = str(file.absolute()) if file else ""
            write_note(self._folder, Last(int(time.time()), where, self.stamp, (*self.damaged,)))

    def _checked(self, name: str, data: bytes) -> str:
        """Its name in the archive. One bad file must not make `restore` refuse all the others."""
        try:
            archive.check(name, data)
        except ValueError:
            self.damaged.append(name)
            return f"{DAMAGED}/{Path(name).name}.{time.time_ns()}"
        self.matches += archive.is_log(name)
        return name


def back_up(folder: Path, file: Path, *, overwrite: bool) -> tuple[int, list[str]]:
    """How many matches it saved, and the files that it found damaged."""
    _check_destination(folder, file, overwrite)
    backup = Backup(folder)
    try:
        replace_file(file, backup.pieces())
    except OSError as error:
        raise FolderError(f"Cannot write {file}: {error.strerror}.") from error
    with as_owner(folder):  # not in the server, where it would change every thread's user
        backup.note(file)
    return backup.matches, backup.damaged


def _check_destination(folder: Path, file: Path, overwrite: bool) -> None:
    if file.resolve().is_relative_to(folder.resolve()):
        raise FolderError(f"Keep a backup outside the data folder, {folder}.")
    if file.exists() and not file.is_file():
        raise FolderError(f"{file} is not a file. Name the archive, such as sobremesa.tar.gz.")
    if file.exists() and not overwrite:
        raise FolderError(f"{file} exists. Choose another name, or add --overwrite.")


def _check_reach(folder: Path) -> None:
    """What a broken link leads to would be left out, and the backup would pass for whole."""
    try:
        (folder / MARKER).stat()
        for item in saved():
            path = folder / item.name
            if path.is_symlink():
                path.stat()
            if path.is_dir():
                with os.scandir(path) as entries:
                    # A word list that is out of reach is not in play either.
                    for link in (e for e in entries if e.is_symlink() and item.name != WORDS):
                        link.stat()
    except OSError as error:
        raise _out_of_reach(error) from error


def _out_of_reach(error: OSError) -> FolderError:
    path = Path(error.filename or "the data")
    if path.suffix == SUFFIX:  # the whole of its name would open the table
        path = path.with_name(f"{path.name:.6}*")
    return FolderError(f"Cannot reach {path}: {error.strerror}. No backup was made.")


def _snapshot(folder: Path) -> Iterator[tuple[str, bytes]]:
    # A folder that no start has converted yet can still go back to the version that wrote it.
    yield MARKER, json.dumps({"format": marked_format(folder) or FORMAT}).encode()
    try:
        yield from _logs(LogFiles(folder))
        # After the logs: a player is saved before they sit down, so none that one names is missed.
        for item in saved():
            if item.name not in (MARKER, LIVE, DONE):
                for path in item.files(folder):
                    with contextlib.suppress(FileNotFoundError):  # such as a subscriber, just gone
                        yield path.relative_to(folder).as_posix(), path.read_bytes()
    except OSError as error:
        raise _out_of_reach(error) from error


def _logs(logs: LogFiles) -> Iterator[tuple[str, bytes]]:
    for match_id, place in logs_in(logs).items():
        with contextlib.suppress(FileNotFoundError):  # a table that never started, just cleared
            if data := logs.read(match_id):  # empty for an instant as its table opens
                yield f"{place}/{match_id}{SUFFIX}", data


def logs_in(logs: LogFiles) -> dict[str, str]:
    """Each log's folder. They only move from live to done, so this order cannot miss one."""
    return {key: place.name for place in (logs.live, logs.done) for key in logs.ids(place)}


def _member(name: str, data: bytes) -> bytes:
    """Not by a `TarFile`, which would keep the header of every file in memory."""
    if not archive.belongs(name) or len(data) > archive.LARGEST_FILE:
        raise FolderError(f"{name!r} could not be restored. Rename it, or move it out of the data.")
    member = tarfile.TarInfo(name)
    member.size, member.mode, member.mtime = len(data), PRIVATE_FILE, int(time.time())
    return member.tobuf() + data + bytes(-len(data) % tarfile.BLOCKSIZE)


def _drain(buffer: io.BytesIO) -> bytes:
    data = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return data


def gently(pieces: Iterable[bytes]) -> Iterator[bytes]:
    rests = Rests()
    for piece in pieces:
        rests.take()
        yield piece
