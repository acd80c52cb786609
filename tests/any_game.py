"""Matches of any registered game, with its computer in every seat."""

import json
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from core.games import GAMES
from core.matches.match import Terms
from core.matches.record import Record
from storage.words.lists import WordLists
from ui.faces import FACES

NAMES = ("Ana", "Biel", "Cai", "Dani", "Eva", "Ferran", "Gala", "Hugo")
_OTHER_SIZES = {
    "words for three": ("apalabrados", Terms(3, {"limit": 50})),
    "words for four": ("apalabrados", Terms(4, {})),
}
TABLES = [*GAMES, *_OTHER_SIZES]


@cache
def played(name):
    """A whole match at one of the `TABLES`."""
    name, terms = _OTHER_SIZES.get(name) or (name, FACES[name].default_terms)
    game, rng = GAMES[name], Random(1)
    settings = game.settings(terms.players, terms.settings)
    state, events = game.start(terms.players, settings), []
    with TemporaryDirectory() as folder:
        library = WordLists(Path(folder))
        while not game.outcome(state).over:
            if forced := game.forced(state):
                event = {**forced, "by": "table"}
            elif not (event := game.chance(state, rng)):
                view = game.view(state, game.turn(state))
                event = game.choose(view, game.levels[0], rng, library)
            events.append(json.loads(json.dumps(event)))
            state = game.apply(state, events[-1])
    return Record(game, NAMES[: terms.players], settings, tuple(events))


def is_chance(game, event):
    return event["type"] not in game.moves | game.replies | game.exits
