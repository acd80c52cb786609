"""Which matches have waited two days for someone.

A wait is timed on the event loop's clock, which cannot jump. The calendar is asked only once, of a
wait that began before this run, and not at start-up, when a Pi's clock may yet be wrong.
"""

import asyncio
import math
import time
from collections.abc import Iterable

from core.matches.summary import Summary

AFTER = 2 * 24 * 3600.0


class Reminders:
    def __init__(self) -> None:
        self._since: dict[str, float] = {}

    def restart(self, match_id: str) -> None:
        self._since[match_id] = asyncio.get_running_loop().time()

    def settle(self, match_id: str) -> None:
        """It is not due again until it moves on."""
        self._since[match_id] = math.inf

    def due(self, waiting: Iterable[Summary]) -> list[str]:
        """Those that are not among these are forgotten."""
        now = asyncio.get_running_loop().time()
        self._since = {
            s["id"]: self._since.get(s["id"], now - max(0.0, time.time() - s["updated"]))
            for s in waiting
        }
        return [match_id for match_id, since in self._since.items() if now - since >= AFTER]
