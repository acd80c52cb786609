"""The threads where computer players think, so that no table has to wait for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from typing import TypeVar

from core.basics.rests import Rests
from core.pauses import with_pauses

T = TypeVar("T")


class Thinker:
    """Moves, advice and slow preparations queue apart, so that no move waits behind the others."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._moving = executor or ThreadPoolExecutor(1, "thinker")
        self._advising = executor or ThreadPoolExecutor(1, "adviser")
        self._preparing = executor or ThreadPoolExecutor(2, "preparing")

    async def think(self, thought: Callable[[], T]) -> T:
        return await _run(self._moving, thought)

    async def advise(self, thought: Callable[[], T]) -> T:
        return await _run(self._advising, thought, gently=True)

    async def prepare(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._preparing, work)

    def stop(self) -> None:
        for executor in (self._moving, self._advising, self._preparing):
            executor.shutdown(wait=False, cancel_futures=True)


async def _run(executor: Executor, thought: Callable[[], T], *, gently: bool = False) -> T:
    """If the caller is cancelled, the thought ends at its next `may_pause`."""
    wanted = True

    def work() -> T:
        rests = Rests()

        def pause() -> None:
            if not wanted:
                raise CancelledError
            if gently:
                rests.take()

        return with_pauses(pause, thought)

    try:
        return await asyncio.get_running_loop().run_in_executor(executor, work)
    finally:
        wanted = False
