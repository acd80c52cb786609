"""Apalabrados, as the pages see it."""

from core.apalabrados import game
from core.apalabrados.foul import Foul
from core.apalabrados.settings import USUAL_PLAYERS
from core.apalabrados.tiles import SPANISH_TILES
from core.matches.match import Terms
from ui.apalabrados import commentary, replay, terms, word_lists
from ui.apalabrados.board import letters
from ui.apalabrados.rules import rules
from ui.apalabrados.screen import LAYOUT, ApalabradosScreen
from ui.kit.controls import terms_list
from ui.kit.language import N_
from ui.table.face import Face

APALABRADOS = Face(
    game=game.APALABRADOS,
    name="Apalabrados",
    blurb=N_(
        "Crossed words on a new board each time. Your opponent is the dictionary. For 2 to 4."
    ),
    emblem=letters("HOLA", SPANISH_TILES),
    rules=rules,
    fouls={
        Foul.NO_TILES: N_("Choose at least one tile first."),
        Foul.NO_SUCH_TILE: N_("There is no {letter} tile in this game."),
        Foul.NOT_ON_RACK: N_("That letter is not on your rack."),
        Foul.LETTER_LOST: N_("A letter that you typed was not laid. Tap Play to send it as it is."),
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
    default_terms=Terms(USUAL_PLAYERS, game.APALABRADOS.settings(USUAL_PLAYERS, {})),
    terms_fields=terms.fields,
    read_terms=terms.read,
    describe_terms=lambda agreed: terms_list(terms.rows(agreed)),
    for_players=terms.for_players,
    brief=terms.brief,
    trial_terms=terms.trial_terms,
    size_name=terms.size_name,
    term_rows=terms.rows,
    variant=terms.variant,
    computer_fields=word_lists.computer_fields,
    read_computer=word_lists.read_computer,
    setting_names=terms.SETTING_NAMES,
    line=commentary.line,
    news=commentary.news,
    hide_pieces=N_("Hide my tiles"),
    best_name=N_("Best word"),
    needs=(
        "apalabrados.css",
        "apalabrados-layout.css",
        "counting.js",
        "tiles.js",
        "typing.js",
        "zoom.js",
    ),
    layout=LAYOUT,
    screen=ApalabradosScreen,
    picture=replay.picture,
    advice=replay.advice,
    alternatives=replay.alternatives,
    headline=replay.headline,
    advice_source=word_lists.word_list_used,
)
