"""The data folder's lock alone, for work that must not read or mend what is in the folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.basics.tokens import fingerprint
from storage.contents import LOCK
from storage.files import PRIVATE_FILE, FolderError


class FolderInUse(FolderError):
    pass


def id_of(folder: Path) -> str:
    """It tells a folder from a copy, or from another at its path. Empty if it has no lock."""
    try:
        lock = (folder / LOCK).stat()
    except FileNotFoundError:
        return ""
    return fingerprint(f"{lock.st_dev} {lock.st_ino}")


@contextmanager
def while_stopped(folder: Path) -> Iterator[None]:
    try:
        with FileLock(folder / LOCK, timeout=0, mode=PRIVATE_FILE):
            yield
    except Timeout as error:
        raise FolderInUse(f"Sobremesa is running on {folder}. Stop it first.") from error


def is_running(folder: Path) -> bool:
    """It leaves nothing in a folder where no server has been."""
    try:
        if (folder / LOCK).exists():
            with while_stopped(folder):
                pass
    except FolderInUse:
        return True
    except OSError:
        pass  # whoever opens the folder next is told why
    return False
