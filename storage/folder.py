"""The data folder as a whole: its format, its lock, and all that is in it."""

import errno
import json
import logging
from pathlib import Path

from filelock import FileLock, Timeout

from core.basics.tokens import fingerprint
from core.live.notes import Notes
from core.live.services import Services
from core.matches.log import FORMAT
from core.people.people import People
from storage import roster, swap
from storage.circles import CircleFiles
from storage.contents import CABINET, CONTENTS, LOCK, MARKER, WORDS
from storage.files import PRIVATE_FILE, PRIVATE_FOLDER, FolderError, replace_file
from storage.leftovers import set_leftovers_aside
from storage.logs import LogFiles
from storage.owner import refuse_anothers
from storage.push import PushFiles
from storage.register import StoredIndex
from storage.tickets import TicketFiles
from storage.word_lists import WordLists

_HARMLESS = {WORDS, "lost+found", ".DS_Store"}

logger = logging.getLogger(__name__)


class FolderInUse(FolderError):
    pass


def check_format(path: Path) -> None:
    """For whoever only reads the folder."""
    if swap.is_unfinished(path):
        raise FolderError(f"A restore of {path} was cut short. Start Sobremesa to finish it.")
    _refuse_newer(path)


def require_data(path: Path) -> None:
    check_format(path)
    if not (path / MARKER).exists():
        raise FolderError(f"{path} has no Sobremesa data. Name its folder with --data.")


def _refuse_newer(path: Path) -> None:
    if marked_format(path) > FORMAT:
        raise FolderError(f"{path} was written by a newer Sobremesa. Upgrade to open it.")


def check_ours(path: Path) -> None:
    """A slip such as `--data ~` must not fill someone's folder, and close it to other users."""
    if path.is_file():
        raise FolderError(f"{path} is a file. --data needs a folder.")
    names = {entry.name for entry in path.iterdir()} if path.is_dir() else set()
    ours = any(item.telltale and item.name in names for item in CONTENTS)
    if not ours and names - _HARMLESS:
        raise FolderError(f"{path} holds other files. Give --data a folder of its own.")


def id_of(path: Path) -> str:
    """It tells a folder from a copy, or from another at its path. Empty if it has no lock."""
    try:
        lock = (path / LOCK).stat()
    except FileNotFoundError:
        return ""
    return fingerprint(f"{lock.st_dev} {lock.st_ino}")


def marked_format(path: Path) -> int:
    try:
        return int(json.loads((path / MARKER).read_bytes())["format"])
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return 0  # each log states its own format too


class DataFolder:
    """Holds the lock until it is closed, so there is never a second writer."""

    def __init__(self, path: Path) -> None:
        """Raises `FolderError`."""
        self.path = path
        self.logs = LogFiles(path, self.require_held)
        self.circles = CircleFiles(path, self.require_held)
        self.links = TicketFiles(path)
        self.push = PushFiles(path)
        self.word_lists = WordLists(path / WORDS)
        self._lock = FileLock(path / LOCK, timeout=0, mode=PRIVATE_FILE, thread_local=False)
        try:
            check_ours(path)
            refuse_anothers(path)
            _refuse_newer(path)
            self._prepare()
            self.roster = roster.PlayerRoster(path, self.logs)
            self.index = StoredIndex(path, self.logs)
        except Timeout as error:
            raise FolderInUse(f"Sobremesa is already running on {path}.") from error
        except OSError as error:
            self._lock.release()
            raise FolderError(f"Cannot write to {path}: {error.strerror}.") from error
        except FolderError:
            self._lock.release()
            raise

    def services(self, *, pace: float = 1.0, notes: Notes | None = None) -> Services:
        return Services(
            logs=self.logs,
            circle_logs=self.circles,
            index=self.index,
            people=People(self.roster, self.index),
            links=self.links,
            library=self.word_lists,
            pace=pace,
            notes=notes or Notes(),
        )

    def require_held(self) -> None:
        """Raises `OSError`. What we remember is not true of a folder put in its place."""
        if id_of(self.path) != self.id:
            raise OSError(errno.ESTALE, "the folder was deleted or replaced; restart Sobremesa")

    def close(self) -> None:
        try:
            self.require_held()
            self.roster.clear_absorbed()
            self.index.save()
        except OSError as error:
            logger.error("The register will be mended at the next start: %s", error.strerror)
        finally:
            self._lock.release()

    def _prepare(self) -> None:
        self.path.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        self._lock.acquire()
        self.id = id_of(self.path)
        self.path.chmod(PRIVATE_FOLDER)
        if swap.is_unfinished(self.path):
            swap.finish(self.path)
            logger.info("Finished a restore that was cut short")
            _refuse_newer(self.path)
        if marked_format(self.path) < FORMAT:  # from now on, older versions refuse the folder
            self._raise_format()
        for item in CONTENTS:
            if item.made_at_start:
                (self.path / item.name).mkdir(mode=PRIVATE_FOLDER, exist_ok=True)

    def _raise_format(self) -> None:
        try:
            if earlier := marked_format(self.path):
                set_leftovers_aside(self.path, earlier)
            if (self.path / CABINET).exists():  # format 2's does not say where a rematch leads
                self.logs.unsettle_all_with("rematch")
            replace_file(self.path / MARKER, [json.dumps({"format": FORMAT}).encode()])
        except OSError as error:
            raise FolderError(
                f"Cannot prepare {self.path} for this version: {error.strerror}. "
                "Nothing has changed, and `backup` and `export` still work."
            ) from error
