"""Not drawing again what has not changed."""

from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Memo:
    """One page's last result of each function. Unlike a shared cache, it goes with the page."""

    def __init__(self) -> None:
        self._last: dict[object, tuple[tuple[object, ...], Any]] = {}

    def __call__(self, draw: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """`draw` must depend on nothing but its arguments and the page's language."""
        last = self._last.get(draw)
        if last is None or last[0] != arguments:
            last = self._last[draw] = arguments, draw(*arguments)
        result: T = last[1]
        return result
