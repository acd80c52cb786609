"""The part of a form that chooses a computer player."""

from collections.abc import Sequence

from markupsafe import Markup

from core.game import FIXED_LEVELS, Level
from core.refusal import Why, require
from ui.kit.controls import choice, hint
from ui.kit.language import _
from ui.kit.markup import join
from ui.kit.tap import Tap
from ui.table.names import LEVELS


def level_field(levels: Sequence[Level] = FIXED_LEVELS) -> Markup:
    names, adapts = {level.value: _(LEVELS[level]) for level in levels}, Level.EVEN in levels
    return join(
        choice(_("Level"), "level", names, Level.EVEN if adapts else Level.FAIR),
        adapts and hint(_("“Even” adapts to how you play.")),
    )


def read_level(tap: Tap) -> Level:
    require(tap.text("level") in list(Level), Why.BAD_SETTING, setting="level")
    return Level(tap.text("level"))
