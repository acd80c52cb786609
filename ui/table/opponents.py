"""The part of a form that chooses a computer player."""

from markupsafe import Markup

from core.game import Level
from core.refusal import Why, require
from ui.kit.controls import choice
from ui.kit.language import _
from ui.kit.tap import Tap
from ui.table.names import LEVELS


def level_field() -> Markup:
    levels = {level.value: _(name) for level, name in LEVELS.items()}
    return choice(_("Level"), "level", levels, Level.FAIR)


def read_level(tap: Tap) -> Level:
    require(tap.text("level") in list(Level), Why.BAD_SETTING, setting="level")
    return Level(tap.text("level"))
