"""Setting up positions in Apalabrados by the names of their squares."""

from dataclasses import replace

from core.apalabrados import rules
from core.apalabrados.board import ACROSS, DOWN, step
from core.apalabrados.events import place_event
from core.apalabrados.tiles import without

# The premiums are out of the way, but for the star and a double letter at E8.
LAYOUT = (
    "TTTTTDDDttttttt",
    "tttddddddd.....",
    *["." * 15] * 5,
    "....d..D.......",
    *["." * 15] * 7,
)


def word(text, start, *, down=False):
    """`word("C.SA", "E8")` is a C on E8, nothing new on F8, then S and A."""
    first = int(start[1:]) - 1, ord(start[0]) - ord("A")
    squares = (step(first, DOWN if down else ACROSS, n) for n in range(len(text)))
    return {square: letter for square, letter in zip(squares, text, strict=True) if letter != "."}


def after(state, *events):
    for event in events:
        state = rules.apply(state, event)
    return state


def does(seat, kind, **fields):
    return {"type": kind, "seat": seat, **fields}


def places(seat, *where, **how):
    return place_event(seat, word(*where, **how))


def opening(first="CASAROS", second="PELOTIN", **settings):
    return after(
        rules.start(2, settings),
        {"type": "board", "layout": list(LAYOUT)},
        does(0, "draw", letters=first),
        does(1, "draw", letters=second),
    )


def with_bag(state, letters):
    assert len(without(state.bag, letters)) == len(state.bag) - len(letters)
    return replace(state, bag=letters)
