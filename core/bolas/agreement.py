"""The acuerdo de partida: what a table agrees before it plays."""

from dataclasses import dataclass
from enum import StrEnum, auto

from core.bolas.foul import Foul
from core.fields import Json, in_range
from core.refusal import Why, require

PLAYERS = range(2, 7)
HIGHEST = range(3, 31)
COPIES = range(1, 9)
HANDS = range(1, 61)
POINT = range(1, 1001)
STAKE = range(1001)
FEWEST_BALLS_EACH = 3

MODELS = {28: (7, 4), 36: (9, 4), 40: (10, 4), 60: (10, 6)}
"""The highest number and the copies of each, by the number of balls."""
CATEGORIES = {"A": 5, "B": 10, "C": 20}
"""The cents that the ante, a pass and a point are each worth."""
IN_CHIPS = {"ante": 1, "pass": 1, "point": 1, "chips": True}

REFERENCE_PLAYERS, REFERENCE_MODEL, REFERENCE_CATEGORY = 4, 28, "B"


class Closure(StrEnum):
    """Who must be unable to follow a ball for it to close the hand."""

    OTHERS = auto()
    EVERYONE = auto()


@dataclass(frozen=True, slots=True)
class Agreement:
    players: int
    highest: int
    copies: int
    hands: int
    point: int
    pass_cost: int
    ante: int
    closure: Closure
    chips: bool = False
    """It is played for fun, and its amounts are not cents."""

    @classmethod
    def read(cls, players: int, settings: Json) -> "Agreement":
        """What is missing comes from the reference table."""
        highest, copies = MODELS[REFERENCE_MODEL]
        cents = CATEGORIES[REFERENCE_CATEGORY]
        closure = settings.get("closure", Closure.OTHERS)
        require(closure in list(Closure), Why.BAD_SETTING, setting="closure")

        def number(name: str, default: int, allowed: range) -> int:
            return in_range(settings.get(name, default), name, allowed)

        agreement = cls(
            players=in_range(players, "players", PLAYERS),
            highest=number("highest", highest, HIGHEST),
            copies=number("copies", copies, COPIES),
            hands=number("hands", players, HANDS),
            point=number("point", cents, POINT),
            pass_cost=number("pass", cents, STAKE),
            ante=number("ante", cents, STAKE),
            closure=Closure(closure),
            chips=settings.get("chips") is True,
        )
        enough = agreement.balls_each >= FEWEST_BALLS_EACH
        require(enough, Foul.TOO_FEW_BALLS, least=FEWEST_BALLS_EACH)
        return agreement

    @property
    def settings(self) -> Json:
        return {
            "highest": self.highest,
            "copies": self.copies,
            "hands": self.hands,
            "point": self.point,
            "pass": self.pass_cost,
            "ante": self.ante,
            "closure": self.closure.value,
            **({"chips": True} if self.chips else {}),
        }

    @property
    def balls(self) -> list[int]:
        return [number for number in range(1, self.highest + 1) for _ in range(self.copies)]

    @property
    def balls_each(self) -> int:
        return self.highest * self.copies // self.players

    def mano(self, hand_number: int) -> int:
        """The seat that plays first in a hand. Hands count from 1."""
        return (hand_number - 1) % self.players
