"""The board, in layers: squares that never change, and the tiles over them."""

from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from core.apalabrados import board
from core.apalabrados.board import SQUARES, STAR, Layout, Square, Tiles
from core.apalabrados.tiles import TileSet, spelt
from ui.kit.controls import Attribute
from ui.kit.language import N_, _, cached
from ui.kit.markup import join, tag

# For each premium: its class, its label on the board, and its name.
PREMIUMS = {
    board.DOUBLE_LETTER: ("dl", N_("DL"), N_("Double letter")),
    board.TRIPLE_LETTER: ("tl", N_("TL"), N_("Triple letter")),
    board.DOUBLE_WORD: ("dw", N_("DW"), N_("Double word")),
    board.TRIPLE_WORD: ("tw", N_("TW"), N_("Triple word")),
}


def square_name(square: Square) -> str:
    return f"{chr(ord('A') + square[1])}{square[0] + 1}"


@cache
def area(square: Square) -> str:
    return f"grid-area:{square[0] + 1}/{square[1] + 1}"


def squares(layout: Layout) -> Markup:
    drawn = _squares_by_premium()
    return Markup("".join(drawn[premium][n] for n, premium in enumerate("".join(layout))))


@cache
def labels() -> Markup:
    """The letters and numbers by which squares are named."""
    names = [square_name((number, number)) for number in range(board.SIZE)]
    columns, rows = (tag("i", name[0]) for name in names), (tag("i", name[1:]) for name in names)
    return join(tag("p", columns, aria_hidden="true"), tag("p", rows, aria_hidden="true"))


def tile(selector: str, letter: str, tile_set: TileSet, **attributes: Attribute) -> Markup:
    text = spelt(letter)
    return tag(
        selector, text, **attributes, data_v=tile_set.values[letter], data_long=len(text) > 1
    )


def tiles(placed: Tiles, kind: str, tile_set: TileSet) -> Markup:
    # Written out, since `tag` would be most of a move's cost. No player's text can get in here.
    start, ends = f'<b class="{kind}"' if kind else "<b", _tile_ends(tile_set)
    return Markup("".join(f'{start} style="{area(at)}"{ends[placed[at]]}' for at in placed))


def letters(text: Iterable[str], tile_set: TileSet) -> Markup:
    """Tiles in a row, away from the board."""
    row = (tile("b.tile", letter, tile_set) for letter in text)
    return tag("span.letters", row, translate="no")


def still_board(
    layout: Layout,
    settled: Tiles,
    marked: Tiles,
    tile_set: TileSet,
    mark: str = "new",
) -> Markup:
    """A board to look at, not to play on. It is sent for each step, so a cell is one element."""
    ends = _tile_ends(tile_set)

    def cell(square: Square) -> str:
        if square in marked:
            return f'<b class="{mark}"{ends[marked[square]]}'
        if square in settled:
            return f"<b{ends[settled[square]]}"
        premium = layout[square[0]][square[1]]
        return _square(square, premium) if square == STAR else _bare_square(premium)

    cells = Markup("".join(map(cell, SQUARES)))
    layers = tag("div.coordinates", labels()), tag("div.squares.tiles", cells)
    return tag("div.viewport", tag("div.board", layers, aria_hidden="true", translate="no"))


@cached(64)
def _bare_square(premium: str) -> Markup:
    if premium not in PREMIUMS:
        return tag("i")
    css, label, name = PREMIUMS[premium]
    return tag(f"i.{css}", _(label), title=_(name))


@cache
def _tile_ends(tile_set: TileSet) -> dict[str, str]:
    return {
        letter: str(tile("b", letter, tile_set)).removeprefix("<b") for letter in tile_set.values
    }


@cached(4)
def _squares_by_premium() -> dict[str, list[Markup]]:
    kinds = board.PLAIN, *PREMIUMS
    return {premium: [_square(square, premium) for square in SQUARES] for premium in kinds}


def _square(square: Square, premium: str) -> Markup:
    """The keyboard has a cursor of its own, so a square is not a control for it."""
    if premium not in PREMIUMS:
        return tag("i", data_square=square_name(square))
    css, label, name = PREMIUMS[premium]
    # As an entity: one wide character would double the memory of the whole layer.
    text = Markup("&starf;") if square == STAR else _(label)
    return tag(f"i.{css}", text, data_square=square_name(square), title=_(name))
