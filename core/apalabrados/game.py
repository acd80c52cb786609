"""Apalabrados, as a table sees it."""

from core.apalabrados import computer, rules
from core.apalabrados.advice import advise
from core.apalabrados.figures import figures, pending
from core.apalabrados.library import words_for
from core.apalabrados.settings import USUAL_PLAYERS, Settings
from core.apalabrados.view import View, view
from core.game import FIXED_LEVELS, Game, Level

APALABRADOS = Game[rules.State, View](
    name="apalabrados",
    settings=lambda players, settings: Settings.read(players, settings).as_json,
    start=rules.start,
    apply=rules.apply,
    turn=rules.awaited,
    view=view,
    outcome=rules.outcome,
    choose=computer.choose,
    levels=(Level.EVEN, *FIXED_LEVELS),
    moves=frozenset({"place", "exchange", "pass"}),
    replies=frozenset({"accept", "reject", "withdraw"}),
    exits=frozenset({"resign"}),
    chance=rules.chance,
    forced=rules.forced,
    left=rules.left,
    resignation=lambda seat: {"type": "resign", "seat": seat},
    advise=advise,
    prepare=lambda settings, library: words_for(Settings.read(USUAL_PLAYERS, settings), library),
    figures=figures,
    pending=pending,
    record_format=lambda settings: (
        Settings.read(settings.get("players", USUAL_PLAYERS), settings).record_format
    ),
    size=lambda players, settings: Settings.read(players, settings).size,
)
