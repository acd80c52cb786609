"""Writing files so that a power cut leaves the old contents or the new, never a mixture."""

import asyncio
import contextlib
import errno
import io
import logging
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import TypeVar

from core.basics.tokens import ID_LENGTH, is_id
from core.refusal import Refusal, Why
from storage.contents import DAMAGED

T = TypeVar("T")
Copies = Callable[[set[str]], Iterator[tuple[str, bytes]]]
"""What the backups have of these files, the newest first. Discard a name to hear no more of it."""
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700

logger = logging.getLogger(__name__)

# Many threads, so that one table's slow fsync delays no other. They start only when needed.
_DISK = ThreadPoolExecutor(32, "disk")


class FolderError(Exception):
    """The data folder cannot be used. The message is for the host."""


async def in_thread(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_DISK, work)


async def write_in_thread(write: Callable[[], T]) -> T:
    try:
        return await in_thread(write)
    except OSError as error:
        logger.error("Could not write to the data folder: %s", error.strerror)
        raise Refusal(Why.NOT_SAVED) from error


def replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    temporary = path.with_name(f".{path.name}.new")
    try:
        with open(temporary, "wb", opener=private_opener) as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(path.parent)


def append_to(path: Path, length: int, data: bytes) -> None:
    """After the `length` bytes that are known to be good. With none, it makes the file."""
    if not length:
        try:
            replace_file(path, [data])
        except OSError:
            path.unlink(missing_ok=True)
            raise
        return
    with io.FileIO(path, "r+b", opener=private_opener) as file:
        end = file.seek(0, os.SEEK_END)
        if end < length:
            raise FileNotFoundError(errno.ENOENT, "the end of a log is missing")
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


def read_file(path: Path) -> bytes:
    """Nothing, if it is missing or the disk cannot read it. Checksums treat the two alike."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


def remove_file(path: Path) -> None:
    """For good: until its folder is synced, a power cut could bring it back."""
    with contextlib.suppress(FileNotFoundError):
        path.unlink()
        sync_folder(path.parent)


def private_opener(path: str, flags: int) -> int:
    return os.open(path, flags, PRIVATE_FILE)


def sync_folder(folder: Path) -> None:
    """A new or renamed file is not safe until its folder is. Windows has no such call."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def keep_damaged(folder: Path, name: str, data: bytes) -> None:
    """What a file held before it is mended, over nothing that was kept earlier."""
    kept = folder / DAMAGED / Path(name).name
    kept.parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    names = (kept.with_name(f"{kept.name}.{copy}") if copy else kept for copy in count())
    replace_file(next(path for path in names if not path.exists()), [data])
    logger.warning("%s was damaged or lost. What it held is kept in %s/", shown(name), DAMAGED)


def shown(name: str) -> str:
    """For a report. The whole of a log's name would open its table."""
    folder, slash, file = name.rpartition("/")
    short = f"{file[:6]}*{file[ID_LENGTH:]}" if is_id(file[:ID_LENGTH]) else file
    return (folder + slash + short).encode(errors="replace").decode()
