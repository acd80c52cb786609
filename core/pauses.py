"""A long search says where it could be interrupted, and whoever runs it decides whether it is."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)


def may_pause() -> None:
    """Call it every millisecond or so. It raises if the search is no longer wanted."""
    _pause.get()()


def with_pauses(pause: Callable[[], None], work: Callable[[], T]) -> T:
    before = _pause.set(pause)
    try:
        return work()
    finally:
        _pause.reset(before)
