"""Players who have a name and a personal key."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from core import limits
from core.people.key_queue import KeyQueue
from core.people.people import People
from core.people.wrong_keys import WrongKeys
from core.person import Person
from core.refusal import Refusal, Why, require
from core.store import Roster, Tickets, key_subject
from core.text import clean_key, clean_name, identity
from core.throttle import Throttle
from core.tokens import new_id
from core.visitor import Visitor

# 19 MB and one lane: the library's default of 64 MB and four lanes is too much for a small Pi.
HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)

Remember = Callable[[], Awaitable[Person]]
"""Saves a player whose key has been checked or chosen, with the browser that gave it."""


class Players:
    def __init__(
        self,
        roster: Roster,
        tickets: Tickets,
        hasher: PasswordHasher = HASHER,
        people: People | None = None,
    ) -> None:
        self.people = people or People(roster)
        self._tickets = tickets
        self._hasher = hasher
        self._hashing = ThreadPoolExecutor(1, "keys")
        self._new_players = Throttle(limits.NEW_PLAYERS)
        self._wrong_keys = WrongKeys()
        self._queue = KeyQueue()
        self._names_in_hand: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def named(self, name: str) -> Person | None:
        return self.people.named(name)

    def with_id(self, player_id: str) -> Person | None:
        return self.people.get(player_id)

    def remembered(self, browser: str) -> list[Person]:
        return [person for person in self.people.on(browser) if not person.nickname]

    async def validate(self, visitor: Visitor, name: str, key: str) -> Person:
        """The first use of a name chooses its key. The browser is remembered from then on."""
        async with self.introduce(visitor, name, key) as (_, remember):
            return await remember()

    @asynccontextmanager
    async def introduce(
        self, visitor: Visitor, name: str, key: str
    ) -> AsyncIterator[tuple[Person, Remember]]:
        """`validate` for an action that may yet be refused: nothing is saved until it says so.

        Meanwhile, whoever else gives this name waits.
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
                    require(self._new_players.take(visitor.address), Why.TOO_FAST)
                    player = Person(new_id(), name, await self._hash(key))
            yield player, partial(self._remember, player, visitor.browser)

    async def forget(self, browser: str, player_id: str) -> None:
        async with self.people.writing:
            for player in self.remembered(browser):
                if player.id == player_id:
                    others = tuple(other for other in player.browsers if other != browser)
                    await self.people.save(replace(player, browsers=others))

    async def reset_key(self, browser: str, player_id: str, secret: str, key: str) -> None:
        """With a link from the host. Every other browser is forgotten."""
        key = clean_key(key)
        async with self.people.writing:
            player, subject = self.with_id(player_id), key_subject(player_id)
            if player is None or not await self._tickets.is_valid(subject, secret):
                raise Refusal(Why.LINK_SPENT)
            await self.people.save(
                replace(player, key_hash=await self._hash(key), browsers=(browser,))
            )
            await self._tickets.void(subject)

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

    async def _remember(self, checked: Person, browser: str) -> Person:
        async with self.people.writing:
            player = self.named(checked.name) or checked
            # The key may have been reset since it was checked.
            require(player.key_hash == checked.key_hash, Why.WRONG_KEY)
            return await self.people.save(_remembering(player, browser))

    async def _hash(self, key: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, self._hasher.hash, key)


def _remembering(player: Person, browser: str) -> Person:
    if browser in player.browsers:
        return player
    return replace(player, browsers=(*player.browsers, browser)[-limits.BROWSERS_A_PLAYER :])
