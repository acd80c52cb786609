"""Bolas, as a table sees it."""

from dataclasses import replace

from core.bolas import computer, rules
from core.bolas.agreement import IN_CHIPS, Agreement
from core.bolas.figures import figures
from core.bolas.view import View, view
from core.game import Game

BOLAS = Game[rules.State, View](
    name="bolas",
    settings=lambda players, settings: (
        Agreement.read(players, {**settings, "chips": False}).settings
    ),
    start=rules.start,
    apply=rules.apply,
    turn=lambda state: state.turn,
    view=view,
    outcome=rules.outcome,
    choose=computer.choose,
    moves=frozenset({"play", "pass"}),
    exits=frozenset({"leave"}),
    chance=rules.chance,
    forced=rules.forced,
    only_move=rules.only_move,
    resting=rules.between_hands,
    deals=lambda state: state.hand_number,
    left=lambda state: state.left,
    advise=computer.advise,
    figures=figures,
    keyed=True,
    money=True,
    clocks=(60, 30),
)

BOLAS_FOR_FUN = replace(
    BOLAS,
    name="bolas-for-fun",
    variant_of=BOLAS.name,
    settings=lambda players, settings: Agreement.read(players, {**settings, **IN_CHIPS}).settings,
    keyed=False,
    money=False,
)
