"""The board in words, row by row, for someone who cannot see it."""

from collections.abc import Iterator

from markupsafe import Markup

from core.apalabrados.board import ACROSS, DOWN, SIZE, Square, Tiles, step
from core.apalabrados.tiles import spelt
from core.apalabrados.view import View
from ui.apalabrados.board import PREMIUMS, square_name
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.verbatim import Verbatim


def board_in_words(view: View) -> Markup:
    return join(_row(view, row) for row in range(SIZE))


def _row(view: View, row: int) -> Child:
    tiles, squares = view.occupied, [(row, column) for column in range(SIZE)]
    words = [line for square in squares for line in _words_from(square, tiles)]
    premiums = [
        f"{square_name(square)}: {_(PREMIUMS[kind][2])}"
        for square in squares
        if (kind := view.layout[row][square[1]]) in PREMIUMS and square not in tiles
    ]
    lines = tag("ul", (tag("li", line) for line in words + premiums))
    return bool(words or premiums) and [tag("h3", _("Row {number}", number=row + 1)), lines]


def _words_from(start: Square, tiles: Tiles) -> Iterator[str]:
    for direction, name in ((ACROSS, _("across")), (DOWN, _("down"))):
        letters, square = "", start
        while square in tiles:
            letters, square = letters + tiles[square], step(square, direction)
        if len(letters) > 1 and step(start, direction, -1) not in tiles:
            yield f"{square_name(start)}, {name}: {Verbatim(spelt(letters))}"
