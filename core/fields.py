"""Reading JSON that came from outside, where any value can be of any type."""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict, TypeVar

from core.refusal import Refusal, Why, require

Json = Mapping[str, Any]
T = TypeVar("T")


class OfASeat(TypedDict):
    """What every player's event has, in any game."""

    seat: NotRequired[int | None]
    """A screen leaves it out: its page adds it."""
    by: NotRequired[str]
    """The table adds it to what was not the player's own doing."""


def of_type(value: object, kind: type[T], field: str) -> T:
    # Not isinstance: True is an int to Python, but it is no seat and no ball.
    if type(value) is not kind:
        raise Refusal(Why.MALFORMED, field=field)
    return value


def read(source: Json, field: str, kind: type[T]) -> T:
    return of_type(source.get(field), kind, field)


def read_seat(event: Json, players: int) -> int:
    seat = read(event, "seat", int)
    require(0 <= seat < players, Why.MALFORMED, field="seat")
    return seat


def unknown_event(event: Json) -> Refusal:
    kind = event.get("type")
    return Refusal(Why.UNKNOWN_EVENT, type=f"{kind!r:.20}" if isinstance(kind, str) else "none")


def in_range(value: object, setting: str, allowed: range) -> int:
    if type(value) is not int or value not in allowed:
        raise Refusal(Why.OUT_OF_RANGE, setting=setting, least=allowed[0], most=allowed[-1])
    return value
