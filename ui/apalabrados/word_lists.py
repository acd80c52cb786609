"""Choosing the computer's word list, and saying which it used."""

from markupsafe import Markup

from core.apalabrados.library import WORD_LIST, Library
from core.apalabrados.settings import SPANISH
from core.matches.match import Terms
from core.refusal import Why, require
from ui.kit.controls import choice, hint
from ui.kit.language import _
from ui.kit.tap import Tap


def word_list_name(name: str) -> str:
    return _("Spanish") if name == SPANISH else name


def word_list_field(terms: Terms, library: Library) -> Markup:
    lists = {name: word_list_name(name) for name in library.names()}
    if len(lists) == 1:
        return hint(_("The computer plays in Spanish."))
    return choice(_("Its word list"), WORD_LIST, lists, terms.settings.get(WORD_LIST, SPANISH))


def with_word_list(tap: Tap, terms: Terms, library: Library) -> Terms:
    if not (name := tap.text(WORD_LIST)):
        return terms
    require(name in library.names(), Why.BAD_SETTING, setting=WORD_LIST)
    return terms._replace(settings={**terms.settings, WORD_LIST: name})


def word_list_used(terms: Terms, library: Library) -> str:
    name = library.resolve(terms.settings.get(WORD_LIST, SPANISH))
    return _("Word list: {name}.", name=word_list_name(name))
