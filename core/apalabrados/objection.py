"""What a player may add to a rejection: which word, and why."""

from enum import StrEnum, auto
from typing import NamedTuple

from core.apalabrados.scoring import Play
from core.game import Event


class Reason(StrEnum):
    NO_SUCH_WORD = auto()
    MISSPELT = auto()
    PROPER_NAME = auto()
    ABBREVIATION = auto()
    FOREIGN = auto()


class Objection(NamedTuple):
    word: str
    why: Reason


def read_objection(event: Event, play: Play) -> Objection | None:
    """A remark, so never an error: a word that was not played, or an unknown reason, voids it."""
    word, why = event.get("word"), event.get("why")
    if word in [each.text for each in play.words] and why in list(Reason):
        return Objection(str(word), Reason(str(why)))
    return None
