"""Who is looking at which match, and so when a notice should go, if at all."""

import asyncio
from collections.abc import Callable, Collection
from typing import NamedTuple
from weakref import WeakKeyDictionary

from core.live.viewers import OpenPage
from core.notices.news import News, Notice

# In seconds.
DOUBT = 60.0
"""Longer than it takes to find that a page which seemed to be looking has lost its connection."""
GRACE = 15.0
"""In a game of one sitting: the time to notice a turn without being called."""
BETWEEN_CALLS = 600.0
"""In such a game: the least time between two calls to one seat."""

_Seat = tuple[str, int]
"""The ids of a match and of a chair."""


class _Held(NamedTuple):
    timer: asyncio.TimerHandle
    browsers: Collection[str]


class Attention:
    """It holds at most one notice for each seat, and none for longer than `BETWEEN_CALLS`."""

    def __init__(self) -> None:
        self._looking: WeakKeyDictionary[OpenPage, str] = WeakKeyDictionary()
        self._held: dict[_Seat, _Held] = {}
        self._quiet_until: dict[_Seat, float] = {}

    def report(self, page: OpenPage, match_id: str, *, looking: bool) -> None:
        """A page that looks, or was looking until now, has shown whatever was held back."""
        if self._looking.pop(page, None) or looking:
            for seat, held in list(self._held.items()):
                if seat[0] == match_id and page.browser in held.browsers:
                    self._held.pop(seat).timer.cancel()
        if looking:
            self._looking[page] = match_id

    def is_on(self, match_id: str, browsers: Collection[str]) -> bool:
        return any(
            shown == match_id and page.browser in browsers and page.connected
            for page, shown in self._looking.items()
        )

    def when_due(self, notice: Notice, send: Callable[[Notice], bool]) -> None:
        """`send` says whether there was still anything to tell."""
        loop, match = asyncio.get_running_loop(), notice.match
        chair = match.chairs[notice.seat]
        seat = match.id, chair.id
        delay = DOUBT if self.is_on(match.id, chair.browsers) else 0.0
        paced = notice.news is News.TURN and bool(match.game.clocks)
        if paced:
            delay = max(delay, GRACE, self._quiet_until.get(seat, 0.0) - loop.time())

        def release() -> None:
            self._held.pop(seat, None)
            if not self.is_on(match.id, chair.browsers) and send(notice) and paced:
                now = loop.time()
                self._quiet_until = {key: at for key, at in self._quiet_until.items() if at > now}
                self._quiet_until[seat] = now + BETWEEN_CALLS

        if notice.news is News.CHAT and seat in self._held:
            if not delay:
                send(notice)  # and the turn that is held back keeps its place
            return
        if held := self._held.pop(seat, None):
            held.timer.cancel()
        if delay:
            self._held[seat] = _Held(loop.call_later(delay, release), chair.browsers)
        else:
            release()

    def stop(self) -> None:
        while self._held:
            self._held.popitem()[1].timer.cancel()
