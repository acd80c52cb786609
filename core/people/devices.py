"""What a person does from a device of theirs: to their name, their other devices and their link.

Age decides nothing. Any device may add another, or leave. Putting another out takes the key, if
the person has one, and so does replacing their link.
"""

import hmac
from collections.abc import Callable, Mapping
from dataclasses import replace

from core.basics.person import Person, Way
from core.basics.text import clean_name, identity
from core.basics.tokens import fingerprint, is_secret, new_secret
from core.people.arriving import coming_back
from core.people.joining import joined
from core.people.keys import Keys
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require


class Devices:
    def __init__(self, keys: Keys) -> None:
        self._keys, self._people = keys, keys.people

    async def change(self, browser: str, person_id: str, how: Callable[[Person], Person]) -> None:
        async with self._people.writing:
            await self._people.save(how(self._people.own(browser, person_id)))

    async def rename(self, browser: str, person_id: str, name: str) -> None:
        name = clean_name(name)

        def renamed(person: Person) -> Person:
            require(identity(name), Why.NAME_MISSING)
            other = None if person.nickname else self._people.named_like(name)
            require(other is None or other.id == person.id, Why.NAME_TAKEN, name=name)
            return replace(person, name=name)

        await self.change(browser, person_id, renamed)

    def needs_key_to_add(self, browser: str, person: Person) -> bool:
        """On a shared device it may be their opponent who is holding it."""
        return not person.nickname and self._people.is_shared(browser)

    async def allow_adding(self, visitor: Visitor, person_id: str, key: str) -> Person:
        person = self._people.own(visitor.browser, person_id)
        if self.needs_key_to_add(visitor.browser, person):
            await self._keys.confirm(visitor, person, key)
        return self._people.own(visitor.browser, person_id)

    async def remove(self, visitor: Visitor, person_id: str, device: str, key: str = "") -> None:
        person = self._people.own(visitor.browser, person_id)
        require(device in person.browsers, Why.TOO_LATE)
        if device != visitor.browser:
            await self._keys.confirm(visitor, person, key)
        await self.change(visitor.browser, person_id, lambda now: now.without_devices(device))

    async def note_read(self, browser: str, person_id: str, about: str) -> None:
        """This device has been told that the browser `about` came in."""

        def read(person: Person) -> Person:
            news = tuple(each for each in person.device(browser).news if each.browser != about)
            return person.changing_device(browser, news=news)

        await self.change(browser, person_id, read)

    async def settle_in(self, browser: str, person_id: str) -> None:
        await self.change(browser, person_id, lambda p: p.changing_device(browser, is_new=False))

    def keys_to_join(self, browser: str, person: Person, other: Person) -> list[Person]:
        """Whose it takes. Each gains the devices that only the other has."""
        asked = [other, person] if {*other.browsers} - {*person.browsers} else [other]
        return [each for each in asked if self._keys.is_needed(browser, each)]

    async def join(
        self, visitor: Visitor, person_id: str, other_id: str, keys: Mapping[str, str]
    ) -> None:
        """Two at this browser are one person. `keys` are by id."""
        browser = visitor.browser
        both = (self._people.own(browser, each) for each in (person_id, other_id))
        for each in self.keys_to_join(browser, *both):
            await self._keys.confirm(visitor, each, keys.get(each.id, ""))

        def as_one(person: Person) -> Person:
            other = self._people.own(browser, other_id)
            require(other.id != person.id, Why.TOO_LATE)
            return joined(self._people, person, other, browser)

        await self.change(browser, person_id, as_one)

    async def new_link(self, visitor: Visitor, person_id: str, key: str = "") -> str:
        """Its secret, which is not kept. Any earlier link stops working."""
        if (person := self._people.own(visitor.browser, person_id)).link_hash:
            await self._keys.confirm(visitor, person, key)
        else:
            await self.allow_adding(visitor, person_id, key)
        hashed = fingerprint(secret := new_secret())
        await self.change(visitor.browser, person_id, lambda now: replace(now, link_hash=hashed))
        return secret

    async def decline_link(self, browser: str, person_id: str) -> None:
        await self.change(browser, person_id, lambda p: replace(p, link_hash=p.link_hash or ""))

    def owner_of_link(self, secret: str) -> Person:
        hashed = fingerprint(secret) if is_secret(secret) else "none"
        for person in self._people.all():
            if hmac.compare_digest(person.link_hash or "", hashed):
                return person
        raise Refusal(Why.LINK_REPLACED)

    async def carry_over(self, old_browser: str, visitor: Visitor) -> None:
        """For a browser that is already someone at the new address too."""
        async with self._people.writing:
            for person in self._people.on(old_browser):
                if visitor.browser not in person.browsers:
                    await self._people.save(coming_back(person, visitor, Way.ADDRESS))

    async def use_link(self, visitor: Visitor, secret: str) -> None:
        async with self._people.writing:
            await self._people.save(coming_back(self.owner_of_link(secret), visitor, Way.LINK))
