"""Checking what was read from a file against the type that the code will take it for."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

T = TypeVar("T")
Check = Callable[[Any], bool]


def reader_of(kind: type[T]) -> Callable[[object], T]:
    """Turns a value in its JSON form into this type, or raises `ValueError`.

    A missing field takes its default, and an unknown one is no fault.
    """
    adapter = TypeAdapter(kind)
    # As JSON, in which a list is a tuple but "1" is no number. Half a surrogate pair, which no
    # page or file could be encoded with, is refused on the way.
    return lambda value: adapter.validate_json(to_json(value), strict=True)


def shape_of(kind: Any) -> Check:
    """A test of whether a value is this type in its JSON form."""
    read = reader_of(kind)

    def fits(value: object) -> bool:
        try:
            read(value)
        except ValueError:
            return False
        return True

    return fits
