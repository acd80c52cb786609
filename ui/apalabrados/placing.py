"""The gestures that arrange tiles before they are sent, and how the rack and the trial look."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from core.apalabrados.attempt import Attempt, Point
from core.apalabrados.board import ACROSS, SQUARES, Square
from core.apalabrados.draft import Draft, Tile
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import RACK_SIZE, TileSet, spelt
from core.apalabrados.view import View
from core.refusal import Why, require
from ui.apalabrados import board
from ui.apalabrados.board import PREMIUMS, area, square_name
from ui.kit.language import _
from ui.kit.markup import Child, flags, join, tag
from ui.kit.tap import Tap
from ui.table.part import Part

_BY_FINGER = {"tile", "square", "put", "shift", "rack", "lift"}
GESTURES = frozenset({*_BY_FINGER, "lay", "arrow", "turn", "type", "erase", "enter", "recall"})

_ARROWS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
_HUNDREDTHS = range(100)


class Placing(Part):
    @property
    def view(self) -> View:
        view: View = self.match.view(self.page.seat)
        return view

    @property
    def attempt(self) -> Attempt:
        """Kept by seat rather than by page, so that a reload or a second tab loses nothing."""
        return self.table.services.notes.get(self._note, Attempt.from_json) or Attempt()

    @property
    def draft(self) -> Draft:
        return self.attempt.draft

    def catch_up(self) -> None:
        if self.page.seat is not None and self.match.views:
            attempt = None if self.view.ending else self.attempt.following(self.view)
            self.table.services.notes.put(self._note, attempt)

    def keep(self, draft: Draft) -> None:
        """Start afresh from this draft, with no cursor."""
        self._store(Attempt(draft))

    def draw_trial(self, view: View, draft: Draft) -> Markup:
        placed = not draft.sent and [_tile(t, view.tile_set) for t in draft.tiles if t.square]
        return join(placed, self._draw_cursor(view, draft))

    def draw_rack(self, draft: Draft) -> Markup:
        """A tile on the board leaves its gap, so that the others do not move under the finger."""
        return self.page.memo(_rack, draft.tiles, self.attempt.picked, self.view.tile_set)

    def on_tile(self, tap: Tap) -> None:
        self._change(self.attempt.tap_tile(tap.number, self.view.occupied))

    def on_square(self, tap: Tap) -> None:
        square, again = _square(tap.number), bool(tap.text("again"))
        zoomed = bool(tap.text("zoomed"))
        self._change(
            self.attempt.tap_square(square, self.view.occupied, again=again, zoomed=zoomed)
        )

    def on_lay(self, tap: Tap) -> None:
        self._change(self.attempt.lay(tap.number, self.view.occupied))

    # A drag names where it began. If no tile is there any more, it moves nothing.

    def on_put(self, tap: Tap) -> None:
        tile, square = tap.numbers(2)
        if not self.draft.tile(tile).square:
            self._change(self.attempt.drop(tile, _point(square, tap), self.view.occupied))

    def on_shift(self, tap: Tap) -> None:
        origin, square = tap.numbers(2)
        if tile := self._tile_on(origin):
            self._change(self.attempt.drop(tile.id, _point(square, tap), self.view.occupied))

    def on_rack(self, tap: Tap) -> None:
        tile, position = tap.numbers(2)
        if not self.draft.tile(tile).square:
            self._change(self.attempt.rack(tile, position))

    def on_lift(self, tap: Tap) -> None:
        origin, position = tap.numbers(2)
        if tile := self._tile_on(origin):
            self._change(self.attempt.rack(tile.id, position))

    def on_recall(self, tap: Tap) -> None:
        self._change(Attempt(self.draft.recalled()))

    def on_shuffle(self, tap: Tap) -> None:
        self._change(replace(self.attempt, draft=self.draft.shuffled(self.table.services.rng)))

    def on_turn(self, tap: Tap) -> None:
        self._change(self.attempt.turn(self.view.occupied))

    def on_arrow(self, tap: Tap) -> None:
        require(tap.value in _ARROWS, Why.MALFORMED)
        self._change(self.attempt.arrow(_ARROWS[tap.value], self.view.occupied))

    def on_type(self, tap: Tap) -> None:
        view = self.view
        self._change(self.attempt.type(tap.value[: 3 * RACK_SIZE], view.occupied, view.tile_set))

    def on_erase(self, tap: Tap) -> None:
        attempt, view = self.attempt, self.view
        by_character = attempt.erase_character(view.occupied, view.tile_set) if tap.value else None
        self._change(by_character or attempt.erase(view.occupied))

    @property
    def _note(self) -> str:
        return f"attempt {self.match.id} {self.page.seat}"

    def _change(self, attempt: Attempt) -> None:
        """A word that has been sent is the opponent's to judge, so a late gesture does nothing."""
        if not self.draft.sent:
            self._store(attempt)

    def _store(self, attempt: Attempt) -> None:
        self.table.services.notes.put(self._note, attempt)
        if chair := self.page.chair:
            self.table.refresh(chair)

    def _tile_on(self, index: int) -> Tile | None:
        return next((tile for tile in self.draft.tiles if tile.square == _square(index)), None)

    def _draw_cursor(self, view: View, draft: Draft) -> Child:
        attempt = self.attempt
        if (cursor := attempt.cursor_shown(view.occupied)) is None:
            return None
        premium = PREMIUMS.get(view.layout[cursor[0]][cursor[1]])
        letter = view.occupied.get(cursor) or draft.placed.get(cursor)
        across = attempt.direction == ACROSS
        about = spelt(letter) if letter else _(premium[2]) if premium else ""
        direction = _("across") if across else _("down")
        return tag(
            "i.cursor",
            tag("span", "" if letter else "→" if across else "↓", aria_hidden="true"),
            tag("span.spoken", f"{square_name(cursor)} {about}, {direction}"),
            style=area(cursor),
            id="cursor",
            role="status",
        )


def _square(index: int) -> Square:
    require(index < len(SQUARES), Foul.OFF_THE_BOARD)
    return SQUARES[index]


def _point(index: int, tap: Tap) -> Point:
    """Where in the square the finger let go, which counts if that square is taken."""
    row, column = _square(index)
    down, across = (tap.whole(axis, _HUNDREDTHS) if tap.text(axis) else 50 for axis in "yx")
    return row + (down - 49.5) / 100, column + (across - 49.5) / 100


@lru_cache(512)
def _slot(tile: Tile, tile_set: TileSet, *, picked: bool) -> Markup:
    on_rack = not tile.square and _tile(tile, tile_set, picked=picked)
    return tag("span.slot", on_rack, id=f"slot-{tile.id}", data_slot=tile.id)


@lru_cache(512)
def _tile(tile: Tile, tile_set: TileSet, *, picked: bool = False) -> Markup:
    return board.tile(
        "button.tile" + flags(picked=picked),
        tile.letter,
        tile_set,
        id=f"tile-{tile.id}",
        data_tile=tile.id,
        style=area(tile.square) if tile.square else None,
        tabindex=-1 if tile.square else None,
        data_sound="tile" if tile.square else None,
    )


def _rack(tiles: Sequence[Tile], picked: int | None, tile_set: TileSet) -> Markup:
    slots = (_slot(tile, tile_set, picked=tile.id == picked) for tile in tiles)
    return tag("div.slots", slots, role="group", aria_label=_("Your tiles"), translate="no")
