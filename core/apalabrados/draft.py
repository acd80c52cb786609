"""A player's rack in their own order, with the tiles that they are trying out on the board."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import NamedTuple

from core.apalabrados.board import Square, Tiles, on_board
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import TileSet
from core.apalabrados.view import View
from core.refusal import Refusal, Why, require


class Tile(NamedTuple):
    id: int
    """Tells two As apart, and stays the same when the rack is reordered."""
    letter: str
    square: Square | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    tiles: tuple[Tile, ...] = ()
    sent: bool = False
    """Its tiles on the board are the word that awaits a verdict."""

    @property
    def placed(self) -> Tiles:
        return {tile.square: tile.letter for tile in self.tiles if tile.square}

    def following(self, view: View) -> "Draft":
        """Catch up with the match, keeping the order and as much of the word as still fits."""
        mine = view.pending if view.player == view.seat else None
        if mine and self.sent and self.placed == mine.tiles:
            return self
        draft = self._after_verdict(view.board) if self.sent else self
        draft = draft._holding(view.rack)
        if mine is None:
            taken = view.occupied
            return Draft(tuple(_lifted(t) if t.square in taken else t for t in draft.tiles))
        if draft.placed != mine.tiles:
            draft = draft.recalled()
            for square, letter in mine.tiles.items():
                draft = draft._with(draft.spare(letter, view.tile_set)._replace(square=square))
        return replace(draft, sent=True)

    def spare(self, letter: str, tile_set: TileSet) -> Tile:
        """The first tile with this letter that is still on the rack."""
        require(letter in tile_set.values, Foul.NO_SUCH_TILE, letter=letter)
        for tile in self.tiles:
            if tile.letter == letter and not tile.square:
                return tile
        raise Refusal(Foul.NOT_ON_RACK)

    def put(self, tile_id: int, square: Square, occupied: Tiles) -> "Draft":
        tile = self.tile(tile_id)
        require(on_board(square), Foul.OFF_THE_BOARD)
        free = square == tile.square or (square not in occupied and square not in self.placed)
        require(free, Foul.SQUARE_TAKEN)
        return self._with(tile._replace(square=square))

    def lifted(self, square: Square) -> "Draft":
        return Draft(tuple(_lifted(t) if t.square == square else t for t in self.tiles))

    def racked(self, tile_id: int, position: int) -> "Draft":
        """Back on the rack, at this place in its order."""
        require(0 <= position < len(self.tiles), Why.MALFORMED, field="position")
        others = [tile for tile in self.tiles if tile.id != tile_id]
        others.insert(position, _lifted(self.tile(tile_id)))
        return Draft(tuple(others))

    def without(self, tile_ids: Collection[int]) -> "Draft":
        """Of two equal letters, the match does not know which one was exchanged."""
        return Draft(tuple(_lifted(tile) for tile in self.tiles if tile.id not in tile_ids))

    def recalled(self) -> "Draft":
        return Draft(tuple(map(_lifted, self.tiles)))

    def shuffled(self, rng: Random) -> "Draft":
        return replace(self, tiles=tuple(rng.sample(self.tiles, len(self.tiles))))

    def tile(self, tile_id: int) -> Tile:
        for tile in self.tiles:
            if tile.id == tile_id:
                return tile
        raise Refusal(Foul.NOT_ON_RACK)

    def _with(self, changed: Tile) -> "Draft":
        return Draft(tuple(changed if tile.id == changed.id else tile for tile in self.tiles))

    def _after_verdict(self, board: Tiles) -> "Draft":
        kept = (t for t in self.tiles if not t.square or board.get(t.square) != t.letter)
        return Draft(tuple(map(_lifted, kept)))

    def _holding(self, rack: str) -> "Draft":
        drawn, kept = list(rack), []
        for tile in self.tiles:
            if tile.letter in drawn:
                drawn.remove(tile.letter)
                kept.append(tile)
        used = {tile.id for tile in kept}
        free_ids = (tile_id for tile_id in count() if tile_id not in used)
        return Draft((*kept, *map(Tile, free_ids, drawn)))


def _lifted(tile: Tile) -> Tile:
    return tile._replace(square=None)
