"""The backups that the server makes by itself: beside the data, and where `--backup-to` says.

One is due when the data has changed: once in each run, and then after each day of running.
No date decides anything, and no fault here stops play.
"""

import asyncio
import errno
import logging
import math
import os
import secrets
import shutil
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.store import LITTLE_ROOM, BackupState, Trouble
from storage.backup.archives import Archive, archive_name, archives_in, reads_back
from storage.backup.create import Backup, gently, stamp_of
from storage.backup.mounts import is_unmounted, mount_of
from storage.contents import BACKUPS, DAILY_BACKUPS, LAST_BACKUP, MATCHES
from storage.files import PRIVATE_FOLDER, FolderError, in_thread, replace_file
from storage.notes import read_note, write_note

Chore = Callable[[], Awaitable[None]]
LOOK_EVERY, AFTER_A_FAILURE, DAY = 600, 3600, 24 * 3600
BESIDE_THE_DATA, ELSEWHERE = {1: 3, 7: 2, 28: 2}, {1: 7, 7: 4, 28: 12}
"""Of every backup, of every seventh and of every 28th: how many are kept."""

logger = logging.getLogger(__name__)


def backup_state(folder: Path) -> BackupState:
    last, daily = read_note(folder, LAST_BACKUP), read_note(folder, DAILY_BACKUPS)
    trouble, where, detail = daily.get("trouble") or (None, "", "")
    made, file, elsewhere = last.get("made"), last.get("file", ""), daily.get("folder", "")
    return BackupState(made, file, elsewhere, trouble and Trouble(trouble), where, detail)


def worth_keeping(numbers: Iterable[int], plan: dict[int, int]) -> set[int]:
    in_order, kept = sorted(numbers), set[int]()
    for every, count in plan.items():
        kept.update([n for n in in_order if not n % every and n not in kept][-count:])
    return kept


@dataclass
class _Place:
    path: Path
    is_beside_the_data: bool
    due_at: float = -math.inf
    trouble: tuple[Trouble, str, str] | None = None


class DailyBackups:
    """Only for whoever holds the data folder's lock."""

    def __init__(self, data: Path, elsewhere: Path | None) -> None:
        self._data, self._elsewhere = data, str(elsewhere or "")
        self._places = [_Place(data / BACKUPS, is_beside_the_data=True)]
        if elsewhere:
            self._places.append(_Place(elsewhere, is_beside_the_data=False))
        noted = read_note(data, DAILY_BACKUPS)
        self._series: str = noted.get("series") or secrets.token_hex(3)
        self._mount: str = noted["mount"] if noted.get("folder") == self._elsewhere else ""
        """The mount point that the other place was under at its last backup."""
        self._read_through_at = -math.inf
        self._note()

    def state(self) -> BackupState:
        """From memory where it can be, since a full card takes no note."""
        trouble, where, detail = self._trouble or (None, "", "")
        return backup_state(self._data)._replace(
            folder=self._elsewhere, trouble=trouble, troubled_folder=where, detail=detail
        )

    async def keep_making(self, read_through: Chore, then: Chore) -> None:
        while True:
            await self.look(read_through)
            await then()
            await asyncio.sleep(LOOK_EVERY)

    async def look(self, read_through: Chore) -> None:
        """The data is read through first, so that a backup gets it mended."""
        if time.monotonic() >= self._read_through_at:
            self._read_through_at = time.monotonic() + DAY
            await read_through()
            await in_thread(self._drop_damaged)
        for place in self._places:
            await in_thread(partial(self._make_if_due, place))

    @property
    def _trouble(self) -> tuple[Trouble, str, str] | None:
        return next((place.trouble for place in self._places if place.trouble), None)

    def _drop_damaged(self) -> None:
        """The newest in each place, which is then due again."""
        for place in self._places:
            with suppress(OSError):
                for newest in self._archives(place)[:1]:
                    if not reads_back(newest.path):
                        logger.error("The backup %s is damaged, so another is made", newest.path)
                        newest.path.unlink()
                        place.due_at = -math.inf

    def _make_if_due(self, place: _Place) -> None:
        try:
            if not (place.is_beside_the_data or self._is_there(place.path)):
                detail = f"{place.path} is missing, or its disk is not mounted."
                self._warn(place, Trouble.MISSING, detail)
                return
            if place.trouble and place.trouble[0] is Trouble.MISSING:
                place.trouble, place.due_at = None, -math.inf  # it may be another stick
            if time.monotonic() >= place.due_at:
                self._make_if_changed(place)
                place.trouble = None
            self._note()
        except OSError as error:
            is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
            trouble = Trouble.FULL if is_full else Trouble.FAILED
            self._warn(place, trouble, f"Cannot write to {place.path}: {error.strerror}.")
        except FolderError as error:
            self._warn(place, Trouble.FAILED, str(error))
        except Exception:  # or there would be no more of them, and no warning
            logger.exception("A backup failed")
            self._warn(place, Trouble.FAILED, "Something went wrong on the server.")

    def _is_there(self, elsewhere: Path) -> bool:
        # Not Path.is_dir, which raises where a stick that mounts itself has been pulled out.
        return os.path.isdir(elsewhere) and not is_unmounted(elsewhere, self._mount)  # noqa: PTH112

    def _make_if_changed(self, place: _Place) -> None:
        # From before anything is read, so that a move made meanwhile counts as a change.
        stamp, made = stamp_of(self._data), self._archives(place)
        if not any((self._data / MATCHES).iterdir()) or (made and made[0].stamp == stamp):
            return
        if place.is_beside_the_data:
            self._make_room(place)
        for stump in place.path.glob(f".sobremesa-*-{self._series}-*.tar.gz.new"):
            stump.unlink()  # a stop cut it short
        backup = Backup(self._data)
        file = place.path / archive_name(self._series, made[0].number + 1 if made else 1, stamp)
        replace_file(file, gently(backup.pieces()))
        if not reads_back(file):
            file.unlink()
            raise FolderError(f"{place.path} did not keep what was written to it.")
        backup.note(file)
        place.due_at = time.monotonic() + DAY
        if not place.is_beside_the_data:
            self._mount = str(mount_of(place.path))
        self._thin_out(place)
        matches = f"{backup.matches} match{'' if backup.matches == 1 else 'es'}"
        logger.info("Backed up %s to %s", matches, file)

    def _make_room(self, place: _Place) -> None:
        """Backups never take the room that play needs. The oldest go first, but never the last."""
        place.path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        made = self._archives(place)
        needed = LITTLE_ROOM + (made[0].path.stat().st_size if made else 0)
        while shutil.disk_usage(place.path).free < needed:
            if len(made) < 2:
                raise OSError(errno.ENOSPC, "too little room is left")
            made.pop().path.unlink()

    def _thin_out(self, place: _Place) -> None:
        made = self._archives(place)
        plan = BESIDE_THE_DATA if place.is_beside_the_data else ELSEWHERE
        kept = worth_keeping((archive.number for archive in made), plan)
        for archive in made:
            if archive.number not in kept:
                archive.path.unlink()

    def _archives(self, place: _Place) -> list[Archive]:
        return archives_in(place.path, None if place.is_beside_the_data else self._series)

    def _warn(self, place: _Place, trouble: Trouble, detail: str) -> None:
        if place.trouble != (now := (trouble, str(place.path), detail)):
            logger.error("No daily backup: %s", detail)
        place.trouble, place.due_at = now, time.monotonic() + AFTER_A_FAILURE
        self._note()

    def _note(self) -> None:
        note = {"series": self._series, "folder": self._elsewhere, "mount": self._mount}
        write_note(self._data, DAILY_BACKUPS, {**note, "trouble": self._trouble})
