"""Opening tables, finding them again, and clearing away those that never started."""

import asyncio
import hmac
import time
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

from core import limits
from core.game import AnyGame, Level
from core.live.services import Services
from core.live.table import Table
from core.matches import seating
from core.matches.log import Entry, enter_all, open_match, opening_entry
from core.matches.match import OPENER, Match, Status, Terms
from core.matches.seating import Guest
from core.matches.summary import Summary, is_put_away, waits_for
from core.refusal import Why, require
from core.store import Log
from core.text import tidy
from core.throttle import Throttle
from core.tokens import new_id
from core.visitor import Visitor

DAY = 24 * 60 * 60


class Lobby:
    def __init__(self, services: Services, password: str | None = None) -> None:
        self.services = services
        self._password = password and tidy(password).encode()
        self._knows_password: set[str] = set()
        # Weak, so that a match which nobody is using can leave memory, and none is there twice.
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._new_tables = Throttle(limits.NEW_TABLES)
        self._wrong_passwords = Throttle(limits.WRONG_KEYS_AN_ADDRESS)
        self._clock_offset = time.time() - time.monotonic()
        self._last_used: dict[str, float] = {}

    async def table(self, match_id: str) -> Table:
        async with self._lock(match_id):
            require(self.services.register.get(match_id), Why.NO_SUCH_TABLE)
            table = self._tables.get(match_id)
            if table is None:
                table = self._set(*await self.services.logs.open(match_id))
            if table.match.state is None:
                self._last_used[match_id] = time.monotonic()
            return table

    def needs_password(self, browser: str) -> bool:
        return bool(self._password) and browser not in self._knows_password

    def give_password(self, visitor: Visitor, password: str) -> None:
        if self._password and self.needs_password(visitor.browser):
            require(self._wrong_passwords.take(visitor.address), Why.TOO_MANY_TRIES)
            require(
                hmac.compare_digest(tidy(password).encode(), self._password), Why.WRONG_PASSWORD
            )
            self._wrong_passwords.give_back(visitor.address)
            self._knows_password.add(visitor.browser)

    async def open(
        self,
        visitor: Visitor,
        game: AnyGame,
        terms: Terms,
        opener: Guest,
        computer: Level | None = None,
    ) -> Table:
        require(not self.needs_password(visitor.browser), Why.WRONG_PASSWORD)

        def seat(match: Match) -> list[Entry]:
            entries = seating.sit(match, opener, match.revision)
            if computer:
                seated = enter_all(match, entries)
                entries += seating.fill_with_computers(
                    seated, opener.browser, computer, match.terms
                )
            return entries

        return await self._create(visitor, game, seating.check_terms(game, terms), seat)

    async def call_off(self, visitor: Visitor, table: Table) -> Table:
        """End a match that the wrong person sat down at, and give its opener a new link."""
        self._require_room(visitor)
        await table.do(seating.cancel, visitor.browser)
        match = table.match
        opener = seating.carry_over(match.chair(OPENER))
        return await self._create(visitor, match.game, match.terms, lambda _: opener)

    async def rematch(self, visitor: Visitor, table: Table) -> Table:
        """However many ask, and however often, they all get the one new table."""
        require(table.match.seats_of(visitor.browser), Why.NOT_ALLOWED)
        require(table.match.status is Status.OVER, Why.NOT_ALLOWED)
        async with self._lock(f"rematch of {table.match.id}"):
            old = table.match
            known = self.services.register.get(old.rematch) if old.rematch else None
            if known and known["status"] != Status.CANCELLED:
                new = await self.table(known["id"])
            else:
                # Restating the terms leaves everyone seated, but yet to accept.
                entries = [entry for chair in old.chairs for entry in seating.carry_over(chair)]
                entries.append(seating.terms_entry(old.terms))
                new = await self._create(visitor, old.game, old.terms, lambda _: entries)
                await table.do(lambda _: [{"do": "rematch", "id": new.match.id}])
        if new.match.terms == old.terms and new.match.seats_of(visitor.browser):
            await new.do(seating.agree, visitor.browser, new.match.revision)
        return new

    def matches_of(self, browser: str) -> list[Summary]:
        """The unfinished ones: those that wait for this browser first, and then the latest."""
        held = self.services.register.unfinished_of(browser)
        shown = [summary for summary in held if not is_put_away(summary, browser)]
        return sorted(shown, key=lambda s: (not waits_for(s, browser), -s["updated"]))

    def listed(self) -> list[Summary]:
        tables = self.services.register.unplayed()
        return [
            table for table in tables if table["listed"] and len(table["seats"]) < table["players"]
        ]

    async def clear_unstarted(self) -> None:
        """Ages go by the clock as it was at start-up, so that a jump of it expires nothing."""
        cutoff = time.monotonic() - limits.UNSTARTED_DAYS * DAY
        unplayed = self.services.register.unplayed()
        last_used = {s["id"]: s["updated"] - self._clock_offset for s in unplayed}
        self._last_used = {key: at for key, at in self._last_used.items() if key in last_used}
        for match_id, at in last_used.items():
            async with self._lock(match_id):
                table = self._tables.get(match_id)
                if self._last_used.get(match_id, at) < cutoff and not (table and table.is_watched):
                    await self.services.logs.delete(match_id)
                    self.services.register.remove(match_id)

    async def close(self) -> None:
        for table in list(self._tables.values()):
            table.croupier.stop()
        await self.services.close()

    async def _create(
        self,
        visitor: Visitor,
        game: AnyGame,
        terms: Terms,
        seat: Callable[[Match], Sequence[Entry]],
    ) -> Table:
        self._require_room(visitor)
        require(self._new_tables.take(visitor.address), Why.TOO_FAST)
        match_id = new_id()
        opening = opening_entry(match_id, game.name, terms)
        table = self._set(
            open_match(opening, int(time.time())), self.services.logs.create(match_id)
        )
        await table.do(lambda match: [opening, *seat(match)])
        self._last_used[match_id] = time.monotonic()
        return table

    def _require_room(self, visitor: Visitor) -> None:
        opened = sum(_opened_by(s, visitor.browser) for s in self.matches_of(visitor.browser))
        require(opened < limits.TABLES_A_VISITOR, Why.TOO_MANY_TABLES, most=limits.TABLES_A_VISITOR)
        require(self.services.register.count_unfinished() < limits.TABLES_IN_ALL, Why.SERVER_FULL)

    def _set(self, match: Match, log: Log) -> Table:
        table = self._tables[match.id] = Table(self.services, match, log)
        return table

    def _lock(self, name: str) -> asyncio.Lock:
        return self._locks.setdefault(name, asyncio.Lock())


def _opened_by(summary: Summary, browser: str) -> bool:
    return any(seat["chair"] == OPENER and browser in seat["browsers"] for seat in summary["seats"])
