"""Choosing the computer's words, and saying which it uses."""

from markupsafe import Markup

from core.apalabrados.library import WORD_LIST, Library
from core.apalabrados.settings import SHIPPED
from core.apalabrados.tiles import TILE_SETS, TileSet
from core.matches.match import Terms
from core.refusal import Why, require
from ui.apalabrados.languages import language_name, plays_in
from ui.apalabrados.terms import settings_of
from ui.kit.controls import choice
from ui.kit.language import _
from ui.kit.markup import flags, join, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim


def word_list_name(name: str, tile_set: TileSet) -> str:
    return language_name(tile_set) if name == SHIPPED else Verbatim(name)


def computer_fields(terms: Terms, library: Library) -> Markup:
    verdicts = {"ask": _("I judge them"), "accept": _("Accept them all")}
    chosen = "accept" if settings_of(terms).trusting else "ask"
    return join(
        word_list_field(terms, library), choice(_("Its words"), "verdicts", verdicts, chosen)
    )


def read_computer(tap: Tap, terms: Terms, library: Library) -> Terms:
    trusting = tap.text("verdicts") == "accept"
    terms = terms._replace(settings={**terms.settings, "trusting": trusting})
    return with_word_list(tap, terms, library)


def word_list_field(terms: Terms, library: Library) -> Markup:
    settings, names = settings_of(terms), library.names()
    if len(names) > 1:
        lists = {n: _("That of the tiles") if n == SHIPPED else Verbatim(n) for n in names}
        chosen = settings.word_list if settings.word_list in lists else SHIPPED
        return choice(_("Its word list"), WORD_LIST, lists, chosen)
    # The stylesheet shows the one whose tiles are chosen.
    return join(
        tag(
            "p.hint.plays" + flags(agreed=each is settings.tile_set),
            plays_in(each),
            data_tiles=code,
        )
        for code, each in TILE_SETS.items()
    )


def with_word_list(tap: Tap, terms: Terms, library: Library) -> Terms:
    if not (name := tap.text(WORD_LIST)):
        return terms
    require(name in library.names(), Why.BAD_SETTING, setting=WORD_LIST)
    return terms._replace(settings={**terms.settings, WORD_LIST: name})


def word_list_used(terms: Terms, library: Library) -> str:
    settings = settings_of(terms)
    name = library.resolve(settings.word_list, settings.tile_set)
    return _("Word list: {name}.", name=word_list_name(name, settings.tile_set))
