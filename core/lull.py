"""Work that no move waits for slows every move that it meets, so it is done between moves."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor
from functools import partial
from typing import TypeVar

from core.pauses import with_pauses

T = TypeVar("T")

_GLANCE = 0.02
_QUIET = 0.05
"""Of a core."""
_NAP, _MOST_NAPS = 0.04, 4
_STRIDE = 0.001
"""The CPU time between two looks at what the other threads are doing."""
_CROWDED = 0.25
"""Their time against its own. Threads that share the GIL get about the same."""


async def lull(latest: float) -> None:
    """Returns once the process is quiet, or at this time of the event loop if it never is."""
    now = asyncio.get_running_loop().time
    while (began := now()) < latest:
        used = time.process_time()
        await asyncio.sleep(_GLANCE)
        if time.process_time() - used < _QUIET * (now() - began):
            return


class Lulls:
    """For work in a second thread: where it may pause, it naps while other threads are busy."""

    def __init__(self, patience: float, nap: float = _NAP) -> None:
        """For `patience` seconds in all. Of two such threads, the shorter `nap` goes first."""
        self.napped = 0.0
        self._patience, self._nap = patience, nap
        self._own = self._others = 0.0
        self._wanted = True

    def run(self, work: Callable[[], T]) -> T:
        self._own, self._others = time.thread_time(), _others_time()
        return with_pauses(self._give_way, work)

    async def run_in(self, executor: Executor, work: Callable[[], T]) -> T:
        """If the caller is cancelled, the work ends at its next pause."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(executor, partial(self.run, work))
        finally:
            self._wanted = False

    def _give_way(self) -> None:
        if not self._wanted:
            raise CancelledError
        if (own := time.thread_time() - self._own) < _STRIDE:
            return
        if _others_time() - self._others > _CROWDED * own:
            self._nap_until_quiet()
        self._own, self._others = time.thread_time(), _others_time()

    def _nap_until_quiet(self) -> None:
        """Or a few times: a stride of work between them saves patience on a busy server."""
        for _ in range(_MOST_NAPS):
            if self.napped >= self._patience:
                return
            used = _others_time()
            time.sleep(self._nap)
            self.napped += self._nap
            if _others_time() - used < _QUIET * self._nap:
                return


def _others_time() -> float:
    return time.process_time() - time.thread_time()
