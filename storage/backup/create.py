"""One consistent archive of a data folder, taken without its lock while people play."""

import contextlib
import errno
import gzip
import hashlib
import io
import os
import tarfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.basics.rests import Rests
from core.matches.log import FORMAT
from storage.backup import archives
from storage.contents import INDEX, LAST_BACKUP, MARKER, WORDS, saved
from storage.files import PRIVATE_FILE, FolderError, replace_file, shown
from storage.format import format_of, marker
from storage.notes import write_note
from storage.owner import as_owner


class Backup:
    """An archive in the making. Only one of its files is in memory at a time."""

    def __init__(self, folder: Path) -> None:
        """Raises `FolderError` if a part of the folder is out of reach."""
        _check_reach(folder)
        self._folder = folder
        self.matches = 0

    def pieces(self) -> Iterator[bytes]:
        packed = io.BytesIO()
        with gzip.open(packed, "wb", compresslevel=6) as zipped:
            for name, data in _snapshot(self._folder):
                zipped.write(_member(name, data))
                self.matches += archives.is_match(name)
                yield _drain(packed)
            zipped.write(bytes(tarfile.RECORDSIZE))  # the mark of a tar's end
        _check_reach(self._folder)  # a disk may have gone meanwhile
        yield _drain(packed)

    def note(self, file: Path | None) -> None:
        """A folder that no start has converted yet is left as it is."""
        if format_of(self._folder) == FORMAT:
            where = str(file.absolute()) if file else ""
            write_note(self._folder, LAST_BACKUP, {"made": int(time.time()), "file": where})


def back_up(folder: Path, file: Path, *, overwrite: bool) -> int:
    """How many matches it saved."""
    _check_destination(folder, file, overwrite)
    backup = Backup(folder)
    try:
        replace_file(file, backup.pieces())
    except OSError as error:
        raise FolderError(f"Cannot write {file}: {error.strerror}.") from error
    with as_owner(folder):  # not in the server, where it would change every thread's user
        backup.note(file)
    return backup.matches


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
        folder.stat()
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
    path = shown(str(error.filename or "the data"))
    return FolderError(f"Cannot reach {path}: {error.strerror}. No backup was made.")


def stamp_of(folder: Path) -> str:
    """It changes with any of the data, and reads none of it. The index only follows the logs."""
    digest = hashlib.blake2b(digest_size=4)
    for name in (name for item in saved() if item.name != INDEX for name in item.names(folder)):
        with contextlib.suppress(FileNotFoundError):
            status = (folder / name).stat()
            digest.update(os.fsencode(f"{name} {status.st_size} {status.st_mtime_ns}"))
    return digest.hexdigest()


def _snapshot(folder: Path) -> Iterator[tuple[str, bytes]]:
    """A folder that no start has converted yet can still go back to the version that wrote it."""
    its_format = format_of(folder)
    yield MARKER, marker() if its_format == FORMAT else b'{"format": %d}' % its_format
    try:
        items = (item for item in saved() if item.name != MARKER)
        for name in (name for item in items for name in item.names(folder)):
            with contextlib.suppress(FileNotFoundError):  # such as a table that was just cleared
                yield name, _read(folder / name)
    except OSError as error:
        raise _out_of_reach(error) from error


def _read(path: Path) -> bytes:
    """A file that the card can no longer read must not stop the backup of all the others."""
    try:
        return path.read_bytes()
    except OSError as error:
        if error.errno != errno.EIO:
            raise
        return b""


def _member(name: str, data: bytes) -> bytes:
    """Not by a `TarFile`, which would keep the header of every file in memory."""
    if not archives.belongs(name) or len(data) > archives.LARGEST_FILE:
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
