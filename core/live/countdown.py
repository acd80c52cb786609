"""Time that runs only while the table lets it."""

import asyncio


class Countdown:
    """Started again for the same occasion, it goes on from where it was stopped."""

    def __init__(self) -> None:
        self.deadline: float | None = None
        """When it runs out, in the event loop's time. None while it is stopped."""
        self._occasion: int | None = None
        self._left = 0.0

    def left(self, occasion: int, full: float) -> float:
        return self._remaining() if occasion == self._occasion else full

    def start(self, occasion: int, full: float) -> None:
        self.deadline = asyncio.get_running_loop().time() + self.left(occasion, full)
        self._occasion = occasion

    def stop(self) -> None:
        self._left, self.deadline = self._remaining(), None

    def _remaining(self) -> float:
        if self.deadline is None:
            return self._left
        return max(0.0, self.deadline - asyncio.get_running_loop().time())
