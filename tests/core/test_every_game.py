"""What a table expects of any game. A new one inherits these by being registered."""

import json
from functools import partial
from random import Random

import pytest

from core.game import Level
from core.games import GAMES
from core.pauses import with_pauses
from storage.words.lists import WordLists
from ui.faces import FACES


def test_every_game_has_a_face():
    assert {name: face.game for name, face in FACES.items()} == GAMES


@pytest.mark.parametrize(("name", "level"), [(n, x) for n in GAMES for x in GAMES[n].levels])
def test_computers_play_it_to_an_end_with_a_score_for_each_seat(name, level, tmp_path):
    game, terms = GAMES[name], FACES[name].default_terms
    state, rng, library = game.start(terms.players, terms.settings), Random(0), WordLists(tmp_path)
    for _ in range(2_000):
        outcome, seat = game.outcome(state), game.turn(state)
        assert len(outcome.scores) == terms.players
        assert bool(outcome.winners) == outcome.over
        if outcome.over:
            assert seat is None
            return
        event = game.chance(state, rng) or game.forced(state)
        event = event or game.choose(game.view(state, seat), level, rng, library)
        state = game.apply(state, json.loads(json.dumps({**event, "by": "computer"})))
    pytest.fail("It did not end.")


@pytest.mark.parametrize("name", [n for n in GAMES if Level.STRONG in GAMES[n].levels])
def test_a_strong_computer_can_be_paused_and_then_chooses_the_same(name, tmp_path):
    game, terms, pauses = GAMES[name], FACES[name].default_terms, []
    state, rng, library = game.start(terms.players, terms.settings), Random(0), WordLists(tmp_path)
    while event := game.chance(state, rng):
        state = game.apply(state, event)
    choose = partial(game.choose, game.view(state, game.turn(state)), Level.STRONG)
    paused = with_pauses(lambda: pauses.append(1), partial(choose, Random(1), library))
    assert paused == choose(Random(1), library)
    assert len(pauses) > 10
