"""The wait to have a key hashed, which is slow on purpose."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from core import limits
from core.refusal import Why, require


class KeyQueue:
    """An address has one key at the front at a time, so its crowd holds up nobody else."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._fronts: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        require(self._waiting.count(address) < limits.CONNECTIONS_AN_ADDRESS, Why.TOO_FAST)
        self._waiting.append(address)
        try:
            async with self._fronts.setdefault(address, asyncio.Lock()):
                yield
        finally:
            self._waiting.remove(address)
