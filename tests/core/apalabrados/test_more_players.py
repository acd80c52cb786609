"""Three or four at a table, and a short match."""

from random import Random

import pytest

from core.apalabrados import rules
from core.apalabrados.foul import Foul
from core.apalabrados.view import view
from core.game import Outcome
from core.matches.tallies import add_up, average_of, tallies_among
from core.refusal import Refusal, Why
from tests.core.apalabrados.positions import LAYOUT, after, does, places
from tests.refusals import refused

CASA = places(0, "CASA", "E8")


def table(players, **settings):
    racks = ("CASAROS", "PELOTIN", "DUERMEN", "BIGOTES")[:players]
    draws = (does(seat, "draw", letters=list(rack)) for seat, rack in enumerate(racks))
    return after(rules.start(players, settings), {"type": "board", "layout": list(LAYOUT)}, *draws)


def accepted(state):
    state = after(state, CASA, does(1, "accept"))
    return after(state, rules.chance(state, Random(0)))


def test_the_next_player_judges_and_then_has_the_turn():
    with refused(Why.NOT_YOUR_TURN):
        after(table(3), CASA, does(2, "accept"))
    assert rules.awaited(accepted(table(3))) == 1


def test_a_verdict_falls_to_the_next_when_its_judge_resigns():
    state = after(table(3), CASA, does(1, "resign"))
    assert (rules.awaited(state), state.pending is None, rules.left(state)) == (2, False, {1})


def test_the_word_of_someone_who_resigns_is_taken_off():
    state = after(table(3), CASA, does(0, "resign"))
    assert (rules.awaited(state), state.pending, view(state, 1).bag_size) == (1, None, 95 - 21)


def test_the_last_one_in_wins_and_whoever_resigned_last_may_have_a_rematch():
    state = after(accepted(table(3)), does(0, "resign"), does(2, "resign"))
    assert (rules.outcome(state), rules.left(state)) == (Outcome(True, (18, 0, 0), (1,)), {0})


def test_a_short_bag_refills_a_rack_only_as_far_as_its_limit():
    state = accepted(table(4, limit=30))
    assert (len(state.racks[0]), view(state, None).bag_size) == (5, 0)
    with refused(Foul.BAG_TOO_SMALL):
        after(state, does(1, "exchange", letters=["P"]))


def test_everyone_still_in_must_pass_and_a_resignation_starts_the_count_again():
    state = after(accepted(table(4, limit=30)), does(1, "pass"), does(2, "pass"), does(0, "resign"))
    state = after(state, does(3, "pass"), does(1, "pass"))
    assert not rules.outcome(state).over
    assert rules.outcome(after(state, does(2, "pass"))).winners == (1, 2, 3)


@pytest.mark.parametrize("limit", [29, 95, None, "50"])
def test_a_limit_is_from_30_to_one_short_of_the_set(limit):
    with pytest.raises(Refusal, match="setting: limit"):
        rules.start(2, {"limit": limit})


def test_matches_of_another_size_have_an_average_of_their_own():
    def match(score, players, **settings):
        finishers = [
            {"holder": str(n), "name": "", "score": score, "won": True, "best": None}
            for n in range(players)
        ]
        return tallies_among(finishers, "apalabrados", settings, "0")

    tally = add_up([match(400, 2), match(300, 2), match(200, 3), match(90, 2, limit=50)])
    averages = [average_of(tally["apalabrados"], size) for size in ("", "3 0", "2 50")]
    assert (averages, tally["apalabrados"]["matches"]) == ([350, 200, 90], 4)
