"""A live match. Every change to it goes through `Table.do`."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol

from core import limits
from core.live.croupier import Croupier
from core.live.services import Services
from core.live.viewers import Viewer, refresh_all
from core.matches.entries import Entry
from core.matches.log import enter_all, stamp
from core.matches.match import Chair, Match, Status
from core.matches.playing import consequence
from core.matches.rematches import new_evening
from core.matches.summary import summarise
from core.matches.view import MatchView, public_view, view_of
from core.refusal import Refusal, Why, require
from core.store import Log

P = ParamSpec("P")
FurtherWrite = Callable[[], Awaitable[object]]
"""Another write, which stands or falls with the opening of a table."""

_BOUNDED = ("event", "cancel", "decline", "read")
"""These have limits of their own, and a full log must not stop a match from ending."""


class Reaction(NamedTuple):
    kind: int
    at: float


class Watcher(Viewer, Protocol):
    """A screen at the table."""

    def turn_away(self) -> None:
        """The match has been deleted."""


class Table:
    def __init__(self, services: Services, match: Match, log: Log) -> None:
        self.services = services
        self.match = services.people.at_table(match)
        self._logged = match
        self.croupier = Croupier(self)
        self.admitting = asyncio.Lock()
        """Held while a private link is checked and spent, so that it works only once."""
        self.reactions: dict[int, Reaction] = {}
        """The latest of each chair. No log keeps them."""
        self.drawings: dict[str, Any] = {}
        """What all who watch in one language are shown, until anything changes."""
        self._log = log
        self._lock = asyncio.Lock()
        self._watchers: list[Watcher] = []
        self._deleted = False
        self._public: tuple[Match, MatchView] | None = None

    async def do(
        self,
        decide: Callable[Concatenate[Match, P], Sequence[Entry]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Decide, apply, write to disk, swap the match in, tell the watchers. Raises `Refusal`."""

        async def action() -> None:
            async with self._lock:
                require(not self._deleted, Why.NO_SUCH_TABLE)
                if entries := decide(self.match, *args, **kwargs):
                    self._show(await self._write(entries))

        await self.services.run_to_end(action())

    async def begin(
        self, entries: Sequence[Entry], further_write: FurtherWrite | None = None
    ) -> None:
        """The first commit. Unless `provided` then succeeds, nobody ever hears of this table.

        The log comes first since it alone can be taken back, even on a full disk.
        """
        match = await self._write(entries)
        try:
            if further_write:
                await further_write()
        except Exception:
            with suppress(Refusal):
                await self.services.logs.take_back(match.id)
            raise
        self._show(match)

    async def end_with(self, deletion: Callable[[], Awaitable[None]]) -> None:
        """No move comes during it, nor after it unless it is refused."""
        async with self._lock:
            await deletion()
            self._deleted = True
        self.croupier.stop()
        for watcher in tuple(self._watchers):
            watcher.turn_away()

    def reseat(self) -> None:
        """Someone's devices have changed."""
        self.match = self.services.people.at_table(self._logged)
        self.tell()

    def require_room_for(self, browser: str) -> None:
        """Each move is drawn for every page. Spectators count together, and players each alone."""
        seated = {each for chair in self.match.chairs for each in chair.browsers}
        here = [watcher.browser for watcher in self._watchers if watcher.connected]
        pages = here.count(browser) if browser in seated else sum(b not in seated for b in here)
        require(pages < limits.PAGES_A_TABLE, Why.TOO_MANY_WATCHING)

    def view(self, browser: str) -> MatchView:
        if self._public is None or self._public[0] is not self.match:
            self._public = self.match, public_view(self.match)
        return view_of(self.match, browser, self._public[1])

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.remove(watcher)

    def tell(self) -> None:
        """Something has changed: the match, or who is here."""
        self.drawings.clear()
        if not self._deleted:
            self.croupier.review()
            refresh_all(tuple(self._watchers))

    def react(self, chair_id: int, kind: int) -> None:
        self.reactions[chair_id] = Reaction(kind, time.monotonic())
        self.tell()

    def refresh(self, chair: Chair) -> None:
        """Something has changed that only this chair's screens show."""
        refresh_all([watcher for watcher in self._watchers if watcher.browser in chair.browsers])

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    def is_connected(self, browser: str) -> bool:
        return any(watcher.browser == browser and watcher.connected for watcher in self._watchers)

    def is_present(self, chair: Chair) -> bool:
        return any(map(self.is_connected, chair.browsers))

    async def _write(self, decided: Sequence[Entry]) -> Match:
        has_room = self.match.lines < limits.LOG_LINES or decided[0]["do"] in _BOUNDED
        require(has_room, Why.MATCH_TOO_LONG)
        entries, match = list(decided), enter_all(self._logged, decided)
        while entry := consequence(match, self.services.rng):
            entries.append(entry)
            match = enter_all(match, [entry])
        started = self._logged.state is None and match.state is not None
        if started and match.follows and self.services.breaks.is_long(match.follows["after"]):
            entries.append(new_evening(match.id, match.follows["after"]))
            match = enter_all(match, entries[-1:])
        now = self._logged.opened if entries[0]["do"] == "open" else int(time.time())
        await self._log.append({"at": now, "entries": entries})
        return stamp(match, now, entries)

    def _show(self, match: Match) -> None:
        before, self._logged, self.match = self.match, match, self.services.people.at_table(match)
        if match.status is Status.OVER and before.status is not Status.OVER:
            self.services.breaks.begin(match.id)
        self.services.index.note(summarise(match))
        self.services.listeners.tell(before, self.match)
        self.tell()
