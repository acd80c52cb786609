"""The events of Apalabrados, exactly as a record writes them, and the reading of their tiles."""

import unicodedata
from typing import Literal, NotRequired, TypedDict

from core.apalabrados.board import Layout, Square, Tiles
from core.apalabrados.foul import Foul
from core.fields import OfASeat, of_type, read
from core.game import Event
from core.refusal import Why, require


class BoardEvent(TypedDict):
    type: Literal["board"]
    layout: list[str]


class DrawEvent(TypedDict):
    type: Literal["draw"]
    seat: int
    letters: str


class PlaceEvent(OfASeat):
    type: Literal["place"]
    tiles: list[list[int | str]]
    """A row, a column and a letter for each."""
    insist: NotRequired[bool]


class ExchangeEvent(OfASeat):
    type: Literal["exchange"]
    letters: str


class RejectEvent(OfASeat):
    type: Literal["reject"]
    unknown: NotRequired[list[str]]
    word: NotRequired[str]
    why: NotRequired[str]


class PlainEvent(OfASeat):
    type: Literal["accept", "withdraw", "pass", "resign"]


SeatEvent = PlaceEvent | ExchangeEvent | RejectEvent | PlainEvent
"""All that a player or a computer may send."""


def place_event(seat: int | None, tiles: Tiles) -> PlaceEvent:
    rows: list[list[int | str]] = [[*square, letter] for square, letter in sorted(tiles.items())]
    return {"type": "place", "seat": seat, "tiles": rows}


def read_tiles(event: Event) -> Tiles:
    tiles: dict[Square, str] = {}
    for tile in read(event, "tiles", list):
        require(len(of_type(tile, list, "tiles")) == 3, Why.MALFORMED, field="tiles")
        square = of_type(tile[0], int, "tiles"), of_type(tile[1], int, "tiles")
        require(square not in tiles, Foul.SQUARE_TAKEN)
        tiles[square] = _composed(of_type(tile[2], str, "tiles"))
    return tiles


def read_letters(event: Event) -> str:
    return _composed(read(event, "letters", str))


def read_layout(event: Event) -> Layout:
    return tuple(of_type(row, str, "layout") for row in read(event, "layout", list))


def read_unknown_words(event: Event) -> tuple[str, ...]:
    """The words that a computer names when it rejects. A remark, so never an error."""
    words = event.get("unknown")
    return tuple(word for word in words if type(word) is str) if type(words) is list else ()


def _composed(letters: str) -> str:
    # Some editors save Ñ as an N and a tilde.
    return unicodedata.normalize("NFC", letters)
