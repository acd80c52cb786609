"""What tables remember that is no part of a match: a half-placed word, or who has seen what.

A note outlives its pages, its table and an orderly stop. A kill loses it, and the oldest goes
when there are too many, so nothing may depend on one being there.
"""

from collections import OrderedDict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from core import limits

T = TypeVar("T")


class _Stored(NamedTuple):
    json: Any


class Notes:
    """A note is a frozen value that JSON can hold: tuples, dataclasses, strings and numbers."""

    def __init__(self, stored: Mapping[str, Any] | None = None) -> None:
        self._notes = OrderedDict[str, Any]((k, _Stored(v)) for k, v in (stored or {}).items())

    def get(self, key: str, revive: Callable[[Any], T]) -> T | None:
        """`revive` makes a note again from its JSON form, after a restart."""
        note = self._notes.get(key)
        if not isinstance(note, _Stored):
            return note
        with suppress(ValueError, TypeError, LookupError):
            return revive(note.json)
        return None

    def put(self, key: str, note: object) -> None:
        """None takes it away."""
        self._notes.pop(key, None)
        if note is not None:
            self._notes[key] = note
        if len(self._notes) > limits.IN_ALL:
            self._notes.popitem(last=False)

    def all(self) -> dict[str, Any]:
        return {k: v.json if isinstance(v, _Stored) else v for k, v in self._notes.items()}
