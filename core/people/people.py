"""Everyone that the server knows, and which browsers stand for the holders that a log names.

A log names each chair's holders: its owner and, up to format 3, any guest in that seat. A holder
is a person's id or, in a log of format 1, a browser. Which devices stand for a person is kept
here, so one write brings a device into all their matches, or puts it out of them.
"""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from core import limits
from core.basics.person import Person
from core.basics.text import identity, likeness
from core.basics.throttle import Throttle
from core.basics.tokens import is_id
from core.matches.index import MatchIndex
from core.matches.match import Chair, Match
from core.matches.summary import SeatSummary, Summary, seats_held
from core.people.arriving import arriving
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require
from core.store import PeopleStore

Watcher = Callable[[Person | None, Person], None]
"""Told of a person before and after each change."""


class People:
    def __init__(self, store: PeopleStore, index: MatchIndex) -> None:
        self.index = index
        self.writing = asyncio.Lock()
        """Held from reading a person until their change is saved."""
        self.watchers: list[Watcher] = []
        self.newcomers = Throttle(limits.NEW_THINGS)
        """By address."""
        self._store = store
        self._by_id: dict[str, Person] = {}
        self._by_name: dict[str, str] = {}
        self._by_browser: dict[str, list[str]] = {}
        self._by_likeness: dict[str, str] = {}
        for person in store.all():
            self._remember(person)

    def get(self, holder: str) -> Person | None:
        return self._by_id.get(holder)

    def all(self) -> list[Person]:
        return [person for key, person in self._by_id.items() if key == person.id]

    def named(self, name: str) -> Person | None:
        """Only a name that has a key names one person."""
        return self.get(self._by_name.get(identity(name), ""))

    def named_like(self, name: str) -> Person | None:
        """The same, or failing that someone whose name differs only in its accents."""
        return self.named(name) or self.get(self._by_likeness.get(likeness(name), ""))

    def on(self, browser: str) -> list[Person]:
        """Several, on a shared tablet."""
        return [self._by_id[person_id] for person_id in self._by_browser.get(browser, ())]

    def own(self, browser: str, person_id: str) -> Person:
        """Refuses unless this browser stands for them."""
        person = self.get(person_id)
        if person is None or browser not in person.browsers:
            raise Refusal(Why.TOO_LATE)
        return person

    def id_of(self, holder: str) -> str:
        """The same for all of one person's holders."""
        return person.id if (person := self.get(holder)) else holder

    def is_shared(self, browser: str) -> bool:
        return len(self._by_browser.get(browser, ())) > 1

    def called(self, name: str) -> list[Person]:
        """With or without a key, and whatever its accents."""
        wanted = likeness(name)
        return [each for each in self.all() if each.name and likeness(each.name) == wanted]

    def is_deleted(self, holder: str | None) -> bool:
        return bool(holder and (person := self.get(holder)) and person.is_deleted)

    def holders_for(self, browser: str) -> list[str]:
        """All the names under which the index may list this browser's matches."""
        return [*dict.fromkeys([browser, *(each for p in self.on(browser) for each in p.ids)])]

    def browsers_of(self, holder: str) -> tuple[str, ...]:
        return person.browsers if (person := self.get(holder)) else (holder,)

    def unfinished_of(self, browser: str) -> list[Summary]:
        holders = self.holders_for(browser)
        return self._held_by(browser, map(self.index.unfinished_of, holders))

    def finished_of(self, browser: str, most: int) -> list[Summary]:
        """The latest first."""
        lists = (self.index.finished_of(holder, most) for holder in self.holders_for(browser))
        return sorted(self._held_by(browser, lists), key=itemgetter("updated"), reverse=True)[:most]

    def at_table(self, match: Match) -> Match:
        """The match with each chair's holders turned into the browsers that stand for them now."""
        match = self.index.without_names(match)
        chairs = tuple(map(self._at_chair, match.chairs))
        return match if chairs == match.chairs else replace(match, chairs=chairs)

    def in_summary(self, summary: Summary) -> Summary:
        """The same for a summary, after which `seats_held` and its kin work by browser."""
        return {**summary, "seats": list(map(self._in_seat, summary["seats"]))}

    async def remember(self, visitor: Visitor, person: Person, name: str) -> Person:
        """For a seat that needs no key. It names the nameless, and renames nobody."""
        async with self.writing:
            if known := self.get(person.id):
                person = self.own(visitor.browser, known.id)  # it may have just been put out
            else:
                require(self.newcomers.take(visitor.address), Why.TOO_FAST)
            return await self.save(arriving(replace(person, name=person.name or name), visitor))

    async def change(self, person_id: str, how: Callable[[Person], Person]) -> Person:
        async with self.writing:
            return await self.save(how(self._by_id[person_id]))

    async def save(self, person: Person) -> Person:
        """For whoever holds `writing`. Those whose ids it has taken cease to be."""
        before = self.get(person.id)
        if not (before or person.number):
            person = replace(person, number=len(self._by_id) + 1)
        if person != before:
            for browser in set(person.browsers).difference(before.browsers if before else ()):
                others = [other for other in self.on(browser) if other.id not in person.ids]
                require(len(others) < limits.LIST_LENGTH, Why.TOO_MANY_PEOPLE)
            await self._store.save(person)
            self.note(person)
        return person

    def note(self, saved: Person) -> None:
        before = self.get(saved.id)
        self._remember(saved)
        for watcher in self.watchers:
            watcher(before, saved)

    def _held_by(self, browser: str, lists: Iterable[list[Summary]]) -> list[Summary]:
        found = {summary["id"]: summary for summaries in lists for summary in summaries}
        return [s for s in map(self.in_summary, found.values()) if seats_held(s, browser)]

    def _at_chair(self, chair: Chair) -> Chair:
        holders, browsers = self._resolve(chair.browsers, chair.player, chair.handed_over)
        if browsers == chair.browsers:
            return chair
        return replace(chair, browsers=browsers, holders=holders)

    def _in_seat(self, seat: SeatSummary) -> SeatSummary:
        handed_over = seat.get("handed_over", False)
        holders, browsers = self._resolve(seat["browsers"], seat["player"], handed_over)
        return {**seat, "browsers": list(browsers), "holders": list(holders)}

    def _resolve(
        self, logged: Sequence[str], player: str | None, handed_over: bool
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The holders that count, owner first, and their browsers."""
        by_key = player if player and not handed_over and self.get(player) else None
        holders = list(dict.fromkeys([by_key, *logged] if by_key else logged))
        if holders and (owner := self.get(holders[0])):
            holders[1:] = [guest for guest in holders[1:] if guest not in owner.turned_out]
        # Format 1 lists the tablet that a key was typed on, which is not all of anyone's devices.
        each = (
            (holder,)
            if by_key and holder != by_key and not is_id(holder)
            else self.browsers_of(holder)
            for holder in holders
        )
        return tuple(holders), tuple(dict.fromkeys(b for browsers in each for b in browsers))

    def _remember(self, person: Person) -> None:
        for old in {p.id: p for p in map(self.get, person.ids) if p}.values():
            if not old.nickname:
                self._by_name.pop(identity(old.name), None)
                if self._by_likeness.get(likeness(old.name)) == old.id:
                    del self._by_likeness[likeness(old.name)]
            for browser in old.browsers:
                if old.id != person.id or browser not in person.browsers:
                    self._by_browser[browser].remove(old.id)
        if person.is_deleted:
            self.index.erase_names(person.ids)
        self._by_id |= dict.fromkeys(person.ids, person)
        if not person.nickname:
            self._by_name[identity(person.name)] = person.id
            self._by_likeness.setdefault(likeness(person.name), person.id)
        for browser in person.browsers:
            if person.id not in self._by_browser.setdefault(browser, []):
                self._by_browser[browser].append(person.id)
