"""Writing files so that a power cut leaves the old contents or the new, never a mixture."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import TypeVar

from core.refusal import Refusal, Why

T = TypeVar("T")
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


def keep_aside(path: Path, folder: Path, problem: object) -> None:
    """Move a damaged file out of the way, over nothing that was kept aside before."""
    folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    names = (folder / (f"{path.name}.{copy}" if copy else path.name) for copy in count())
    kept = path.rename(next(name for name in names if not name.exists()))
    logger.error("%s is damaged (%s) and was kept as %s", path.name, problem, kept)
