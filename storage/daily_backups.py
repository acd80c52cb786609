"""`--backup-to`: a backup each day on which something has changed. No fault in it stops play."""

import asyncio
import contextlib
import errno
import gzip
import logging
import os
import secrets
import time
import zlib
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from core.store import BackupState, Trouble
from storage.backup import Backup, gently
from storage.files import FolderError, in_thread, replace_file
from storage.generations import worth_keeping
from storage.last_backup import Daily, backup_state, read_note, stamp_of, write_note
from storage.mounts import is_unmounted, mount_of

LOOK_EVERY, AFTER_A_FAILURE = 600, 3600
"""In seconds. A try that fails may have read every log, so the next is not soon."""

logger = logging.getLogger(__name__)


class DailyBackups:
    def __init__(self, data: Path, folder: Path | None) -> None:
        """With no folder they are off. Only for whoever holds the data folder's lock."""
        self._data, self._folder = data, folder
        self._noted = read_note(data, Daily)
        if self._noted.folder != str(folder or ""):
            self._note(Daily(self._noted.series or secrets.token_hex(3), str(folder or "")))
        # An old trouble is told again, since this run's log may be all that the host reads.
        self._told = ""
        self._name = f"sobremesa-%Y-%m-%d-%H%M-{self._noted.series}.tar.gz"

    def state(self) -> BackupState:
        """From memory where it can be, since a full card takes no note."""
        noted = self._noted
        return backup_state(self._data)._replace(
            folder=noted.folder, trouble=noted.trouble, detail=noted.detail
        )

    async def keep_making(self) -> None:
        while self._folder:
            await in_thread(self.make_if_due)
            failed = self._noted.trouble not in (None, Trouble.MISSING)
            await asyncio.sleep(AFTER_A_FAILURE if failed else LOOK_EVERY)

    def make_if_due(self) -> None:
        folder = self._folder
        assert folder is not None
        try:
            if not folder.is_dir() or is_unmounted(folder, self._noted.mount):
                self._warn(Trouble.MISSING, f"{folder} is missing, or its disk is not mounted.")
                return
            if self._is_due(folder):
                self._make(folder)
        except OSError as error:
            trouble = (
                Trouble.FULL if error.errno in (errno.ENOSPC, errno.EDQUOT) else Trouble.FAILED
            )
            self._warn(trouble, f"Cannot write to {folder}: {error.strerror}.")
        except FolderError as error:
            self._warn(Trouble.FAILED, str(error))
        except Exception:  # or there would be no more of them, and no warning
            logger.exception("A backup failed")
            self._warn(Trouble.FAILED, "Something went wrong on the server.")
        else:
            self._told = ""
            self._note(replace(self._noted, trouble=None, detail=""))

    def _is_due(self, folder: Path) -> bool:
        """By what the folder has, so that a new stick gets one at once."""
        made, now = self._archives(folder), _now()
        # Not one from the future: a Pi has no clock of its own, and may have had a wrong one.
        if any(timedelta(0) <= now - when < timedelta(days=1) for when in made):
            return False
        return not made or stamp_of(self._data) != self._noted.stamp

    def _make(self, folder: Path) -> None:
        for stump in folder.glob(f".sobremesa-*-{self._noted.series}.tar.gz.new"):
            stump.unlink()  # a stop cut it short
        backup, now = Backup(self._data), _now()
        file = folder / now.strftime(self._name)
        replace_file(file, gently(backup.pieces()))
        _read_back(file)
        backup.note(file)
        self._note(replace(self._noted, mount=str(mount_of(folder)), stamp=backup.stamp))
        made = self._archives(folder)
        for when in made.keys() - worth_keeping(made) - {now}:
            made[when].unlink()
        matches = f"{backup.matches} match{'' if backup.matches == 1 else 'es'}"
        logger.info("Backed up %s to %s", matches, file)
        for name in backup.damaged:
            logger.error("%s is damaged. It is in the backup as it is, under damaged/.", name)

    def _archives(self, folder: Path) -> dict[datetime, Path]:
        """Only those that this data folder made."""
        found = {}
        for path in folder.iterdir():
            with contextlib.suppress(ValueError):
                found[datetime.strptime(path.name, self._name)] = path
        return found

    def _warn(self, trouble: Trouble, detail: str) -> None:
        if detail != self._told:
            logger.error("No daily backup: %s", detail)
        self._told = detail
        self._note(replace(self._noted, trouble=trouble, detail=detail))

    def _note(self, daily: Daily) -> None:
        if daily != self._noted:
            self._noted = daily
            write_note(self._data, daily)


def _now() -> datetime:
    return datetime.fromtimestamp(time.time()).replace(second=0, microsecond=0)


def _read_back(file: Path) -> None:
    """A worn stick can take a file and give back another. Older backups go only after this."""
    try:
        with file.open("rb") as written, gzip.open(written) as unzipped:
            if hasattr(os, "posix_fadvise"):  # or it would come from memory
                os.posix_fadvise(written.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            while unzipped.read(1 << 18):
                pass  # gzip checks its sum at the end
    except (OSError, EOFError, zlib.error) as error:
        file.unlink(missing_ok=True)
        raise FolderError(f"{file.parent} did not keep what was written to it.") from error
