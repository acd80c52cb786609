"""The events of Apalabrados, exactly as a record writes them, and the reading of their tiles."""

import unicodedata
from typing import Literal, NotRequired, TypedDict

from core.apalabrados.board import Layout, Square, Tiles
from core.apalabrados.foul import Foul
from core.apalabrados.settings import Settings
from core.apalabrados.tiles import letter_of, spelt
from core.fields import OfASeat, of_type, read
from core.game import Event
from core.refusal import Why, require

Letters = str | list[str]
"""A string in format 1, and a list in the others."""


class BoardEvent(TypedDict):
    type: Literal["board"]
    layout: list[str]


class DrawEvent(TypedDict):
    type: Literal["draw"]
    seat: int
    letters: Letters


class PlaceEvent(OfASeat):
    type: Literal["place"]
    tiles: list[list[int | str]]
    """A row, a column and a letter for each."""
    insist: NotRequired[bool]


class ExchangeEvent(OfASeat):
    type: Literal["exchange"]
    letters: Letters


class RejectEvent(OfASeat):
    type: Literal["reject"]
    unknown: NotRequired[list[str]]
    word: NotRequired[str]
    why: NotRequired[str]


class AcceptEvent(OfASeat):
    type: Literal["accept"]
    always: NotRequired[bool]
    """From now on the table accepts the computer's words."""


class PlainEvent(OfASeat):
    type: Literal["withdraw", "pass", "resign"]


SeatEvent = PlaceEvent | ExchangeEvent | AcceptEvent | RejectEvent | PlainEvent
"""All that a player or a computer may send."""


def place_event(seat: int | None, tiles: Tiles) -> PlaceEvent:
    rows: list[list[int | str]] = [[*at, spelt(letter)] for at, letter in sorted(tiles.items())]
    return {"type": "place", "seat": seat, "tiles": rows}


def exchange_event(seat: int | None, letters: str, settings: Settings) -> ExchangeEvent:
    return {"type": "exchange", "seat": seat, "letters": write_letters(letters, settings)}


def write_letters(letters: str, settings: Settings) -> Letters:
    return letters if settings.record_format == 1 else list(map(spelt, letters))


def read_tiles(event: Event) -> Tiles:
    tiles: dict[Square, str] = {}
    for tile in read(event, "tiles", list):
        require(len(of_type(tile, list, "tiles")) == 3, Why.MALFORMED, field="tiles")
        square = of_type(tile[0], int, "tiles"), of_type(tile[1], int, "tiles")
        require(square not in tiles, Foul.SQUARE_TAKEN)
        tiles[square] = _letter(tile[2], "tiles")
    return tiles


def read_letters(event: Event, settings: Settings) -> str:
    if settings.record_format == 1:
        return _composed(read(event, "letters", str))
    letters = [_letter(tile, "letters") for tile in read(event, "letters", list)]
    require(all(len(letter) == 1 for letter in letters), Why.MALFORMED, field="letters")
    return "".join(letters)


def read_layout(event: Event) -> Layout:
    return tuple(of_type(row, str, "layout") for row in read(event, "layout", list))


def read_unknown_words(event: Event) -> tuple[str, ...]:
    """The words that a computer names when it rejects. A remark, so never an error."""
    words = event.get("unknown")
    return tuple(word for word in words if type(word) is str) if type(words) is list else ()


def _letter(written: object, field: str) -> str:
    tile = _composed(of_type(written, str, field))
    require(spelt(tile) == tile, Why.MALFORMED, field=field)
    return letter_of(tile)


def _composed(letters: str) -> str:
    # Some editors save Ñ as an N and a tilde.
    return unicodedata.normalize("NFC", letters)
