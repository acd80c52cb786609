"""Rate limits, on a clock that cannot jump."""

import time
from collections import OrderedDict
from collections.abc import Hashable

from core.limits import Rate

_MOST_KEYS = 10_000


class Throttle:
    """For each key, the moment at which all that it has used will have been earned back."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._clear_at: OrderedDict[Hashable, float] = OrderedDict()

    def take(self, key: Hashable) -> bool:
        """Use up one, if one is left."""
        if not self.has_left(key):
            return False
        debt = self._debt(key)
        self._forget_oldest()
        self._clear_at[key] = time.monotonic() + debt + self._rate.every
        self._clear_at.move_to_end(key)
        return True

    def give_back(self, key: Hashable) -> None:
        if key in self._clear_at:
            self._clear_at[key] -= self._rate.every

    def has_left(self, key: Hashable) -> bool:
        return self._debt(key) <= (self._rate.burst - 1) * self._rate.every

    def is_clear(self, key: Hashable) -> bool:
        return not self._debt(key)

    def _debt(self, key: Hashable) -> float:
        return max(0.0, self._clear_at.get(key, 0.0) - time.monotonic())

    def _forget_oldest(self) -> None:
        keys = self._clear_at
        while keys and (len(keys) >= _MOST_KEYS or self.is_clear(next(iter(keys)))):
            keys.popitem(last=False)
