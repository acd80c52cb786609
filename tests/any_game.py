"""Matches of any registered game, with its computer in every seat."""

import json
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from core.games import GAMES
from core.matches.record import Record
from storage.words.lists import WordLists
from ui.faces import FACES

NAMES = ("Ana", "Biel", "Cai", "Dani", "Eva", "Ferran", "Gala", "Hugo")


@cache
def played(name):
    """A whole match on the usual terms."""
    game, terms, rng = GAMES[name], FACES[name].default_terms, Random(1)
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
