"""Personal keys: choosing one, giving it, and the host's link that replaces it."""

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
from core.basics.person import Person, Way
from core.basics.text import clean_key, clean_name, identity, likeness
from core.basics.tokens import new_id
from core.people.arriving import arriving, coming_back
from core.people.deleting import guests_of
from core.people.joining import is_blank, joined
from core.people.key_queue import KeyQueue
from core.people.people import People
from core.people.visitor import Visitor
from core.people.wrong_keys import WrongKeys
from core.refusal import Refusal, Why, require
from core.store import PrivateLinks, key_subject

# The smallest of OWASP's equally strong settings. The library's 64 MB is too much for a small Pi.
HASHER = PasswordHasher(time_cost=5, memory_cost=7_168, parallelism=1)

Remember = Callable[[], Awaitable[Person]]
"""Saves a player whose key has been checked or chosen, with the browser that gave it."""


class Keys:
    def __init__(
        self, people: People, links: PrivateLinks, hasher: PasswordHasher = HASHER
    ) -> None:
        self.people = people
        self._proved_until: dict[tuple[str, str], float] = {}
        self._links = links
        self._hasher = hasher
        self._hashing = ThreadPoolExecutor(1, "keys")
        self._wrong_keys = WrongKeys()
        self._queue = KeyQueue()
        self._names_in_hand: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def introduce(
        self, visitor: Visitor, name: str, key: str, *, apart: bool = False
    ) -> AsyncIterator[tuple[Person, Remember]]:
        """The first use of a name chooses its key. Nothing is saved until the caller says so.

        Meanwhile, whoever else gives this name waits. Someone `apart` is none of those who have
        played at this browser.
        """
        name = clean_name(name)
        require(identity(name), Why.NAME_MISSING)
        key = clean_key(key)
        async with AsyncExitStack() as held:
            async with self._queue.turn(visitor.address):
                in_hand = self._names_in_hand.setdefault(identity(name), asyncio.Lock())
                await held.enter_async_context(in_hand)
                if player := self.people.named(name):
                    await self._check_key(visitor, player, key)
                else:
                    require(self.people.newcomers.take(visitor.address), Why.TOO_FAST)
                    player = Person(new_id(), name, await self._hash(key))
            yield player, partial(self._remember, player, visitor, apart)

    async def come_back(self, visitor: Visitor, person: Person, key: str) -> None:
        require(self.people.named(person.name), Why.WRONG_KEY)
        async with self.introduce(visitor, person.name, key) as (checked, remember):
            require(checked.id == person.id, Why.WRONG_KEY)
            await remember()

    def is_needed(self, browser: str, person: Person) -> bool:
        """Not just after a proof, unless someone else may be holding the device by now."""
        just_proved = time.monotonic() < self._proved_until.get((browser, person.id), 0)
        return not person.nickname and (not just_proved or self.people.is_shared(browser))

    async def confirm(self, visitor: Visitor, person: Person, key: str) -> None:
        """Before something that a thief with one of their devices must not do."""
        if self.is_needed(visitor.browser, person):
            async with self.introduce(visitor, person.name, key):
                self.note_proof(visitor.browser, person.id)

    def note_proof(self, browser: str, person_id: str) -> None:
        now = time.monotonic()
        fresh = {key: until for key, until in self._proved_until.items() if until > now}
        self._proved_until = fresh | {(browser, person_id): now + 60 * limits.PROOF_MINUTES}

    async def choose(self, visitor: Visitor, person_id: str, new_key: str, key: str = "") -> None:
        """A first key, which makes the name theirs alone, or one in place of `key`."""
        person, new_key = self.people.own(visitor.browser, person_id), clean_key(new_key)
        require(identity(person.name), Why.NAME_MISSING)
        await self.confirm(visitor, person, key)
        async with self._queue.turn(visitor.address):
            key_hash = await self._hash(new_key)
        async with self.people.writing:
            now = self.people.own(visitor.browser, person_id)
            require(now.key_hash == person.key_hash, Why.WRONG_KEY)
            require(not (now.nickname and self.people.named_like(now.name)), Why.NAME_HAS_A_KEY)
            await self.people.save(replace(now, key_hash=key_hash, nickname=False))
        self.note_proof(visitor.browser, now.id)

    async def start_afresh(self, visitor: Visitor, person_id: str, secret: str, key: str) -> None:
        """With the host's link, which undoes a thief's work: every other way in is closed."""
        subject = key_subject(person_id)
        async with self.people.writing:
            person = self.people.get(person_id)
            if person is None or not await self._links.is_valid(subject, secret):
                raise Refusal(Why.LINK_SPENT)
            key_hash = None if person.nickname else await self._hash(clean_key(key))
            matches = self.people.index.matches_of(person.ids, finished=sys.maxsize)
            alone = person.without_devices(*person.browsers)
            alone = alone.turning_out(*guests_of(person, matches))
            alone = replace(alone, key_hash=key_hash, link_hash=None)
            await self.people.save(coming_back(alone, visitor, Way.HOST))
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
            known = self.people.named(checked.name)
            # The key may have been reset since it was checked, or the name given up or taken.
            same = known.key_hash == checked.key_hash if known else not checked.browsers
            require(same, Why.WRONG_KEY)
            if known is None:
                player = self._with_a_first_key(checked, visitor, apart)
            else:
                is_here = visitor.browser in known.browsers
                player = known if is_here else coming_back(known, visitor, Way.KEY)
            await self.people.save(player)
            self.note_proof(visitor.browser, player.id)
            return player

    def _with_a_first_key(self, player: Person, visitor: Visitor, apart: bool) -> Person:
        """Whoever has played here under that name is them. About anyone else, they are asked."""
        keyless = [] if apart else [p for p in self.people.on(visitor.browser) if p.nickname]
        same = [p for p in keyless if likeness(p.name) == likeness(player.name)]
        same = same or [p for p in keyless if is_blank(self.people, p)]
        if len(same) == 1:
            return arriving(joined(self.people, player, same[0], visitor.browser), visitor)
        return arriving(player, visitor).changing_device(visitor.browser, is_new=bool(keyless))

    async def _hash(self, key: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, self._hasher.hash, key)
