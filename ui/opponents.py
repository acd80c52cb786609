"""The part of a form that chooses a computer player: its level, and its word list."""

from markupsafe import Markup

from core.game import Level, Library
from core.match import Terms
from core.refusal import Why, require
from ui.controls import choice
from ui.face import Face
from ui.language import _
from ui.markup import join
from ui.names import LEVELS, word_list_name
from ui.tap import Tap


def computer_fields(face: Face, terms: Terms, library: Library) -> Markup:
    levels = {level.value: _(name) for level, name in LEVELS.items()}
    chosen = face.word_list(terms)
    lists = {name: word_list_name(name) for name in library.names()} if chosen else {}
    return join(
        choice(_("Level"), "level", levels, Level.FAIR),
        len(lists) > 1 and choice(_("Its word list"), "word_list", lists, chosen or ""),
    )


def read_level(tap: Tap) -> Level:
    require(tap.text("level") in list(Level), Why.BAD_SETTING, setting="level")
    return Level(tap.text("level"))


def with_word_list(tap: Tap, terms: Terms, library: Library) -> Terms:
    if not (name := tap.text("word_list")):
        return terms
    require(name in library.names(), Why.BAD_SETTING, setting="word_list")
    return terms._replace(settings={**terms.settings, "word_list": name})
