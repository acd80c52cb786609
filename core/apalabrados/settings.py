"""What the opener of a table of Apalabrados may choose."""

from dataclasses import dataclass

from core.apalabrados.tiles import SPANISH_TILES, TILE_SETS, TileSet
from core.fields import Json, in_range
from core.refusal import Why, require

PLAYERS = range(2, 5)
USUAL_PLAYERS = 2
FEWEST_TILES, SHORT = 30, 50
BONUS = range(101)
SPANISH = SPANISH_TILES.language
SHIPPED = SPANISH
"""Names the word list that comes with a table's tiles, in any language: no host's list has it."""


@dataclass(frozen=True, slots=True)
class Settings:
    bonus: int
    word_list: str
    """The computer's vocabulary. The rules never look at it."""
    tile_set: TileSet = SPANISH_TILES
    trusting: bool = False
    """The table accepts the computer's words from the start."""
    players: int = USUAL_PLAYERS
    limit: int | None = None
    """How many tiles a short match is played with."""

    @classmethod
    def read(cls, players: int, settings: Json) -> "Settings":
        require(players in PLAYERS, Why.BAD_SETTING, setting="players")
        word_list, tiles = settings.get("word_list", SHIPPED), settings.get("tiles", SPANISH)
        require(isinstance(word_list, str), Why.BAD_SETTING, setting="word_list")
        require(isinstance(tiles, str) and tiles in TILE_SETS, Why.BAD_SETTING, setting="tiles")
        bonus = in_range(settings.get("bonus", 0), "bonus", BONUS)
        limits = range(FEWEST_TILES, len(TILE_SETS[tiles].bag))
        limit = in_range(settings["limit"], "limit", limits) if "limit" in settings else None
        trusting = settings.get("trusting") is True
        return cls(bonus, word_list, TILE_SETS[tiles], trusting, players, limit)

    @property
    def tiles_in_play(self) -> int:
        return self.limit or len(self.tile_set.bag)

    @property
    def size(self) -> str:
        """Scores compare only between matches of one size. The usual one has no name."""
        is_usual = self.players == USUAL_PLAYERS and not self.limit
        return "" if is_usual else f"{self.players} {self.limit or 0}"

    @property
    def record_format(self) -> int:
        """A reader of format 1 knows only Spanish tiles, and would score others wrongly."""
        return 3 if self.size else 1 if self.tile_set is SPANISH_TILES else 2

    @property
    def as_json(self) -> Json:
        """Format 1 always names its word list, and never its tiles."""
        settings: dict[str, object] = {"bonus": self.bonus}
        if self.record_format == 1 or self.word_list != SHIPPED:
            settings["word_list"] = self.word_list
        if self.record_format > 1:
            settings["tiles"] = self.tile_set.language
        if self.limit:
            settings["limit"] = self.limit
        if self.trusting:
            settings["trusting"] = True
        return settings
