"""What a person does with their devices: add one, remove one, and put a guest out.

Age decides nothing. Any device may add another, or leave. Putting another out takes the key, if
the person has one, and the host's link puts them all out.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from core import limits
from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.basics.throttle import Throttle
from core.basics.tokens import new_code, new_secret
from core.people import guests
from core.people.players import Players
from core.people.recognition import arriving, could_be, people_at, settle
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require
from core.store import PrivateLinks


class Offer(NamedTuple):
    """A person, held out to one more device. It is only in memory, so a restart ends it."""

    person: str
    browser: str
    secret: str
    code: str
    until: float


class Devices:
    def __init__(self, players: Players, links: PrivateLinks) -> None:
        self._players, self._people, self._links = players, players.people, links
        self._offers: dict[str, Offer] = {}
        self._wrong_by_address = Throttle(limits.WRONG_TRIES_AN_ADDRESS)
        self._people.watchers.append(self._drop_offers)

    def own(self, browser: str, person_id: str) -> Person:
        for person in people_at(self._people, browser):
            if person_id in person.ids:
                return person
        raise Refusal(Why.NOT_ALLOWED)

    async def change(self, browser: str, person_id: str, how: Callable[[Person], Person]) -> None:
        async with self._people.writing:
            await self._people.save(how(self.own(browser, person_id)))

    async def rename(self, browser: str, person_id: str, name: str) -> None:
        name = clean_name(name)

        def renamed(person: Person) -> Person:
            if not person.nickname:
                require(identity(name), Why.NAME_MISSING)
                other = self._people.named_like(name)
                require(other is None or other.id == person.id, Why.NAME_TAKEN, name=name)
            return replace(person, name=name)

        await self.change(browser, person_id, renamed)

    async def offer(self, browser: str, person_id: str) -> Offer:
        """The same one for as long as it works, so that a link which was sent is not spoilt."""
        await self.change(browser, person_id, lambda person: person)
        self._offers = {key: offer for key, offer in self._offers.items() if self.is_open(offer)}
        until = time.monotonic() + 60 * limits.PROOF_MINUTES
        fresh = Offer(person_id, browser, new_secret(), new_code(), until)
        return self._offers.setdefault(person_id, fresh)

    def is_open(self, offer: Offer) -> bool:
        return self._offers.get(offer.person) == offer and time.monotonic() < offer.until

    def by_secret(self, secret: str) -> Offer:
        for offer in self._offers.values():
            if offer.secret == secret and self.is_open(offer):
                return offer
        raise Refusal(Why.LINK_SPENT)

    def by_code(self, visitor: Visitor, typed: str) -> Offer:
        require(self._wrong_by_address.has_left(visitor.address), Why.TOO_MANY_TRIES)
        code = "".join(filter(str.isalnum, identity(typed)))
        for offer in self._offers.values():
            if offer.code == code and self.is_open(offer):
                return offer
        self._wrong_by_address.take(visitor.address)
        raise Refusal(Why.WRONG_CODE)

    def already_here(self, browser: str, offer: Offer) -> Person | None:
        """Whoever has played on the new device, if they could be the same person."""
        others = [p for p in people_at(self._people, browser) if offer.person not in p.ids]
        return others[0] if len(others) == 1 and others[0].nickname else None

    def is_plainly_the_same(self, other: Person, offer: Offer) -> bool:
        person = self._people.get(offer.person)
        return person is not None and could_be(other.name, person.name)

    async def take(self, visitor: Visitor, offer: Offer, *, along: str = "") -> None:
        """`along` is the id of someone at this browser who says that they are the same person."""
        async with self._people.writing:
            person = self._people.get(offer.person)
            if person is None or not self.is_open(offer):
                raise Refusal(Why.LINK_SPENT)
            if (other := self.already_here(visitor.browser, offer)) and other.id == along:
                person = person.taking_in(other)
            else:
                await settle(self._people, [visitor.browser])
                person = self._people.get(offer.person) or person
            person, most = arriving(person, visitor), limits.DEVICES
            require(len(person.browsers) <= most, Why.TOO_MANY_DEVICES, most=most)
            del self._offers[offer.person]  # first, since saving redraws the page that shows it
            try:
                await self._people.save(person)
            except Refusal:
                self._offers[offer.person] = offer
                raise

    def needs_key(self, browser: str, person: Person, device: str) -> bool:
        proved = self._players.has_just_proved(browser, person.id)
        return device != browser and not person.nickname and not proved

    async def remove(self, visitor: Visitor, person_id: str, device: str, key: str = "") -> None:
        person = self.own(visitor.browser, person_id)
        require(device in person.browsers, Why.TOO_LATE)
        if self.needs_key(visitor.browser, person, device):
            await self._players.prove(visitor, person, key)
        async with self._people.writing:
            await settle(self._people, [visitor.browser, device])
            person = self.own(visitor.browser, person_id)
            await guests.void_links(self._people, self._links, person)
            await self._people.save(person.without_devices(device))

    async def announce(self, browser: str, person_id: str, device: str) -> None:
        """Another of the person's devices says that the new one is theirs."""

        def announced(person: Person) -> Person:
            require(device != browser and device in person.browsers, Why.TOO_LATE)
            known = replace(person.device(device), announced=True)
            return replace(person, devices={**person.devices, device: known})

        await self.change(browser, person_id, announced)

    async def turn_out(self, browser: str, person_id: str, guest: str) -> None:
        """From every seat of this person's that they were let into."""
        async with self._people.writing:
            person = self.own(browser, person_id)
            await guests.void_links(self._people, self._links, person)
            await self._people.save(person.turning_out(*guests.ids_of(self._people, guest)))

    def _drop_offers(self, before: Person | None, after: Person) -> None:
        """A device that is put out must not come back by a code that it has seen."""
        if before and (set(before.browsers) - set(after.browsers)):
            self._offers = {k: offer for k, offer in self._offers.items() if k not in after.ids}
