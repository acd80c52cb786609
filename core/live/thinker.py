"""Where computer players think, so that no table has to wait for them."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from core.live.spare_time import rests
from core.lull import Lulls

T = TypeVar("T")

_REST = 3
"""For each second of thought. Short next to the pause that a computer makes anyway."""
PATIENCE = 1.5
"""For how long a thought gives way to other tables, its queue included. That pause hides it too."""
_SHORT_NAP = 0.02
_PATIENCE_OF_ADVICE = 5.0


class Thinker:
    """Thoughts share the GIL with every page, so they take turns, with a rest after each."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._executor = executor or ThreadPoolExecutor(1, "thinker")
        self._advising = executor or ThreadPoolExecutor(1, "adviser")
        self._preparing = executor or ThreadPoolExecutor(2, "preparing")
        self._turn, self._turn_to_advise = asyncio.Lock(), asyncio.Lock()
        self._rested_at = 0.0
        self._rests: Iterable[float] = ()

    async def think(self, thought: Callable[[], T]) -> T:
        loop = asyncio.get_running_loop()
        latest = loop.time() + PATIENCE
        async with self._turn:
            await asyncio.sleep(max(0, self._rested_at - loop.time()))
            began, lulls = loop.time(), Lulls(latest - loop.time(), _SHORT_NAP)
            try:
                return await lulls.run_in(self._executor, thought)
            finally:
                self._rested_at = loop.time() + _REST * (loop.time() - began - lulls.napped)

    async def ponder(self, thought: Callable[[], T]) -> T:
        """For a look back. These queue apart, so that no move waits behind one."""
        loop = asyncio.get_running_loop()
        async with self._turn_to_advise:
            for seconds in self._rests:
                await asyncio.sleep(seconds)
            began, used, lulls = loop.time(), time.process_time(), Lulls(_PATIENCE_OF_ADVICE)
            try:
                return await lulls.run_in(self._advising, thought)
            finally:
                self._rests = rests(loop.time() - began - lulls.napped, time.process_time() - used)

    async def prepare(self, work: Callable[[], T]) -> T:
        """Slow work that only one table needs, so it takes no turn."""
        return await asyncio.get_running_loop().run_in_executor(self._preparing, work)

    def stop(self) -> None:
        for executor in (self._executor, self._advising, self._preparing):
            executor.shutdown(wait=False, cancel_futures=True)
