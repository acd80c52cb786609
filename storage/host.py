"""The data folder as the host's page sees it, and host.json, which says whose page that is."""

import json
import logging
import re
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from core.refusal import Refusal, Why
from core.store import Condition, Host
from storage.backup import Backup, logs_in
from storage.contents import DAMAGED, HOST
from storage.daily_backups import DailyBackups
from storage.eraser import FolderEraser
from storage.files import FolderError, in_thread, replace_file, write_in_thread
from storage.folder import DataFolder
from storage.last_backup import Last, read_note

_REST_OF_AN_ID = re.compile(r"(?<=^[a-z0-9]{6})[a-z0-9]{14,}")

logger = logging.getLogger(__name__)


def read_host(folder: Path) -> Host | None:
    try:
        noted = json.loads((folder / HOST).read_bytes())
        return Host(noted["person"], noted["browser"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


class HostFiles(FolderEraser):
    def __init__(self, data: DataFolder, backups: DailyBackups) -> None:
        super().__init__(data)
        self._path, self._backups = data.path, backups

    def host(self) -> Host | None:
        return read_host(self._path)

    async def appoint(self, host: Host) -> None:
        data = json.dumps(host._asdict()).encode()
        await write_in_thread(partial(replace_file, self._path / HOST, [data]))

    async def condition(self) -> Condition:
        return await in_thread(self._condition)

    async def matches_starting(self, code: str) -> list[str]:
        return await in_thread(lambda: [k for k in logs_in(self._data.logs) if k.startswith(code)])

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

    def _condition(self) -> Condition:
        disk = shutil.disk_usage(self._path)
        # A backup reads every log, so it finds damage that nobody has yet come upon.
        found = (self._path / name for name in read_note(self._path, Last).damaged)
        paths = {*filter(Path.exists, found), *(self._path / DAMAGED).glob("[!.]*")}
        names = (f"{path.parent.name}/{_REST_OF_AN_ID.sub('*', path.name)}" for path in paths)
        printable = sorted(name.encode(errors="replace").decode() for name in names)
        return Condition(disk.free, disk.total, self._backups.state(), printable)
