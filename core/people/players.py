"""Players who have a name and a personal key."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from core import limits
from core.refusal import Refusal, Why, require
from core.store import Player, Roster, Tickets, key_subject
from core.text import clean_key, clean_name, identity
from core.throttle import Throttle
from core.tokens import new_id
from core.visitor import Visitor

# 19 MB and one lane: the library's default of 64 MB and four lanes is too much for a small Pi.
HASHER = PasswordHasher(time_cost=2, memory_cost=19_456, parallelism=1)


class Players:
    def __init__(self, roster: Roster, tickets: Tickets, hasher: PasswordHasher = HASHER) -> None:
        self._roster = roster
        self._tickets = tickets
        self._hasher = hasher
        self._hashing = ThreadPoolExecutor(1, "keys")
        self._lock = asyncio.Lock()
        self._by_name: dict[str, Player] = {}
        self._names_by_browser: dict[str, list[str]] = {}
        self._new_players = Throttle(limits.NEW_PLAYERS)
        self._wrong_by_address = Throttle(limits.WRONG_KEYS_AN_ADDRESS)
        self._wrong_by_name = Throttle(limits.WRONG_KEYS_A_NAME)
        for player in roster.all():
            self._index(player)

    def named(self, name: str) -> Player | None:
        return self._by_name.get(identity(name))

    def with_id(self, player_id: str) -> Player | None:
        return next((player for player in self._by_name.values() if player.id == player_id), None)

    def remembered(self, browser: str) -> list[Player]:
        return [self._by_name[name] for name in self._names_by_browser.get(browser, ())]

    async def validate(self, visitor: Visitor, name: str, key: str) -> Player:
        """The first use of a name chooses its key. The browser is remembered from then on."""
        name = clean_name(name)
        require(identity(name), Why.NAME_MISSING)
        key = clean_key(key)
        if known := self.named(name):
            await self._check_key(visitor, known, key)
            async with self._lock:
                # The key may have been reset while it was being checked.
                player = self._by_name[identity(name)]
                require(player.key_hash == known.key_hash, Why.WRONG_KEY)
                return await self._save(_remembering(player, visitor.browser))
        require(self._new_players.take(visitor.address), Why.TOO_FAST)
        key_hash = await self._hash(key)
        async with self._lock:
            if not self.named(name):
                return await self._save(Player(new_id(), name, key_hash, (visitor.browser,)))
        return await self.validate(visitor, name, key)  # someone took the name meanwhile

    async def forget(self, browser: str, player_id: str) -> None:
        async with self._lock:
            for player in self.remembered(browser):
                if player.id == player_id:
                    others = tuple(other for other in player.browsers if other != browser)
                    await self._save(replace(player, browsers=others))

    async def reset_key(self, browser: str, player_id: str, secret: str, key: str) -> None:
        """With a link from the host. Every other browser is forgotten."""
        key = clean_key(key)
        async with self._lock:
            player, subject = self.with_id(player_id), key_subject(player_id)
            if player is None or not await self._tickets.is_valid(subject, secret):
                raise Refusal(Why.LINK_SPENT)
            await self._save(replace(player, key_hash=await self._hash(key), browsers=(browser,)))
            await self._tickets.void(subject)

    async def _check_key(self, visitor: Visitor, player: Player, key: str) -> None:
        """Each try is paid for before it is hashed, and given back if it was right."""
        if player.key_hash is None:
            raise Refusal(Why.KEY_LOST)
        # An address with no wrong key to its name always gets a try: nobody can be locked out.
        blameless = self._wrong_by_address.is_clear(visitor.address)
        require(self._wrong_by_address.take(visitor.address), Why.TOO_MANY_TRIES)
        require(self._wrong_by_name.take(player.id) or blameless, Why.TOO_MANY_TRIES)
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._hashing, self._hasher.verify, player.key_hash, key
            )
        except (VerificationError, InvalidHashError) as error:
            raise Refusal(Why.WRONG_KEY) from error
        self._wrong_by_address.give_back(visitor.address)
        self._wrong_by_name.give_back(player.id)

    async def _hash(self, key: str) -> str:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._hashing, self._hasher.hash, key)

    async def _save(self, player: Player) -> Player:
        if player != self.named(player.name):
            await self._roster.save(player)
            self._index(player)
        return player

    def _index(self, player: Player) -> None:
        name = identity(player.name)
        for browser in self._by_name[name].browsers if name in self._by_name else ():
            self._names_by_browser[browser].remove(name)
        for browser in player.browsers:
            self._names_by_browser.setdefault(browser, []).append(name)
        self._by_name[name] = player


def _remembering(player: Player, browser: str) -> Player:
    if browser in player.browsers:
        return player
    return replace(player, browsers=(*player.browsers, browser)[-limits.BROWSERS_A_PLAYER :])
