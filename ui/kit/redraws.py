"""Pages where nobody is playing are drawn between moves, and once for a burst of news."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from weakref import WeakMethod

from core.lull import lull
from core.watches import refresh_each
from ui.kit.turnstile import let_moves_pass

PATIENCE = 0.5
"""How long a page waits for a lull, in seconds."""


class Redraws:
    def __init__(self) -> None:
        self._due: dict[WeakMethod[Callable[[], None]], float] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, redraw: Callable[[], None]) -> None:
        """`redraw` is a page's method. Waiting here does not keep the page in memory."""
        self._due.setdefault(WeakMethod(redraw), asyncio.get_running_loop().time() + PATIENCE)
        if self._task is None or self._task.done():
            # A task keeps its context, which would keep some page's request.
            self._task = asyncio.create_task(self._work_off(), context=Context())

    async def _work_off(self) -> None:
        while self._due:
            await lull(next(iter(self._due.values())))
            await let_moves_pass()
            self._draw_the_oldest()

    def _draw_the_oldest(self) -> None:
        del self._due[oldest := next(iter(self._due))]
        if redraw := oldest():
            refresh_each([redraw])
