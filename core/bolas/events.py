"""The events of Bolas, exactly as a record writes them."""

from typing import Literal, TypedDict

from core.fields import OfASeat


class DealEvent(TypedDict):
    type: Literal["deal"]
    hands: list[list[int]]


class PlayEvent(OfASeat):
    type: Literal["play"]
    ball: int


class PlainEvent(OfASeat):
    type: Literal["pass", "leave"]


SeatEvent = PlayEvent | PlainEvent
"""All that a player or a computer may send."""
