"""The circles in memory. Every change to one goes through `Circles.do`."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Concatenate, ParamSpec

from core import limits
from core.basics.person import Person
from core.basics.throttle import Throttle
from core.basics.tokens import derived_id, new_id, new_secret
from core.circles import ledger, members
from core.circles.circle import Circle
from core.circles.entries import Entry, Line
from core.circles.history import Item, items_in
from core.circles.log import fold
from core.circles.view import CircleView, as_anyone, view_of
from core.live.services import Services
from core.live.table import FurtherWrite
from core.live.viewers import Viewers, shows_from_afar
from core.matches.evening import Evening, first_of
from core.matches.log import FORMAT
from core.matches.match import Match, Status
from core.matches.summary import Summary, is_unfinished, seats_held
from core.matches.tallies import finishers_in
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require

P = ParamSpec("P")
Decision = Callable[[Circle], Sequence[Entry]]

_as_shown = attrgetter("name", "ids", "browsers")


class Circles:
    def __init__(self, services: Services, viewers: Viewers) -> None:
        self._services, self._people, self._viewers = services, services.people, viewers
        self._logs = services.circle_logs
        self._circles: dict[str, Circle] = {}
        self._by_holder: defaultdict[str, dict[str, None]] = defaultdict(dict)
        """The circles in which each has a row, or to which they were invited."""
        self._adopters: dict[str, str] = {}
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._opening: set[str] = set()
        self._founding = asyncio.Lock()
        self._new_circles = Throttle(limits.NEW_THINGS)
        for circle in self._logs.all():
            self._remember(circle)
        services.listeners.add(self._hear_of_commit, moves=False)
        services.people.watchers.append(self._hear_of_person)

    def get(self, circle_id: str) -> Circle:
        why = Why.DAMAGED if circle_id in self._logs.damaged else Why.NO_SUCH_CIRCLE
        require(circle_id in self._circles, why)
        return self._circles[circle_id]

    def all(self) -> list[Circle]:
        return list(self._circles.values())

    def view(self, circle_id: str, browser: str) -> CircleView:
        """Refuses anyone but a member."""
        return view_of(self.get(circle_id), self._people.holders_for(browser), self._people.get)

    def of(self, browser: str) -> list[Circle]:
        return [circle for circle in self._known_to(browser) if self.has_member(circle, browser)]

    def inviting(self, browser: str) -> list[Circle]:
        """Those made from an evening that someone at this browser played, and has yet to join."""
        return [circle for circle in self._known_to(browser) if self.awaited_at(circle, browser)]

    def awaited_at(self, circle: Circle, browser: str) -> list[Person]:
        invited = (p for p in self._people.on(browser) if members.may_join(circle, p, ""))
        return [person for person in invited if not self.is_in(circle, person.id)]

    def has_member(self, circle: Circle, browser: str) -> bool:
        return any(holder in circle.members for holder in self._people.holders_for(browser))

    def is_in(self, circle: Circle, holder: str) -> bool:
        person = self._people.get(holder)
        return any(each in circle.members for each in (person.ids if person else [holder]))

    def tables(self, circle: Circle) -> list[Summary]:
        """Those being laid or played, the latest first."""
        found = filter(None, map(self._services.index.get, reversed(list(circle.expected))))
        return [self._people.in_summary(table) for table in found if is_unfinished(table)]

    def free_seats(self, circle: Circle, browser: str) -> int:
        """At its tables where this browser has none."""
        found = filter(None, map(self._services.index.get, circle.expected))
        laid = (self._people.in_summary(s) for s in found if s["status"] == Status.SEATING)
        return sum(s["players"] - len(s["seats"]) for s in laid if not seats_held(s, browser))

    def counting(self, summary: Summary) -> Circle | None:
        """The circle in which this match counts, or may once its players have joined."""
        return self._circles.get(summary.get("circle") or self._adopters.get(summary["id"], ""))

    def has_counted(self, summary: Summary) -> bool:
        circle = self.counting(summary)
        return circle is not None and ("circle" in summary or summary["id"] not in circle.expected)

    def for_rematch(self, old: Summary) -> Circle | None:
        """It counts as the last one did, unless no member is left at the table."""
        circle, players = self.counting(old), finishers_in(old)
        return circle if circle and any(self.is_in(circle, p["holder"]) for p in players) else None

    async def found(
        self,
        visitor: Visitor,
        name: str,
        founder: Person,
        *,
        further_write: FurtherWrite | None = None,
        evening: Evening | None = None,
    ) -> Circle:
        """An evening makes one circle however many ask: the others join it."""
        name = members.circle_name(name)
        require(founder.name, Why.NAME_MISSING)
        circle_id = derived_id(f"circle of {first_of(evening.played[0])}") if evening else new_id()
        async with self._founding:
            if circle_id in self._circles:
                return await self.join(circle_id, founder, "", further_write=further_write)
            self._require_room_for(founder)
            require(len(self._circles) < limits.IN_ALL, Why.SERVER_FULL)
            require(self._new_circles.take(visitor.address), Why.TOO_FAST)
            if further_write:
                await further_write()
            entries = self._founding_entries(circle_id, name, founder, evening)
            await self._services.run_to_end(self._commit(circle_id, entries))
        await self.catch_up(circle_id)
        return self._circles[circle_id]

    async def join(
        self,
        circle_id: str,
        person: Person,
        secret: str,
        *,
        further_write: FurtherWrite | None = None,
    ) -> Circle:
        def decide(circle: Circle) -> Sequence[Entry]:
            entries = members.join(as_anyone(circle, (), self._people.get), person, secret)
            if entries:
                self._require_room_for(person)
            return entries

        decide(self.get(circle_id))  # refuses before anyone is made a person
        if further_write:
            await further_write()
        await self._do(circle_id, decide)
        await self.catch_up(circle_id)
        return self._circles[circle_id]

    async def do(
        self,
        circle_id: str,
        browser: str,
        decide: Callable[Concatenate[CircleView, P], Sequence[Entry]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """For a member. Decide, write to disk, swap the circle in, tell. Raises `Refusal`."""
        await self._do(circle_id, lambda _: decide(self.view(circle_id, browser), *args, **kwargs))

    @contextmanager
    def opening(self, match_id: str) -> Iterator[None]:
        """Meanwhile a circle may expect a table that the index does not have."""
        self._opening.add(match_id)
        try:
            yield
        finally:
            self._opening.discard(match_id)

    async def expect(self, circle_id: str, match_id: str, players: int) -> None:
        await self._do(circle_id, partial(ledger.expect, match_id=match_id, players=players))

    async def count(self, circle_id: str) -> None:
        """Enter the tables that have ended."""

        def decide(circle: Circle) -> Sequence[Entry]:
            find, is_in = self._services.index.get, partial(self.is_in, circle)
            return ledger.count(circle, find, is_in, self._opening)

        await self._do(circle_id, decide)

    async def catch_up(self, circle_id: str) -> None:
        """On a full disk, the count waits for the next time."""
        with suppress(Refusal):
            await self.count(circle_id)

    async def catch_up_all(self) -> None:
        """After a kill, which may have come between a match's end and its line in the ledger."""
        for circle_id in list(self._circles):
            await self.catch_up(circle_id)
        for summary in self._services.index.unfinished():
            if (circle := self.counting(summary)) and summary["id"] not in circle.expected:
                await self._expect_again(circle.id, summary)

    async def latest(self, circle_id: str, wanted: Callable[[Item], bool], most: int) -> list[Item]:
        """From its log, the newest first."""
        lines = self._logs.read(circle_id, backwards=True)
        items = (item for line in lines for item in reversed(list(items_in([line]))))
        return await asyncio.to_thread(lambda: list(islice(filter(wanted, items), most)))

    def history(self, circle: Circle) -> Iterator[Item]:
        """All of it up to that moment, in order. For a thread."""
        return items_in(islice(self._logs.read(circle.id), circle.lines))

    async def _do(self, circle_id: str, decide: Decision) -> None:
        async def action() -> None:
            self.get(circle_id)
            async with self._locks[circle_id]:
                if entries := decide(self.get(circle_id)):
                    await self._commit(circle_id, entries)

        await self._services.run_to_end(action())

    async def _commit(self, circle_id: str, entries: Sequence[Entry]) -> None:
        before = self._circles.get(circle_id)
        line: Line = {"at": int(time.time()), "entries": list(entries)}
        after = fold([line], before)
        await self._logs.append(circle_id, line)
        self._remember(after)
        self._viewers.tell(circle_id)
        if after.adopted:
            self._viewers.tell(after.adopted[0])
        self._tell_lobbies({*(before.members if before else ()), *after.members, *after.invited})

    async def _expect_again(self, circle_id: str, table: Summary) -> None:
        """Its log or the circle's was put back by hand, or a backup caught it just as it ended."""
        if not await self.latest(circle_id, lambda item: item.entry["id"] == table["id"], 1):
            with suppress(Refusal):
                await self.expect(circle_id, table["id"], table["players"])
                await self.count(circle_id)  # it may have ended meanwhile

    async def _hear_of_commit(self, before: Match, after: Match) -> None:
        circle_id = after.circle or self._adopters.get(after.id)
        if circle_id and shows_from_afar(before, after):
            await self.catch_up(circle_id)
            self._viewers.tell(circle_id)
            if circle_id in self._circles:
                self._tell_lobbies(self._circles[circle_id].members)

    def _hear_of_person(self, before: Person | None, after: Person) -> None:
        if before is None or _as_shown(before) != _as_shown(after):
            for circle_id in {key for each in after.ids for key in self._by_holder.get(each, ())}:
                self._viewers.tell(circle_id)

    def _tell_lobbies(self, holders: Iterable[str]) -> None:
        self._services.inbox.tell(b for h in holders for b in self._people.browsers_of(h))

    def _founding_entries(
        self, circle_id: str, name: str, founder: Person, evening: Evening | None
    ) -> list[Entry]:
        tables = evening.tables if evening else []
        players = dict.fromkeys(p["holder"] for table in tables for p in finishers_in(table))
        entries: list[Entry] = [
            {
                "do": "found",
                "format": FORMAT,
                "id": circle_id,
                "name": name,
                "secret": new_secret(),
                "invited": list(players),
            },
            {"do": "join", "holder": founder.id, "name": founder.name},
        ]
        for table in (each for each in tables if not self.counting(each)):
            entries.append({"do": "adopt", "id": table["id"]})
        return entries

    def _require_room_for(self, person: Person) -> None:
        known = {key for holder in person.ids for key in self._by_holder.get(holder, ())}
        joined = sum(self.is_in(self._circles[key], person.id) for key in known)
        most = limits.LIST_LENGTH
        require(joined < most, Why.TOO_MANY_CIRCLES, most=most)

    def _known_to(self, browser: str) -> list[Circle]:
        holders = self._people.holders_for(browser)
        ids = dict.fromkeys(key for holder in holders for key in self._by_holder.get(holder, ()))
        return [self._circles[key] for key in ids]

    def _remember(self, circle: Circle) -> None:
        self._circles[circle.id] = circle
        self._adopters |= dict.fromkeys(circle.adopted, circle.id)
        for holder in (*circle.rows, *circle.invited):
            self._by_holder[holder][circle.id] = None
