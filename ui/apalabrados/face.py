"""Apalabrados, as the pages see it."""

from markupsafe import Markup

from core.apalabrados import game
from core.apalabrados.foul import Foul
from core.apalabrados.settings import BONUS, PLAYERS
from core.matches.match import Terms
from ui.apalabrados import commentary, replay, word_lists
from ui.apalabrados.board import letters
from ui.apalabrados.rules import rules
from ui.apalabrados.screen import LAYOUT, ApalabradosScreen
from ui.kit.controls import field, fold, terms_list
from ui.kit.language import N_, _
from ui.kit.tap import Tap
from ui.table.face import Face

_BONUS = N_("Bonus for using all seven tiles")


def _fields(terms: Terms) -> Markup:
    bonus = terms.settings["bonus"]
    return fold(
        _("More"), field(_(_BONUS), "bonus", bonus, inputmode="numeric"), unfolded=bonus > 0
    )


def _read(tap: Tap, terms: Terms) -> Terms:
    bonus = tap.whole("bonus", BONUS) if tap.text("bonus").strip() else 0
    return terms._replace(settings={**terms.settings, "bonus": bonus})


def _rows(terms: Terms) -> dict[str, str]:
    return {_(_BONUS): commentary.points(terms.settings["bonus"])}


APALABRADOS = Face(
    game=game.APALABRADOS,
    name="Apalabrados",
    blurb=N_(
        "A crossword game for two, on a new board each time. Your opponent judges your words."
    ),
    emblem=letters("HOLA"),
    rules=rules,
    fouls={
        Foul.NO_TILES: N_("Choose at least one tile first."),
        Foul.NO_SUCH_TILE: N_("There is no {letter} tile in this game."),
        Foul.NOT_ON_RACK: N_("That letter is not on your rack."),
        Foul.OFF_THE_BOARD: N_("That is off the board."),
        Foul.SQUARE_TAKEN: N_("That square is taken."),
        Foul.NOT_IN_LINE: N_("Keep to one row or one column."),
        Foul.GAP: N_("Leave no gaps in the word."),
        Foul.MISSES_STAR: N_("The first word must cover the star."),
        Foul.ONE_LETTER: N_("A word needs two letters or more."),
        Foul.NOT_CONNECTED: N_("Touch a tile that is on the board."),
        Foul.BAG_TOO_SMALL: N_("The bag has too few tiles for that. Tiles left: {count}."),
        Foul.VERDICT_DUE: N_("A word is waiting for its verdict."),
        Foul.NO_WORD_WAITING: N_("No word is waiting for a verdict."),
    },
    default_terms=Terms(PLAYERS, game.APALABRADOS.settings(PLAYERS, {})),
    terms_fields=_fields,
    read_terms=_read,
    describe_terms=lambda terms: terms_list(_rows(terms)),
    term_rows=_rows,
    computer_fields=word_lists.word_list_field,
    read_computer=word_lists.with_word_list,
    setting_names={"bonus": _BONUS},
    line=commentary.line,
    news=commentary.news,
    best_name=N_("Best word"),
    layout=LAYOUT,
    screen=ApalabradosScreen,
    picture=replay.picture,
    advice=replay.advice,
    advice_source=word_lists.word_list_used,
)
