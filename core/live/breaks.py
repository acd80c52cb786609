"""The break after each match, timed on a clock that cannot jump. A long one ends its evening."""

import time

from core import limits
from core.matches.summary import Summary


class Breaks:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._began: dict[str, float] = {}

    def begin(self, match_id: str) -> None:
        self._began = {key: at for key, at in self._began.items() if not self.is_long(key)}
        self._began[match_id] = time.monotonic()

    def is_long(self, match_id: str) -> bool:
        """For certain. A match that ended before this run has rested for at least as long."""
        return time.monotonic() - self._began.get(match_id, self._started) > _longest()

    def is_in_doubt(self, ended: Summary) -> bool:
        """The server may have been off or asleep for days, and only the players know."""
        seems_long = time.time() - ended["updated"] > _longest()
        return not self.is_long(ended["id"]) and (ended["id"] not in self._began or seems_long)


def _longest() -> int:
    return limits.HOURS_BETWEEN_MATCHES * 60 * 60
