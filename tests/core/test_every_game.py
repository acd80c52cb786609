"""What a table expects of any game. A new one inherits these by being registered."""

import json
from random import Random

import pytest

from core.games import GAMES
from storage.word_lists import WordLists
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
