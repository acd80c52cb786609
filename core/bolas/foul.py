"""The ways to break the rules of Bolas."""

from enum import StrEnum, auto


class Foul(StrEnum):
    TOO_FEW_BALLS = auto()
    DEAL_NOT_DUE = auto()
    BAD_DEAL = auto()
    BALL_NOT_HELD = auto()
    BALL_NOT_NEXT = auto()
    MUST_PLAY = auto()
