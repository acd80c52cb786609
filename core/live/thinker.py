"""Where computer players think, so that no table has to wait for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_REST = 3
"""For each second of thought. Short next to the pause that a computer makes anyway."""


class Thinker:
    """Thoughts share the GIL with every page, so they take turns, with a rest after each."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor or ThreadPoolExecutor(1, "thinker")
        self._preparing = executor or ThreadPoolExecutor(2, "preparing")
        self._turn = asyncio.Lock()
        self._rested_at = 0.0

    async def think(self, thought: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        async with self._turn:
            await asyncio.sleep(max(0, self._rested_at - loop.time()))
            began = loop.time()
            try:
                return await loop.run_in_executor(self._executor, thought)
            finally:
                self._rested_at = loop.time() + _REST * (loop.time() - began)

    async def prepare(self, work: Callable[[], T]) -> T:
        """Slow work that only one table needs, so it takes no turn."""
        return await asyncio.get_running_loop().run_in_executor(self._preparing, work)

    def stop(self) -> None:
        for executor in (self._executor, self._preparing):
            executor.shutdown(wait=False, cancel_futures=True)
