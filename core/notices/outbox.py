"""Notices on their way out. Each browser has a queue of its own, so none waits for another's."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from core import limits
from core.notices.news import AnyNotice
from core.notices.sender import Answer, Receipt

Send = Callable[[str, AnyNotice], Awaitable[Receipt | None]]
"""To a browser. None if the notice is no longer wanted."""

SETBACKS = (30.0, 300.0, 1800.0)
"""The least seconds before each further try."""
LONGEST_WAIT = 6 * 3600.0

logger = logging.getLogger(__name__)


class Outbox:
    def __init__(self) -> None:
        self._queues: dict[str, dict[str, AnyNotice]] = {}
        """For each browser, the latest notice on each subject."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._quiet_until: dict[str, float] = {}
        self._overflowing = False

    def post(self, browser: str, notice: AnyNotice, send: Send) -> None:
        if notice.subject not in self._queues.get(browser, ()) and not self._has_room():
            return
        if browser not in self._queues:
            self._queues[browser] = {}
            task = asyncio.create_task(self._work_off(browser, send))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._queues[browser][notice.subject] = notice

    def heed(self, browser: str, receipt: Receipt) -> None:
        """Leave a busy service alone for as long as it asks."""
        now = asyncio.get_running_loop().time()
        self._quiet_until = {key: at for key, at in self._quiet_until.items() if at > now}
        if receipt.answer is Answer.BUSY or (receipt.answer is Answer.UNREACHABLE and receipt.wait):
            self._quiet_until[browser] = now + min(max(receipt.wait, SETBACKS[0]), LONGEST_WAIT)

    def quiet_for(self, browser: str) -> float:
        return max(0.0, self._quiet_until.get(browser, 0.0) - asyncio.get_running_loop().time())

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _has_room(self) -> bool:
        full = sum(map(len, self._queues.values())) >= limits.IN_ALL
        if full and not self._overflowing:
            logger.error("%d notices are waiting: new ones are dropped", limits.IN_ALL)
        self._overflowing = full
        return not full

    async def _work_off(self, browser: str, send: Send) -> None:
        queue = self._queues[browser]
        try:
            while queue:
                await self._send_first(browser, queue, send)
        except Exception:
            logger.exception("A notice could not be sent")
        finally:
            del self._queues[browser]

    async def _send_first(self, browser: str, queue: dict[str, AnyNotice], send: Send) -> None:
        subject = next(iter(queue))
        for setback in (0.0, *SETBACKS):
            await asyncio.sleep(max(setback, self.quiet_for(browser)))
            notice = queue[subject]
            receipt = await send(browser, notice)
            if receipt is None:
                break
            self.heed(browser, receipt)
            if receipt.answer not in (Answer.BUSY, Answer.UNREACHABLE):
                break
        if queue[subject] is notice:  # or else the match moved on while this one was in the air
            del queue[subject]
