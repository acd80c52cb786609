"""Those who hear of every commit, once it is safe on disk. No table ever waits for them.

Nothing here is saved: a listener that must miss nothing catches up from the index.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from core.matches.match import Match

Listener = Callable[[Match, Match], Awaitable[None]]
"""Given a match before and after. Before a table's first commit, its match has no `lines`."""

BACKLOG = 1_000
"""How many commits a listener may fall behind. Past that it misses the oldest."""
PATIENCE = 30.0
"""The seconds that a listener may spend on one commit."""

logger = logging.getLogger(__name__)


async def log_status(before: Match, after: Match) -> None:
    if after.status is not before.status or not before.lines:
        logger.info("Table %.6s (%s): %s", after.id, after.game.name, after.status)


class Listeners:
    def __init__(self, *listeners: Listener) -> None:
        self._backlogs = list(map(_Backlog, listeners))
        self._of_moves = list(self._backlogs)

    def add(self, listener: Listener, *, moves: bool = True) -> None:
        """Without `moves` it is spared the commits that only carry a match on, as most do."""
        self._backlogs.append(backlog := _Backlog(listener))
        if moves:
            self._of_moves.append(backlog)

    def tell(self, before: Match, after: Match) -> None:
        only_a_move = before.turn_number != after.turn_number and before.status is after.status
        for backlog in self._of_moves if only_a_move else self._backlogs:
            backlog.add(before, after)

    def stop(self) -> None:
        for backlog in self._backlogs:
            backlog.drop()


class _Backlog:
    """What one listener has yet to hear, and the task that tells it, one commit at a time."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._commits: deque[tuple[Match, Match]] = deque(maxlen=BACKLOG)
        self._missed = 0
        self._task: asyncio.Task[None] | None = None

    def add(self, before: Match, after: Match) -> None:
        self._missed += len(self._commits) == self._commits.maxlen
        self._commits.append((before, after))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work_off())

    def drop(self) -> None:
        self._commits.clear()
        if self._task:
            self._task.cancel()
        self._task = None

    async def _work_off(self) -> None:
        while self._commits:
            if self._missed:
                logger.error("%r fell behind, and missed %d commits", self._listener, self._missed)
                self._missed = 0
            await self._tell(*self._commits.popleft())

    async def _tell(self, before: Match, after: Match) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await self._listener(before, after)
        except (Exception, asyncio.CancelledError):
            # Something that it awaited may have been cancelled: only `drop` ends this task.
            task = asyncio.current_task()
            if task and task.cancelling():
                raise
            logger.exception("%r failed at table %.6s", self._listener, after.id)
