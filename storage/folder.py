"""The data folder as a whole: its format, its lock, and all that is in it."""

import json
import logging
from pathlib import Path

from filelock import FileLock, Timeout

from core.log import FORMAT
from storage.files import PRIVATE_FILE, PRIVATE_FOLDER, FolderError, replace_file
from storage.logs import LogFiles
from storage.register import MatchRegister
from storage.roster import PlayerRoster
from storage.tickets import TicketFiles
from storage.word_lists import WordLists

MARKER, LOCK, WORDS = "format.json", "lock", "words"

logger = logging.getLogger(__name__)


class FolderInUse(FolderError):
    pass


def check_format(path: Path) -> None:
    try:
        newer = json.loads((path / MARKER).read_bytes())["format"] > FORMAT
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return  # each log states its own format too
    if newer:
        raise FolderError(f"{path} was written by a newer Sobremesa. Upgrade to open it.")


class DataFolder:
    """Holds the lock until it is closed, so there is never a second writer."""

    def __init__(self, path: Path) -> None:
        """Raises `FolderError`."""
        self.path = path
        self.logs = LogFiles(path)
        self.tickets = TicketFiles(path)
        self.word_lists = WordLists(path / WORDS)
        self._lock = FileLock(path / LOCK, timeout=0, mode=PRIVATE_FILE, thread_local=False)
        try:
            check_format(path)
            self._prepare()
            self.roster = PlayerRoster(path, self.logs)
            self.register = MatchRegister(path, self.logs)
        except Timeout as error:
            raise FolderInUse(f"Sobremesa is already running on {path}.") from error
        except OSError as error:
            self._lock.release()
            raise FolderError(f"Cannot write to {path}: {error.strerror}.") from error
        except FolderError:
            self._lock.release()
            raise

    def close(self) -> None:
        try:
            self.register.save()
        except OSError as error:
            logger.error("The register will be mended at the next start: %s", error.strerror)
        finally:
            self._lock.release()

    def _prepare(self) -> None:
        self.path.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        self._lock.acquire()
        self.path.chmod(PRIVATE_FOLDER)
        for folder in (self.logs.live, self.logs.done):
            folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        if not (self.path / MARKER).exists():
            replace_file(self.path / MARKER, [json.dumps({"format": FORMAT}).encode()])
