"""What the opener of a table of Apalabrados may choose."""

from dataclasses import asdict, dataclass

from core.fields import Json, in_range
from core.refusal import Why, require

PLAYERS = 2
BONUS = range(101)
SPANISH = "es"


@dataclass(frozen=True, slots=True)
class Settings:
    bonus: int
    word_list: str
    """The computer's vocabulary. The rules never look at it."""

    @classmethod
    def read(cls, players: int, settings: Json) -> "Settings":
        require(players == PLAYERS, Why.BAD_SETTING, setting="players")
        word_list = settings.get("word_list", SPANISH)
        require(isinstance(word_list, str), Why.BAD_SETTING, setting="word_list")
        return cls(in_range(settings.get("bonus", 0), "bonus", BONUS), word_list)

    @property
    def as_json(self) -> Json:
        return asdict(self)
