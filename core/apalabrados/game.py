"""Apalabrados, as a table sees it."""

from core.apalabrados import computer, rules
from core.apalabrados.figures import figures, pending
from core.apalabrados.settings import PLAYERS, Settings
from core.apalabrados.view import View, view
from core.game import Game

APALABRADOS = Game[rules.State, View](
    name="apalabrados",
    settings=lambda players, settings: Settings.read(players, settings).as_json,
    start=rules.start,
    apply=rules.apply,
    turn=rules.awaited,
    view=view,
    outcome=rules.outcome,
    choose=computer.choose,
    moves=frozenset({"place", "exchange", "pass"}),
    replies=frozenset({"accept", "reject", "withdraw"}),
    exits=frozenset({"resign"}),
    chance=rules.chance,
    forced=rules.forced,
    advise=computer.advise,
    prepare=lambda settings, library: library.open(Settings.read(PLAYERS, settings).word_list),
    figures=figures,
    pending=pending,
)
