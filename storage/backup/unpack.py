"""Reading a backup, as it was written or as someone has packed it again."""

import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from storage.backup import archives
from storage.contents import MARKER

UNREADABLE = (
    ValueError,
    EOFError,
    NotImplementedError,  # a zip's rarer methods
    tarfile.TarError,
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    lzma.LZMAError,
    zlib.error,
)
_LITTER = ("._", ".DS_Store", "__MACOSX", "Thumbs.db", "desktop.ini")


class _Member(NamedTuple):
    path: PurePosixPath
    size: int
    read: Callable[[], bytes] | None
    """None for a link, or anything else that is not a plain file."""


def files_in(source: BinaryIO) -> Iterator[tuple[str, bytes]]:
    """Only contents are taken: never a link, an owner or a mode. Raises any of `UNREADABLE`."""
    members = [member for member in _members(source) if not _is_litter(member.path)]
    tops = [member.path.parent for member in members if member.path.name == MARKER]
    if not tops:
        raise ValueError(f"it has no {MARKER}")
    top = min(tops, key=lambda path: len(path.parts))
    for path, size, read in members:
        name = str(path.relative_to(top)) if path.is_relative_to(top) else ""
        if not (read and size <= archives.LARGEST_FILE and archives.belongs(name)):
            raise ValueError(f"{str(path)!r:.80} does not belong in one")
        yield name, read()


def _is_litter(path: PurePosixPath) -> bool:
    return any(part.startswith(_LITTER) for part in path.parts)


def _members(source: BinaryIO) -> list[_Member]:
    source.seek(0)
    is_zip = source.read(4) == b"PK\3\4"
    source.seek(0)
    return _of_zip(zipfile.ZipFile(source)) if is_zip else _of_tar(source)


def _of_zip(packed: zipfile.ZipFile) -> list[_Member]:
    files = [info for info in packed.infolist() if not info.is_dir()]
    if any(info.flag_bits & 1 for info in files):
        raise ValueError("it has a password")
    return [_Member(PurePosixPath(f.filename), f.file_size, partial(packed.read, f)) for f in files]


def _of_tar(source: BinaryIO) -> list[_Member]:
    try:
        tar = tarfile.open(fileobj=source)  # noqa: SIM115 - its source is the caller's to close
    except tarfile.ReadError as error:
        raise ValueError("it cannot be read as tar or zip") from error
    files = [info for info in tar if not info.isdir()]
    # tarfile stops quietly at a header that is missing or damaged.
    tar.fileobj.seek(tar.offset)
    if tar.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise ValueError("it is cut short")
    while tar.fileobj.read(tarfile.RECORDSIZE):
        pass  # gzip checks its sum only at the very end

    def read(info: tarfile.TarInfo) -> bytes:
        contents = tar.extractfile(info)
        return contents.read() if contents else b""

    return [
        _Member(PurePosixPath(f.name), f.size, partial(read, f) if f.isfile() else None)
        for f in files
    ]
