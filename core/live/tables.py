"""The tables in memory: finding each again, and clearing away those that nobody plays."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from core import limits
from core.basics.person import Person
from core.live.services import Services
from core.live.table import Table
from core.matches.match import Match
from core.refusal import Why, require
from core.store import Log, seat_subject

DAY = 24 * 60 * 60


class Tables:
    def __init__(self, services: Services) -> None:
        self.services = services
        # Weak, so that a match which nobody is using can leave memory, and none is there twice.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._last_used: dict[str, float] = {}
        services.people.watchers.append(self._reseat)

    async def table(self, match_id: str) -> Table:
        async with self._lock(match_id):
            require(self.services.index.get(match_id), Why.NO_SUCH_TABLE)
            table = self._tables.get(match_id)
            if table is None:
                table = self._set(*await self.services.logs.open(match_id))
                table.croupier.review()  # a stop may have cut a computer's turn short
            if table.match.state is None:
                self._last_used[match_id] = time.monotonic()
            return table

    def in_memory(self) -> list[Table]:
        return list(self._tables.values())

    async def withdraw(self, match_id: str, deletion: Callable[[], Awaitable[None]]) -> None:
        """Nobody opens the match or moves in it while it is deleted."""
        async with self._lock(match_id):
            table = self._tables.get(match_id)
            await (table.end_with(deletion) if table else deletion())
            self._tables.pop(match_id, None)

    def present_at(self, match_id: str) -> set[str]:
        """The browsers of its players who are at the table."""
        table = self._tables.get(match_id)
        seated = (b for chair in table.match.chairs for b in chair.browsers) if table else ()
        return {browser for browser in seated if table and table.is_connected(browser)}

    async def clear_unstarted(self) -> None:
        """Ages count only while the server runs, so no wrong clock deletes a table."""
        now, unplayed = time.monotonic(), self.services.index.unplayed()
        self._last_used = {s["id"]: self._last_used.get(s["id"], now) for s in unplayed}
        for match_id in list(self._last_used):
            async with self._lock(match_id):
                table = self._tables.get(match_id)
                in_use = table and (table.is_watched or table.match.state is not None)
                if now - self._last_used[match_id] > limits.UNSTARTED_DAYS * DAY and not in_use:
                    await self._clear(match_id)

    async def close(self) -> None:
        self._stop_croupiers()
        await self.services.close()
        self._stop_croupiers()  # the last moves may have given them new turns

    async def _clear(self, match_id: str) -> None:
        if summary := self.services.index.get(match_id):
            for seat in summary["seats"]:
                await self.services.links.void(seat_subject(match_id, seat["chair"]))
            await self.services.logs.delete(match_id)
            self.services.index.remove(match_id)
            self.services.inbox.hear_of_removal(self.services.people.in_summary(summary))

    def _reseat(self, before: Person | None, after: Person) -> None:
        ids = set(after.ids)
        for table in self.in_memory():
            if any(ids.intersection((c.player, *c.logged)) for c in table.match.chairs):
                table.reseat()

    def _stop_croupiers(self) -> None:
        for table in self.in_memory():
            table.croupier.stop()

    def _set(self, match: Match, log: Log) -> Table:
        table = self._tables[match.id] = Table(self.services, match, log)
        return table

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())
