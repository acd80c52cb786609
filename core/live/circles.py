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
from core.basics.tokens import derived_id, new_id
from core.circles import members, results
from core.circles.circle import Circle
from core.circles.entries import Entry, Line
from core.circles.history import Item, items_in
from core.circles.log import fold, with_entries
from core.circles.view import CircleView, as_anyone, view_of
from core.live.services import Services
from core.live.table import FurtherWrite
from core.live.viewers import Viewers, shows_from_afar
from core.matches.evening import Evening
from core.matches.match import Match, Status
from core.matches.summary import Summary, is_unfinished, seats_held
from core.matches.tallies import finishers_in
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require

P = ParamSpec("P")
Decision = Callable[[Circle], Sequence[Entry]]
ByView = Callable[[CircleView], Sequence[Entry]]

_as_shown = attrgetter("name", "ids", "browsers")


def ledger_subject(circle_id: str) -> str:
    """What a table's page watches. Those who watch the circle itself are shown as being there."""
    return f"ledger {circle_id}"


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

    def as_anyone(self, circle: Circle, browser: str) -> CircleView:
        return as_anyone(circle, self._people.holders_for(browser), self._people.get)

    def owed_outside(self, browser: str) -> list[CircleView]:
        """Of the circles where someone at this browser has a balance, and nobody is a member."""
        views = (self.as_anyone(each, browser) for each in self._known_to(browser) if each.founder)
        return [view for view in views if not view.mine and any(a.balance for a in view.own)]

    def of(self, browser: str) -> list[Circle]:
        return [circle for circle in self._known_to(browser) if self.has_member(circle, browser)]

    def inviting(self, browser: str) -> list[Circle]:
        """Those made from an evening that someone at this browser played, and has yet to join."""
        known = self._known_to(browser)
        return [circle for circle in known if circle.members and self.awaited_at(circle, browser)]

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

    def ledger_of(self, summary: Summary) -> Circle | None:
        """The one that has this match, or expects it: a circle's, or its own evening's."""
        return self._circles.get(summary.get("circle") or self._adopters.get(summary["id"], ""))

    def counting(self, summary: Summary) -> Circle | None:
        circle = self.ledger_of(summary)
        return circle if circle and circle.founder else None

    def for_rematch(self, old: Summary, latecomers: Iterable[str] = ()) -> Circle | None:
        """It counts as the last one did, with a member at the table and nobody who was removed."""
        circle, players = self.counting(old), [each["holder"] for each in finishers_in(old)]
        if circle is None or any(self.was_removed(circle, h) for h in (*players, *latecomers)):
            return None
        return circle if any(self.is_in(circle, holder) for holder in players) else None

    def was_removed(self, circle: Circle, holder: str) -> bool:
        ids = person.ids if (person := self._people.get(holder)) else [holder]
        return not (circle.removed.isdisjoint(ids) or self.is_in(circle, holder))

    def own_ledger(self, evening: Evening) -> tuple[Circle, list[Entry]] | None:
        """For its matches that no circle counts: what is written of it, and what is yet to be."""
        ledgers = [(each, self.ledger_of(each)) for each in evening.played if finishers_in(each)]
        loose = [summary for summary, ledger in ledgers if ledger is None]
        circle = next((ledger for _, ledger in ledgers if ledger and not ledger.founder), None)
        if circle is None and loose:
            key = derived_id(f"circle of {loose[0]['id']}")  # the same for all who ask at once
            circle = self._circles.get(key) or Circle(
                key, "", "", has_gap=key in self._logs.damaged
            )
        return (circle, list(results.adopting(circle, loose))) if circle else None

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
        async with self._founding:
            own = self.own_ledger(evening) if evening else (Circle(new_id(), "", ""), [])
            if own is None:
                made = evening and self.counting(evening.played[-1])
                return await self.join(
                    made.id if made else "", founder, "", further_write=further_write
                )
            self._require_room_for(founder)
            require(sum(bool(each.founder) for each in self.all()) < limits.IN_ALL, Why.SERVER_FULL)
            require(self._new_circles.take(visitor.address), Why.TOO_FAST)
            if further_write:
                await further_write()
            circle, pending = own
            now = evening and evening.now
            pending += results.adopting(circle, [now] if now and not self.ledger_of(now) else [])
            await self._write(circle, members.founding(circle, name, founder, pending))
        await self.catch_up(circle.id)
        return self._circles[circle.id]

    async def mark(self, ledger: str | Evening, browser: str, decide: ByView) -> None:
        """A payment, for members and others alike. An evening's first begins its ledger."""
        if isinstance(ledger, str):
            await self._do(ledger, lambda circle: decide(self.as_anyone(circle, browser)))
            return
        async with self._founding:
            if (own := self.own_ledger(ledger)) is None:  # it has just become a circle
                raise Refusal(Why.LEDGER_MOVED_ON)
            circle, pending = own
            if entries := decide(self.as_anyone(with_entries(circle, pending), browser)):
                await self._write(circle, [*pending, *entries])

    async def join(
        self,
        circle_id: str,
        person: Person,
        secret: str,
        *,
        row: int | None = None,
        further_write: FurtherWrite | None = None,
    ) -> Circle:
        def decide(circle: Circle) -> Sequence[Entry]:
            entries = members.join(self.as_anyone(circle, ""), person, secret, row)
            if entries:
                self._require_room_for(person)
            return entries

        decide(self.get(circle_id))  # refuses before anyone is made a person
        if further_write:
            await further_write()
        await self._do(circle_id, decide)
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
        await self._do(circle_id, partial(results.expect, match_id=match_id, players=players))

    async def count(self, circle_id: str) -> None:
        """Enter the tables that have ended."""
        find = self._services.index.get
        await self._do(circle_id, lambda circle: results.count(circle, find, self._opening))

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

    async def _write(self, circle: Circle, entries: Sequence[Entry]) -> None:
        """For whoever holds `_founding`, to a log that may have yet to begin."""
        first = [] if circle.id in self._circles else [members.first_entry(circle.id)]
        await self._services.run_to_end(self._commit(circle.id, [*first, *entries]))

    async def _commit(self, circle_id: str, entries: Sequence[Entry]) -> None:
        before = self._circles.get(circle_id)
        line: Line = {"at": int(time.time()), "entries": list(entries)}
        after = fold([line], before)
        await self._logs.append(circle_id, line)
        self._remember(after)
        self._viewers.tell(circle_id)
        self._viewers.tell(ledger_subject(circle_id))
        if after.founder:
            self._tell_lobbies({*after.rows, *after.invited})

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
