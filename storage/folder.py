"""The data folder as a whole: opening it, checking all of it, and closing it."""

import asyncio
import contextlib
import errno
import logging
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from core.live.notes import Notes
from core.live.services import Services
from core.matches.log import FORMAT
from core.people.people import People
from core.refusal import Refusal
from storage.backup import replace
from storage.backup.archives import copies_in_backups
from storage.circles import CircleFiles
from storage.contents import CONTENTS, HOST, LOCK, MARKER, WORDS
from storage.database import SparedFile
from storage.files import (
    PRIVATE_FILE,
    PRIVATE_FOLDER,
    FolderError,
    read_file,
    replace_file,
    write_in_thread,
)
from storage.format import RESTORED, check_ours, format_of, marker, refuse_newer
from storage.links import LinkFiles
from storage.lock import FolderInUse, id_of
from storage.matches.index import StoredIndex
from storage.matches.log import LogFiles
from storage.owner import refuse_anothers
from storage.people import PeopleFile
from storage.push import PushFile
from storage.upgrade import upgrade
from storage.words.lists import WordLists

logger = logging.getLogger(__name__)


class DataFolder:
    """Holds the lock until it is closed, so there is never a second writer."""

    def __init__(self, path: Path) -> None:
        """Raises `FolderError`."""
        self.path = path
        self._lock = FileLock(path / LOCK, timeout=0, mode=PRIVATE_FILE, thread_local=False)
        try:
            check_ours(path)
            refuse_anothers(path)
            refuse_newer(path)
            self._prepare()
            self._open()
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
            people=People(self.people, self.index),
            links=self.links,
            library=self.word_lists,
            pace=pace,
            notes=notes or Notes(),
        )

    async def read_through(self) -> None:
        """Checks every file, so that rot is found while a backup still has the cure."""
        with contextlib.suppress(Refusal):  # the log has why the disk refused
            await write_in_thread(self.require_held)
            await write_in_thread(self._mend_small_files)
            await asyncio.to_thread(self.circles.read_through)
            await self.index.read_through()

    def is_held(self) -> bool:
        return id_of(self.path) == self.id

    def require_held(self) -> None:
        """Raises `OSError`. What we remember is not true of a folder put in its place."""
        if not self.is_held():
            raise OSError(errno.ESTALE, "the folder was deleted or replaced; restart Sobremesa")

    def close(self) -> None:
        try:
            self.require_held()
            self.index.save()
        except OSError as error:
            logger.error("The index will be mended at the next start: %s", error.strerror)
        finally:
            self._lock.release()

    def _prepare(self) -> None:
        self.path.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        self._lock.acquire()
        self.id = id_of(self.path)
        self.path.chmod(PRIVATE_FOLDER)
        if (self.path / RESTORED).exists():
            replace.finish(self.path)
            logger.info("Finished a restore or an upgrade that was cut short")
            refuse_newer(self.path)
        if format_of(self.path) < FORMAT:
            upgrade(self.path)
        for item in CONTENTS:
            if item.made_at_start:
                (self.path / item.name).mkdir(mode=PRIVATE_FOLDER, exist_ok=True)

    def _open(self) -> None:
        path, copies = self.path, partial(copies_in_backups, self.path)
        self.logs = LogFiles(path, copies, self.require_held)
        self.index = StoredIndex(path, self.logs)
        self.circles = CircleFiles(path, self.index, copies, self.require_held)
        self.people = PeopleFile(path, copies, self.index.all)
        self.links, self.push, self.host = LinkFiles(path), PushFile(path), SparedFile(path, HOST)
        self.word_lists = WordLists(path / WORDS)
        with contextlib.suppress(OSError):  # on a full disk, people can still look
            self._mend_small_files()

    def _mend_small_files(self) -> None:
        if read_file(self.path / MARKER) != marker():
            replace_file(self.path / MARKER, [marker()])
        for file in (self.people, self.push.file, self.host):
            file.mend()
        self.links.clear_damaged()
