"""Every play that a rack can make on a board, with its points.

Each play is found from one anchor: the first of its new tiles that touches the board. Whatever
lies before the anchor crosses no other word, so the rack's beginnings are worked out only once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from core.apalabrados.board import (
    ACROSS,
    DOWN,
    LETTER_FACTOR,
    SIZE,
    STAR,
    WORD_FACTOR,
    Square,
    Tiles,
    neighbours,
    run_through,
    step,
)
from core.apalabrados.tiles import RACK_SIZE
from core.apalabrados.view import View
from core.apalabrados.word_graph import END, Vocabulary, WordGraph
from core.pauses import may_pause


class Find(NamedTuple):
    points: int
    word: str
    """Along the new tiles, with a letter for each square."""
    start: Square
    direction: Square
    kept: str
    """What stays on the rack, in the order of `sorted`."""

    def tiles(self, board: Tiles) -> Tiles:
        """Only the new ones."""
        squares = (step(self.start, self.direction, times) for times in range(len(self.word)))
        laid = zip(squares, self.word, strict=True)
        return {square: letter for square, letter in laid if square not in board}


class _Slot(NamedTuple):
    """A square, as a word along one line meets it."""

    tile: str = ""
    allowed: int = 0
    """A bit for each letter that makes a word, or no word at all, across the line."""
    crossing: int = 0
    """The points of the tiles that a new one would join across the line."""
    letter_factor: int = 1
    word_factor: int = 1


class _Beginning(NamedTuple):
    letters: str
    node: int
    rack: str


def find_plays(view: View, graph: WordGraph, vocabulary: Vocabulary) -> list[Find]:
    """Each once, and only those whose every word is in the vocabulary."""
    finder = _Finder(view, graph, vocabulary)
    for direction in (ACROSS, DOWN):
        for number in range(SIZE):
            finder.search_line(step((0, 0), _across(direction), number), direction)
    return finder.finds


class _Finder:
    def __init__(self, view: View, graph: WordGraph, vocabulary: Vocabulary) -> None:
        self.finds: list[Find] = []
        self._view, self._graph, self._root = view, graph, graph.roots[vocabulary]
        self._values = view.tile_set.values
        touching = {beside for square in view.board for beside in neighbours(square)}
        self._anchors = touching - view.board.keys() or {STAR}
        self._rack = "".join(sorted(view.rack))
        self._choices: dict[str, list[tuple[int, str, str]]] = {}
        self._list_choices(self._rack)
        self._beginnings = [[_Beginning("", self._root, self._rack)]]
        for _ in self._rack[1:]:
            self._beginnings.append(list(self._lengthen(self._beginnings[-1])))

    def search_line(self, first: Square, direction: Square) -> None:
        squares = [step(first, direction, times) for times in range(SIZE)]
        if self._anchors.isdisjoint(squares):
            return
        # The slot that allows nothing stands for the edge, after the line and before it alike.
        slots = [*(self._slot(square, _across(direction)) for square in squares), _Slot()]
        room = 0
        for anchor, square in enumerate(squares):
            if square in self._anchors:
                may_pause()
                for beginning in self._beginnings_at(slots, anchor, room):
                    start = anchor - len(beginning.letters)
                    self._complete(beginning, slots, start, squares[start], direction)
            room = 0 if square in self._anchors or slots[anchor].tile else room + 1

    def _list_choices(self, rack: str) -> None:
        """For this rack and every part of it: each letter's bit, the letter, and what it leaves."""
        if rack not in self._choices:
            self._choices[rack] = [
                (self._graph.bit(letter), letter, rack.replace(letter, "", 1))
                for letter in dict.fromkeys(rack)
            ]
            for _, _, rest in self._choices[rack]:
                self._list_choices(rest)

    def _lengthen(self, beginnings: list[_Beginning]) -> Iterator[_Beginning]:
        for letters, node, rack in beginnings:
            for bit, letter, rest in self._choices[rack]:
                if self._graph.cells[node] & bit:
                    yield _Beginning(letters + letter, self._graph.follow(node, [bit]), rest)

    def _slot(self, square: Square, across: Square) -> _Slot:
        board, graph = self._view.board, self._graph
        if square in board:
            return _Slot(board[square])
        premium = self._view.layout[square[0]][square[1]]
        factors = LETTER_FACTOR.get(premium, 1), WORD_FACTOR.get(premium, 1)
        before, after = (self._word_at(step(square, across, side), across) for side in (-1, 1))
        if not before and not after:
            return _Slot("", END - 1, 0, *factors)
        node, ending = graph.follow(self._root, map(graph.bit, before)), [*map(graph.bit, after)]
        allowed = sum(
            bit
            for bit, _, _ in self._choices[self._rack]
            if graph.cells[graph.follow(node, [bit, *ending])] & END
        )
        return _Slot("", allowed, sum(self._values[letter] for letter in before + after), *factors)

    def _word_at(self, square: Square, direction: Square) -> str:
        board = self._view.board
        if square not in board:
            return ""
        return "".join(board[tile] for tile in run_through(board, square, direction))

    def _beginnings_at(self, slots: list[_Slot], anchor: int, room: int) -> list[_Beginning]:
        """The tiles that lie before the anchor, or else whatever fits there from the rack."""
        lying = ""
        while tile := slots[anchor - len(lying) - 1].tile:
            lying = tile + lying
        if lying:
            node = self._graph.follow(self._root, map(self._graph.bit, lying))
            return [_Beginning(lying, node, self._rack)]
        cells = self._graph.cells
        wanted = slots[anchor].allowed & sum(bit for bit, _, _ in self._choices[self._rack])
        fitting = self._beginnings[: room + 1]
        return [
            each for same_length in fitting for each in same_length if cells[each.node] & wanted
        ]

    def _complete(
        self, beginning: _Beginning, slots: list[_Slot], at: int, start: Square, direction: Square
    ) -> None:
        """Go on from a beginning, over the anchor, in every way that ends a word."""
        cells, choices, bit_of = self._graph.cells, self._choices, self._graph.bit
        anchor = at + len(beginning.letters)
        unfinished: list[tuple[str, int, str]] = [beginning]
        while unfinished:
            word, node, rack = unfinished.pop()
            onward, place = cells[node], at + len(word)
            slot = slots[place]
            if slot.tile:
                if onward & (bit := bit_of(slot.tile)):
                    unfinished.append((word + slot.tile, self._graph.follow(node, [bit]), rack))
                continue
            if onward & END and place > anchor:
                self._keep(word, slots[at:place], start, direction, rack)
            if allowed := onward & slot.allowed:
                for bit, letter, rest in choices[rack]:
                    if allowed & bit:
                        # WordGraph.follow, written out: this is where the time goes.
                        child = cells[node + 1 + (onward & (bit - 1)).bit_count()]
                        unfinished.append((word + letter, child, rest))

    def _keep(
        self, word: str, slots: list[_Slot], start: Square, direction: Square, kept: str
    ) -> None:
        along, factor, crossings = 0, 1, 0
        for letter, (_, _, crossing, letter_factor, word_factor) in zip(word, slots, strict=True):
            points = self._values[letter] * letter_factor
            along += points
            factor *= word_factor
            if crossing:
                crossings += (crossing + points) * word_factor
        placed = len(self._rack) - len(kept)
        found_across = placed == 1 and crossings and direction == DOWN
        if len(word) > 1 and not found_across:
            bonus = self._view.settings.bonus if placed == RACK_SIZE else 0
            self.finds.append(
                Find(along * factor + crossings + bonus, word, start, direction, kept)
            )


def _across(direction: Square) -> Square:
    return DOWN if direction == ACROSS else ACROSS
