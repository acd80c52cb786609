"""Background work rests as it goes, since a busy thread slows every move that meets it.

Without it, the benchmark's evening has a p99 of 2.7 s.
"""

import time

REST = 5
"""For each second of work."""
_STRETCH = 0.002


class Rests:
    def __init__(self) -> None:
        self._since = time.monotonic()

    def take(self) -> None:
        """For a thread, wherever its work can wait."""
        if (worked := time.monotonic() - self._since) >= _STRETCH:
            time.sleep(REST * worked)
            self._since = time.monotonic()
