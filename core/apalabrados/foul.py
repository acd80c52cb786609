"""The ways to break the rules of Apalabrados."""

from enum import StrEnum, auto


class Foul(StrEnum):
    BAD_BOARD = auto()
    BOARD_NOT_DUE = auto()
    DRAW_DUE = auto()
    DRAW_NOT_DUE = auto()
    BAD_DRAW = auto()
    NO_TILES = auto()
    NO_SUCH_TILE = auto()
    NOT_ON_RACK = auto()
    LETTER_LOST = auto()
    OFF_THE_BOARD = auto()
    SQUARE_TAKEN = auto()
    NOT_IN_LINE = auto()
    GAP = auto()
    MISSES_STAR = auto()
    ONE_LETTER = auto()
    NOT_CONNECTED = auto()
    BAG_TOO_SMALL = auto()
    VERDICT_DUE = auto()
    NO_WORD_WAITING = auto()
