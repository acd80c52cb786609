"""Placing tiles: what each tap, drag and key does to a seat's draft.

The browser says only where the finger went. All that it means is decided here, in order, so the
same gestures give the same board however late their answers are seen.
"""

import unicodedata
from dataclasses import dataclass, field, replace
from math import dist
from typing import Any, NamedTuple

from core.apalabrados.board import ACROSS, DOWN, SQUARES, STAR, Square, Tiles, on_board, step
from core.apalabrados.draft import Draft, Tile
from core.apalabrados.tiles import TileSet
from core.apalabrados.view import View

Point = tuple[float, float]
"""A row and a column, with the centre of each square at whole numbers."""

_KEYSTROKES = 40


class Keystroke(NamedTuple):
    """Enough to take it back."""

    letter: str
    keys: str
    """What was typed for it: Q and QU are the same tile."""
    cursor: Square
    laid: Square | None = None
    missed: bool = False
    """It is not on the rack, or its square is off the board."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """`board` is always the board with the word that awaits its verdict."""

    draft: Draft = field(default_factory=Draft)
    cursor: Square | None = None
    """Where the next letter goes, or the first of the tiles that it will step over."""
    direction: Square = ACROSS
    aimed: bool = False
    """The last gesture put the cursor there."""
    picked: int | None = None
    """The tile that waits for a square."""
    typed: tuple[Keystroke, ...] = ()
    """The keys since the last gesture of another kind."""
    zoomed: bool = False
    """The tap that put the cursor there also zoomed, which may be all that it was for."""

    @classmethod
    def from_json(cls, stored: Any) -> "Attempt":
        (tiles, sent), cursor, direction, *_ = stored
        draft = Draft(tuple(Tile(int(n), letter, _square(at)) for n, letter, at in tiles), sent)
        return cls(draft, _square(cursor), _square(direction) or ACROSS)

    @property
    def missing(self) -> list[str]:
        """The letters that were typed and could not be laid."""
        return list(dict.fromkeys(key.letter for key in self.typed if key.missed))

    @property
    def runs_off_the_board(self) -> bool:
        return any(key.missed and not on_board(key.cursor) for key in self.typed)

    def cursor_shown(self, board: Tiles) -> Square | None:
        if self.cursor is None or self.aimed:
            return self.cursor
        square = self._next_free(self.cursor, board)
        return square if on_board(square) else None

    def following(self, view: View) -> "Attempt":
        draft = self.draft.following(view)
        return Attempt(draft) if draft.sent or self.draft.sent else replace(self, draft=draft)

    def tap_tile(self, tile_id: int, board: Tiles) -> "Attempt":
        if self.cursor:
            laid = self.lay(tile_id, board)
            return replace(laid, picked=tile_id) if self.zoomed and laid is not self else laid
        if self.draft.tile(tile_id).square:
            return self
        return Attempt(self.draft, picked=None if self.picked == tile_id else tile_id)

    def tap_square(
        self, square: Square, board: Tiles, *, again: bool = False, zoomed: bool = False
    ) -> "Attempt":
        """Tapping `again` at once turns the cursor, and never undoes what the first tap did."""
        if again and not self.aimed:
            return self
        if square in self.draft.placed:
            return Attempt(self.draft.lifted(square), self.cursor and square, self.direction)
        if self.picked is not None:
            return self.drop(self.picked, square, board)
        if square != self.cursor_shown(board):
            return Attempt(self.draft, square, ACROSS, aimed=True, zoomed=zoomed)
        if self.direction == ACROSS:
            return Attempt(self.draft, square, DOWN, aimed=True)
        return Attempt(self.draft)

    def lay(self, tile_id: int, board: Tiles) -> "Attempt":
        """At the cursor. A tile that has already left the rack stays where it is."""
        if self.draft.tile(tile_id).square:
            return self
        cursor, direction = self._writing_at()
        square = replace(self, direction=direction)._next_free(cursor, board)
        return Attempt(self.draft.put(tile_id, square, board), step(square, direction), direction)

    def drop(self, tile_id: int, point: Point, board: Tiles) -> "Attempt":
        """On the free square that is nearest."""
        own, taken = self.draft.tile(tile_id).square, {*board, *self.draft.placed}
        free = (square for square in SQUARES if square == own or square not in taken)
        return Attempt(self.draft.put(tile_id, min(free, key=lambda s: dist(s, point)), board))

    def rack(self, tile_id: int, position: int) -> "Attempt":
        cursor = self.cursor and (self.draft.tile(tile_id).square or self.cursor)
        return Attempt(self.draft.racked(tile_id, position), cursor, self.direction)

    def arrow(self, direction: Square, board: Tiles) -> "Attempt":
        shown = self.cursor_shown(board)
        square = step(shown, direction) if shown else STAR
        return Attempt(self.draft, square if on_board(square) else shown, self.direction, True)

    def turn(self, board: Tiles) -> "Attempt":
        direction = DOWN if self.direction == ACROSS else ACROSS
        return Attempt(self.draft, self.cursor_shown(board) or STAR, direction, aimed=True)

    def type(self, text: str, board: Tiles, tile_set: TileSet) -> "Attempt":
        attempt = self
        if text and unicodedata.combining(text[0]) and self.typed:
            # Some keyboards send the tilde of Ñ after the N, which must then be taken back.
            attempt, text = self.erase(board), self.typed[-1].keys + text
        for key in tile_set.fold(text):
            keys = attempt.typed[-1].keys + key if attempt.typed else key
            if keys != key and (compound := tile_set.typed_as(keys)):
                attempt = attempt.erase(board)._type(compound, keys, board)
            elif key.isalpha():
                attempt = attempt._type(tile_set.typed_as(key) or key, key, board)
        return attempt

    def erase(self, board: Tiles) -> "Attempt":
        if self.typed:
            *earlier, last = self.typed
            draft = self.draft.lifted(last.laid) if last.laid else self.draft
            return Attempt(draft, last.cursor, self.direction, typed=tuple(earlier))
        square, direction = self._writing_at()
        if not (self.aimed and square in self.draft.placed):
            square = step(square, direction, -1)
            while square in board:
                square = step(square, direction, -1)
        if square not in self.draft.placed:
            return self
        return Attempt(self.draft.lifted(square), square, direction)

    def erase_character(self, board: Tiles, tile_set: TileSet) -> "Attempt":
        """A phone's keyboard that rewrites NY as NS takes back only the Y."""
        kept = self.typed[-1].keys[:-1] if self.typed else ""
        return self.erase(board).type(kept, board, tile_set) if kept else self.erase(board)

    def _type(self, letter: str, keys: str, board: Tiles) -> "Attempt":
        cursor, direction = self._writing_at()
        spare = [t.id for t in self.draft.tiles if t.letter == letter and not t.square]
        pointed = Attempt(self.draft, cursor, direction)
        if {**board, **self.draft.placed}.get(cursor) == letter:
            after = replace(pointed, cursor=step(cursor, direction))
            key = Keystroke(letter, keys, cursor)
        elif not on_board(beyond := pointed._next_free(cursor, board)):
            after, key = pointed, Keystroke(letter, keys, beyond, missed=True)
        elif spare:
            after = pointed.lay(spare[0], board)
            key = Keystroke(letter, keys, cursor, after.draft.tile(spare[0]).square)
        else:
            after, key = pointed, Keystroke(letter, keys, cursor, missed=True)
        return replace(after, typed=(*self.typed, key)[-_KEYSTROKES:])

    def _writing_at(self) -> tuple[Square, Square]:
        """With no cursor, a word goes on after the tiles that are out, or starts on the star."""
        placed = self.draft.placed
        if self.cursor or not placed:
            return self.cursor or STAR, self.direction
        direction = DOWN if min(placed)[0] != max(placed)[0] else ACROSS
        return step(max(placed), direction), direction

    def _next_free(self, square: Square, board: Tiles) -> Square:
        while square in board or square in self.draft.placed:
            square = step(square, self.direction)
        return square


def _square(stored: Any) -> Square | None:
    return stored and (int(stored[0]), int(stored[1]))
