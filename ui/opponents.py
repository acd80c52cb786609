"""The part of a form that chooses a computer player: its level, and its word list."""

from markupsafe import Markup

from core.game import WORD_LIST, Level, Library
from core.match import Terms
from core.refusal import Why, require
from ui.controls import choice, hint
from ui.language import _
from ui.markup import join
from ui.names import LEVELS, word_list_name
from ui.tap import Tap


def computer_fields(terms: Terms, library: Library) -> Markup:
    levels = {level.value: _(name) for level, name in LEVELS.items()}
    chosen = terms.settings.get(WORD_LIST)
    lists = {name: word_list_name(name) for name in library.names()} if chosen else {}
    return join(
        choice(_("Level"), "level", levels, Level.FAIR),
        len(lists) == 1 and hint(_("The computer plays in Spanish.")),
        len(lists) > 1 and choice(_("Its word list"), WORD_LIST, lists, chosen or ""),
    )


def read_level(tap: Tap) -> Level:
    require(tap.text("level") in list(Level), Why.BAD_SETTING, setting="level")
    return Level(tap.text("level"))


def with_word_list(tap: Tap, terms: Terms, library: Library) -> Terms:
    if not (name := tap.text(WORD_LIST)):
        return terms
    require(name in library.names(), Why.BAD_SETTING, setting=WORD_LIST)
    return terms._replace(settings={**terms.settings, WORD_LIST: name})
