"""A code or a link, shown on one of my devices, that makes another one mine."""

import time
from dataclasses import dataclass

from core import limits
from core.basics.person import Person, Way
from core.basics.text import identity
from core.basics.throttle import Throttle
from core.basics.tokens import new_code, new_secret
from core.people.arriving import coming_back
from core.people.people import People
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require


@dataclass
class Offer:
    """It is only in memory, so a restart ends it."""

    person: str
    secret: str
    code: str
    until: float
    taken_by: str | None = None

    @property
    def is_open(self) -> bool:
        return self.taken_by is None and time.monotonic() < self.until


class Offers:
    def __init__(self, people: People) -> None:
        self._people = people
        self._offers: list[Offer] = []
        self._wrong_by_address = Throttle(limits.WRONG_TRIES_AN_ADDRESS)
        people.watchers.append(self._end_those_seen)

    def make(self, person: Person) -> Offer:
        """The same one for as long as it works, so that a link which was sent is not spoilt."""
        self._offers = [each for each in self._offers if time.monotonic() < each.until]
        for offer in self._offers:
            if offer.person == person.id and offer.is_open:
                return offer
        until = time.monotonic() + 60 * limits.PROOF_MINUTES
        self._offers.append(Offer(person.id, new_secret(), new_code(), until))
        return self._offers[-1]

    def by_secret(self, browser: str, secret: str) -> Offer:
        """The browser that has used one still finds it."""
        for offer in self._offers:
            if offer.secret == secret and (offer.is_open or offer.taken_by == browser):
                return offer
        raise Refusal(Why.LINK_SPENT)

    def by_code(self, visitor: Visitor, typed: str) -> Offer:
        require(self._wrong_by_address.has_left(visitor.address), Why.TOO_MANY_TRIES)
        code = "".join(filter(str.isalnum, identity(typed)))
        for offer in self._offers:
            if offer.code == code and offer.is_open:
                return offer
        self._wrong_by_address.take(visitor.address)
        raise Refusal(Why.WRONG_CODE)

    async def take(self, visitor: Visitor, offer: Offer) -> None:
        async with self._people.writing:
            if offer.taken_by == visitor.browser:
                return
            if not (offer.is_open and (person := self._people.get(offer.person))):
                raise Refusal(Why.LINK_SPENT)
            require_room(person)
            offer.taken_by = visitor.browser  # first, since saving redraws the page that shows it
            try:
                await self._people.save(coming_back(person, visitor, Way.CODE))
            except Refusal:
                offer.taken_by = None
                raise

    def _end_those_seen(self, before: Person | None, after: Person) -> None:
        """A device that is put out must not come back by a code that it has seen."""
        if before and (set(before.browsers) - set(after.browsers)):
            for offer in self._offers:
                offer.until = 0 if offer.person in after.ids else offer.until


def require_room(person: Person) -> None:
    """Or whoever holds one device could push the others out, with no key."""
    require(len(person.browsers) < limits.DEVICES, Why.TOO_MANY_DEVICES, most=limits.DEVICES)
