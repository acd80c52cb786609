"""Telling the host of a failing backup or a damaged file, once in each run."""

from collections.abc import Iterable

from core.host.access import HostAccess
from core.notices.news import Alert
from core.notices.notices import Notices


class Alerts:
    def __init__(self, access: HostAccess, notices: Notices | None, mended: Iterable[str]) -> None:
        """`mended` are the files that earlier runs mended."""
        self._access, self._notices = access, notices
        self._told_of_files, self._told_of_backups = set(mended), False

    async def look(self) -> None:
        if not self._notices:
            return
        if not (hosts := list(filter(self._notices.subscribers.get, self._access.browsers()))):
            return
        condition = await self._access.tools(hosts[0]).condition()
        if files := {*condition.damaged, *condition.mended} - self._told_of_files:
            self._notices.post_to(hosts, Alert("damage"))
        if condition.backup.trouble and not self._told_of_backups:
            self._notices.post_to(hosts, Alert("backup"))
        self._told_of_files |= files
        self._told_of_backups = bool(condition.backup.trouble)
