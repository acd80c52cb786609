"""Becoming a person, by a nickname or by a name with a personal key, and giving that key."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from core import limits
from core.basics.person import Person
from core.basics.text import clean_key, clean_name, identity
from core.basics.throttle import Throttle
from core.basics.tokens import new_id
from core.people import guests
from core.people.key_queue import KeyQueue
from core.people.people import People
from core.people.recognition import arriving, could_be, people_at, settle
from core.people.visitor import Visitor
from core.people.wrong_keys import WrongKeys
from core.refusal import Refusal, Why, require
from core.store import PrivateLinks, key_subject

# The smallest of OWASP's equally strong settings. The library's 64 MB is too much for a small Pi.
HASHER = PasswordHasher(time_cost=5, memory_cost=7_168, parallelism=1)

Remember = Callable[[], Awaitable[Person]]
"""Saves a player whose key has been checked or chosen, with the browser that gave it."""


class Players:
    def __init__(
        self, people: People, links: PrivateLinks, hasher: PasswordHasher = HASHER
    ) -> None:
        self.people = people
        self._proved_until: dict[tuple[str, str], float] = {}
        self._new_people = Throttle(limits.NEW_THINGS)
        self._links = links
        self._hasher = hasher
        self._hashing = ThreadPoolExecutor(1, "keys")
        self._wrong_keys = WrongKeys()
        self._queue = KeyQueue()
        self._names_in_hand: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def named(self, name: str) -> Person | None:
        return self.people.named(name)

    def with_id(self, player_id: str) -> Person | None:
        return self.people.get(player_id)

    @asynccontextmanager
    async def introduce(
        self, visitor: Visitor, name: str, key: str, *, returning: bool = False, apart: bool = False
    ) -> AsyncIterator[tuple[Person, Remember]]:
        """The first use of a name chooses its key. Nothing is saved until the caller says so.

        Meanwhile, whoever else gives this name waits. Someone `returning` is never a new player,
        and someone `apart` is none of those who have played at this browser.
        """
        name = clean_name(name)
        require(identity(name), Why.NAME_MISSING)
        key = clean_key(key)
        async with AsyncExitStack() as held:
            async with self._queue.turn(visitor.address):
                in_hand = self._names_in_hand.setdefault(identity(name), asyncio.Lock())
                await held.enter_async_context(in_hand)
                if player := self.named(name):
                    await self._check_key(visitor, player, key)
                else:
                    require(not returning, Why.NO_SUCH_PLAYER)
                    require(self._new_people.take(visitor.address), Why.TOO_FAST)
                    player = Person(new_id(), name, await self._hash(key))
            yield player, partial(self._remember, player, visitor, apart)

    async def come_back(self, visitor: Visitor, name: str, key: str) -> Person:
        """Someone who cannot find their accents on a new phone still gets in."""
        spelt = found.name if (found := self.people.named_like(name)) else name
        async with self.introduce(visitor, spelt, key, returning=True) as (_, remember):
            return await remember()

    async def remember_nickname(self, visitor: Visitor, person: Person, name: str) -> Person:
        """For a seat that needs no key. A name that has a key is changed only on its own page."""
        async with self.people.writing:
            known = [p for p in people_at(self.people, visitor.browser) if person.id in p.ids]
            if not known:
                require(not person.browsers, Why.NOT_ALLOWED)  # this device has just been put out
                require(self._new_people.take(visitor.address), Why.TOO_FAST)
            person = known[0] if known else person
            named = replace(person, name=name) if person.nickname and name else person
            return await self.people.save(arriving(named, visitor))

    async def prove(self, visitor: Visitor, person: Person, key: str) -> None:
        async with self.introduce(visitor, person.name, key, returning=True):
            self._note_proof(visitor.browser, person.id)

    def has_just_proved(self, browser: str, person_id: str) -> bool:
        return time.monotonic() < self._proved_until.get((browser, person_id), 0)

    async def change_key(self, visitor: Visitor, person: Person, key: str, new_key: str) -> None:
        new_key = clean_key(new_key)
        async with self.introduce(visitor, person.name, key, returning=True) as (checked, _):
            key_hash = await self._hash(new_key)

            def changed(now: Person) -> Person:
                require(now.key_hash == checked.key_hash, Why.WRONG_KEY)
                return replace(now, key_hash=key_hash)

            await self.people.change(checked.id, changed)

    async def reset_key(
        self, browser: str, player_id: str, secret: str, key: str, agent: str = ""
    ) -> None:
        """With a link from the host. Every other device, and every guest, is out."""
        key, subject = clean_key(key), key_subject(player_id)
        async with self.people.writing:
            player = self.with_id(player_id)
            if player is None or not await self._links.is_valid(subject, secret):
                raise Refusal(Why.LINK_SPENT)
            key_hash = await self._hash(key)
            await settle(self.people, player.browsers)
            player = self.with_id(player_id) or player
            seats = guests.seats_of(self.people, player, finished=sys.maxsize)
            alone = player.without_devices(*player.browsers)
            alone = alone.turning_out(*(guest for seat in seats for guest in seat.guests))
            await guests.void_links(self.people, self._links, player)
            back = arriving(replace(alone, key_hash=key_hash), Visitor(browser, "", agent))
            await self.people.save(back)
            await self._links.void(subject)

    async def _check_key(self, visitor: Visitor, player: Person, key: str) -> None:
        if player.key_hash is None:
            raise Refusal(Why.KEY_LOST)
        require(self._wrong_keys.may_try(visitor.address, player.id), Why.TOO_MANY_TRIES)
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._hashing, self._hasher.verify, player.key_hash, key
            )
        except (VerificationError, InvalidHashError) as error:
            self._wrong_keys.charge(visitor.address, player.id)
            raise Refusal(Why.WRONG_KEY) from error

    async def _remember(self, checked: Person, visitor: Visitor, apart: bool) -> Person:
        async with self.people.writing:
            known = self.named(checked.name)
            # The key may have been reset since it was checked, or the name given up or taken.
            same = known.key_hash == checked.key_hash if known else not checked.browsers
            require(same, Why.WRONG_KEY)
            await settle(self.people, (*checked.browsers, visitor.browser))
            player = self.named(checked.name) or checked
            if other := not apart and self._same_person(player, visitor.browser, new=not known):
                player = player.taking_in(other)
            player = arriving(player, visitor, announced=not checked.browsers)
            surplus = [b for b in player.browsers if b != visitor.browser]
            player = player.without_devices(*surplus[: 1 - limits.DEVICES])
            await self.people.save(player)
            self._note_proof(visitor.browser, player.id)
            return player

    def _same_person(self, player: Person, browser: str, *, new: bool) -> Person | None:
        """Whoever has played here by nickname, unless that would let devices in with no key."""
        others = [other for other in self.people.on(browser) if other.id != player.id]
        alike = [other for other in others if other.nickname and could_be(other.name, player.name)]
        if len(alike) != 1 or (len(others) > 1 and not alike[0].name):
            return None
        return alike[0] if new or set(alike[0].browsers) <= {*player.browsers, browser} else None

    def _note_proof(self, browser: str, person_id: str) -> None:
        now = time.monotonic()
        fresh = {key: until for key, until in self._proved_until.items() if until > now}
        self._proved_until = fresh | {(browser, person_id): now + 60 * limits.PROOF_MINUTES}

    async def _hash(self, key: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, self._hasher.hash, key)
