"""What every table shares."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Any, TypeVar

from core.directory import Directory
from core.game import Library
from core.store import Logs, Tickets

T = TypeVar("T")


@dataclass(frozen=True)
class House:
    logs: Logs
    register: Directory
    tickets: Tickets
    library: Library
    pace: float = 1.0
    """Scales the pauses before passes and computer moves."""
    rng: Random = field(default_factory=SystemRandom)
    # More threads think no faster, but one that waits for a new word list must not stop the rest.
    thinker: Executor = field(default_factory=lambda: ThreadPoolExecutor(4, "thinker"))
    _actions: set[asyncio.Task[Any]] = field(default_factory=set)

    async def see_through(self, action: Coroutine[Any, Any, T]) -> T:
        """Finish an action even if whoever asked is cancelled, so that disk and memory agree."""
        task = asyncio.create_task(action)
        self._actions.add(task)
        task.add_done_callback(self._actions.discard)
        return await asyncio.shield(task)

    async def think(self, thought: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.thinker, thought)

    async def close(self) -> None:
        await asyncio.gather(*self._actions, return_exceptions=True)
        self.thinker.shutdown(wait=False, cancel_futures=True)
