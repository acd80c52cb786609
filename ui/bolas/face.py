"""Bolas, as the pages see it."""

from dataclasses import replace
from functools import partial

from core.bolas import game
from core.bolas.foul import Foul
from ui.bolas import commentary, replay, terms
from ui.bolas.balls import row_of
from ui.bolas.rules import rules
from ui.bolas.screen import LAYOUT, BolasScreen
from ui.bolas.stakes import CENTS, CHIPS
from ui.kit.language import N_
from ui.table.face import Face

BOLAS = Face(
    game=game.BOLAS,
    name="Bolas",
    blurb=N_("Follow the last ball with the next number up or down. For 2 to 6."),
    emblem=row_of((4, 5, 6)),
    rules=partial(rules, CENTS),
    fouls={
        Foul.TOO_FEW_BALLS: N_("Each player needs at least {least} balls. Choose more balls."),
        Foul.BALL_NOT_HELD: N_("You do not have that ball."),
        Foul.BALL_NOT_NEXT: N_("Play a ball one higher or one lower than the last."),
    },
    default_terms=terms.REFERENCE,
    terms_fields=terms.fields,
    read_terms=terms.read,
    for_players=terms.for_players,
    describe_terms=terms.describe,
    brief=terms.brief,
    played_for=N_("For cents"),
    term_rows=terms.rows,
    setting_names=terms.SETTING_NAMES,
    needs=("bolas.css", "bolas-felt.css", "bolas-sums.css"),
    layout=LAYOUT,
    screen=BolasScreen,
    score=CENTS.signed,
    line=partial(commentary.line, CENTS),
    hide_pieces=N_("Hide my hand"),
    best_name=N_("Biggest hand"),
    picture=replay.picture,
    advice=replay.advice,
    headline=replay.headline,
)

BOLAS_FOR_FUN = replace(
    BOLAS,
    game=game.BOLAS_FOR_FUN,
    name=N_("Bolas for fun"),
    played_for=N_("For fun"),
    rules=partial(rules, CHIPS),
    default_terms=terms.REFERENCE._replace(
        settings=game.BOLAS_FOR_FUN.settings(terms.REFERENCE.players, {})
    ),
    score=CHIPS.signed,
    line=partial(commentary.line, CHIPS),
)
