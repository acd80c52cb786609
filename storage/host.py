"""The data folder as the host's page sees it, and host.json, which says whose page that is."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from functools import partial

from core.basics.person import Person
from core.refusal import Refusal, Why
from core.store import Condition, Host, seat_subject
from storage.backup.create import Backup
from storage.backup.daily import DailyBackups
from storage.check import kept_aside
from storage.circles import names_of
from storage.contents import DAMAGED, LINKS, LOG
from storage.faults import FaultLog
from storage.files import FolderError, in_thread, shown, write_in_thread
from storage.folder import DataFolder
from storage.matches.log import name_of
from storage.notes import drop_notes

logger = logging.getLogger(__name__)


class FolderEraser:
    def __init__(self, data: DataFolder) -> None:
        self._data = data

    async def erase_match(self, match_id: str) -> None:
        await write_in_thread(partial(self._erase_match, match_id))

    async def erase_person(self, remains: Person) -> None:
        await self._data.people.erase(remains)

    def _erase_match(self, match_id: str) -> None:
        folder, links = self._data.path, seat_subject(match_id, 0).removesuffix("0")
        drop_notes(folder, about=match_id)
        for pattern in (f"{DAMAGED}/{match_id}{LOG}*", f"{LINKS}/{links}*"):
            for path in folder.glob(pattern):
                path.unlink(missing_ok=True)


class HostFiles(FolderEraser):
    def __init__(self, data: DataFolder, backups: DailyBackups, faults: FaultLog) -> None:
        super().__init__(data)
        self._path, self._backups, self._faults = data.path, backups, faults

    def hosts(self) -> list[Host]:
        database = self._data.host.read()
        return [] if database is None else [Host(**each) for each in database.table("host")]

    async def appoint(self, hosts: Sequence[Host]) -> None:
        await write_in_thread(partial(self._data.host.save, {"host": map(Host._asdict, hosts)}))

    async def condition(self) -> Condition:
        logs = map(name_of, self._data.index.damaged)
        circles = (names_of(key)[0] for key in self._data.circles.damaged)
        return await in_thread(partial(self._condition, sorted(map(shown, [*logs, *circles]))))

    async def matches_starting(self, code: str) -> list[str]:
        return [key for key in self._data.logs.ends if key.startswith(code)]

    async def download(self) -> Iterator[bytes]:
        try:
            return self._pieces(await in_thread(partial(Backup, self._path)))
        except FolderError as error:
            logger.error("%s", error)
            raise Refusal(Why.NOT_SAVED) from error

    def _pieces(self, backup: Backup) -> Iterator[bytes]:
        """Straight to the browser, since the card may have no room for a copy."""
        yield from backup.pieces()
        backup.note(None)

    def _condition(self, damaged: list[str]) -> Condition:
        disk = shutil.disk_usage(self._path)
        return Condition(
            disk.free,
            disk.total,
            self._backups.state(),
            damaged,
            kept_aside(self._path),
            self._faults.latest[::-1],
        )
