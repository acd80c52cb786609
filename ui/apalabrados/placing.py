"""Arranging tiles before they are sent: by drag, by tap, or by typing."""

import unicodedata
from collections import OrderedDict
from functools import lru_cache

from markupsafe import Markup

from core.apalabrados.board import ACROSS, DOWN, SQUARES, STAR, Square, on_board, step
from core.apalabrados.draft import Draft, Tile
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import RACK_SIZE, VALUES, fold
from core.apalabrados.view import View
from core.refusal import Refusal, Why, require
from ui.apalabrados.board import PREMIUMS, area, square_name
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.table.part import Part

GESTURES = frozenset(
    {"put", "lay", "rack", "aim", "arrow", "turn", "type", "erase", "enter", "recall"}
)

_ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
_MOST_DRAFTS = 4_000

# Kept by seat rather than by page, so that a reload, a second tab or a phone's nap loses nothing.
_drafts: OrderedDict[tuple[str, int | None], Draft] = OrderedDict()


class Placing(Part):
    cursor: Square | None = None
    direction = ACROSS
    _before_typing: tuple[Draft, Square | None, str] | None = None

    @property
    def view(self) -> View:
        view: View = self.match.view(self.page.seat)
        return view

    @property
    def draft(self) -> Draft:
        return self.following(self.view)

    def following(self, view: View) -> Draft:
        return _drafts.get((self.match.id, view.seat), Draft()).following(view)

    def catch_up(self) -> None:
        if self.page.seat not in self.match.views or self.page.seat is None:
            return
        key, view, draft = (self.match.id, self.page.seat), self.view, self.draft
        _drafts.pop(key, None)
        if not view.ending:
            _drafts[key] = draft
        if len(_drafts) > _MOST_DRAFTS:
            _drafts.popitem(last=False)
        if draft.sent or view.ending:
            self.cursor = None

    def keep(self, draft: Draft) -> None:
        _drafts[self.match.id, self.page.seat] = draft
        if chair := self.page.chair:
            self.table.refresh(chair)

    def draw_trial(self, view: View, draft: Draft) -> Markup:
        placed = [] if draft.sent else [_tile(tile) for tile in draft.tiles if tile.square]
        return join(placed, self._draw_cursor(view, draft))

    def draw_rack(self, draft: Draft) -> Markup:
        """A tile on the board leaves its gap, so that the others do not move under the finger."""
        slots = (
            tag("span.slot", not tile.square and _tile(tile), id=f"slot-{tile.id}")
            for tile in draft.tiles
        )
        return tag("div.slots", slots, role="group", aria_label=_("Your tiles"))

    def on_put(self, tap: Tap) -> None:
        tile, square = tap.numbers(2)
        self.keep(self.draft.put(tile, _square(square), self.view.occupied))
        self.cursor = None

    def on_lay(self, tap: Tap) -> None:
        self._lay(self.draft.tile(tap.number))

    def on_rack(self, tap: Tap) -> None:
        self.keep(self.draft.racked(*tap.numbers(2)))

    def on_recall(self, tap: Tap) -> None:
        self.keep(self.draft.recalled())
        self.cursor = None

    def on_shuffle(self, tap: Tap) -> None:
        self.keep(self.draft.shuffled(self.table.services.rng))

    def on_aim(self, tap: Tap) -> None:
        """A square's first tap points across, its second down, and its third lets go."""
        square = _square(tap.number)
        if square != self.cursor:
            self.cursor, self.direction = square, ACROSS
        elif self.direction == ACROSS:
            self.direction = DOWN
        else:
            self.cursor = None

    def on_turn(self, tap: Tap) -> None:
        self.direction = DOWN if self.direction == ACROSS else ACROSS

    def on_arrow(self, tap: Tap) -> None:
        require(tap.value in _ARROWS, Why.MALFORMED)
        square = step(self.cursor, _ARROWS[tap.value]) if self.cursor else STAR
        self.cursor = square if on_board(square) else self.cursor

    def on_type(self, tap: Tap) -> None:
        text = tap.value[: 3 * RACK_SIZE]
        if text and unicodedata.combining(text[0]) and self._before_typing:
            # Some keyboards send the tilde of Ñ after the N, which must then be taken back.
            draft, self.cursor, last = self._before_typing
            self.keep(draft)
            text = last + text
        for letter in fold(text).replace(" ", ""):
            self._before_typing = self.draft, self.cursor, letter
            self._lay(self.draft.spare(letter))

    def on_erase(self, tap: Tap) -> None:
        placed, occupied = self.draft.placed, self.view.occupied
        square = self.cursor
        if square and square not in placed:
            square = step(square, self.direction, -1)
            while square in occupied:
                square = step(square, self.direction, -1)
        if square in placed and square:
            self.keep(self.draft.lifted(square))
            self.cursor = square

    def _lay(self, tile: Tile) -> None:
        """At the cursor, which skips the tiles in its way."""
        draft, occupied = self.draft, self.view.occupied
        square = self._next_free(self.cursor or STAR, {*occupied, *draft.placed})
        self.keep(draft.put(tile.id, square, occupied))
        following = self._next_free(square, {*occupied, *draft.placed, square})
        self.cursor = following if on_board(following) else square

    def _next_free(self, square: Square, taken: set[Square]) -> Square:
        while square in taken:
            square = step(square, self.direction)
        return square

    def _draw_cursor(self, view: View, draft: Draft) -> Child:
        if self.cursor is None:
            return None
        premium = PREMIUMS.get(view.layout[self.cursor[0]][self.cursor[1]])
        letter = view.occupied.get(self.cursor) or draft.placed.get(self.cursor)
        across = self.direction == ACROSS
        about = letter or (_(premium[2]) if premium else "")
        direction = _("across") if across else _("down")
        spoken = f"{square_name(self.cursor)} {about}, {direction}"
        return tag(
            "i.cursor",
            tag("span", "" if letter else "→" if across else "↓", aria_hidden="true"),
            tag("span.spoken", spoken),
            style=area(self.cursor),
            id="cursor",
            role="status",
        )


def _square(index: int) -> Square:
    if index >= len(SQUARES):
        raise Refusal(Foul.OFF_THE_BOARD)
    return SQUARES[index]


@lru_cache(512)
def _tile(tile: Tile) -> Markup:
    return tag(
        "button.tile",
        tile.letter,
        id=f"tile-{tile.id}",
        data_tile=tile.id,
        data_v=VALUES[tile.letter],
        style=area(tile.square) if tile.square else None,
        tabindex=-1 if tile.square else None,
    )
