"""The level that adapts, and accepting the computer's words without being asked."""

from dataclasses import replace
from random import Random

import pytest

from core.apalabrados import rules
from core.apalabrados.computer import choose
from core.apalabrados.events import read_tiles
from core.apalabrados.library import words_for
from core.apalabrados.view import view
from core.apalabrados.word_graph import Vocabulary
from core.game import Level
from storage.words.lists import WordLists
from tests.core.apalabrados.positions import after, does, opening, places


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return WordLists(tmp_path_factory.mktemp("words"))


def facing(average, lead):
    """Seat 0 opens with COMPRAS, against someone who has scored so much on each of nine turns."""
    word = after(opening(), places(0, "AS", "H8")).pending
    theirs = rules.Turn(1, replace(word, bonus=average - word.points))
    return replace(opening("COMPRAS"), turns=(theirs,) * 9, scores=(500 + lead, 500))


def plays(state, library):
    seen = view(state, 0)
    events = (choose(seen, Level.EVEN, Random(seed), library) for seed in range(5))
    return [seen.score(read_tiles(event)) for event in events]


def points(state, library):
    return [play.points for play in plays(state, library)]


def test_it_scores_more_against_a_better_player(library):
    assert max(points(facing(7, lead=0), library)) < min(points(facing(22, lead=0), library))


def test_it_scores_more_when_it_is_behind(library):
    assert max(points(facing(10, lead=20), library)) < min(points(facing(10, lead=-50), library))


def test_however_far_ahead_it_plays_a_real_word_for_half_the_others_average(library):
    assert min(points(facing(24, lead=400), library)) >= 11


def test_it_keeps_to_known_words_until_the_others_play_calls_for_more(library):
    def are_familiar(average):
        state = replace(facing(average, lead=-300), racks=("XEROFIA", ""))
        words = words_for(state.settings, library)
        return {words.knows(p.words[0].text, Vocabulary.FAMILIAR) for p in plays(state, library)}

    assert (are_familiar(8), are_familiar(30)) == ({True}, {False})


@pytest.mark.parametrize("tiles", ["ca", "en"])
def test_computers_finish_a_match_with_other_tiles_and_know_each_others_words(tiles, library):
    rng, state = Random(3), rules.start(2, {"tiles": tiles})
    while not state.ending:
        event = rules.chance(state, rng) or rules.forced(state)
        seat = rules.awaited(state)
        event = event or choose(view(state, seat), (Level.EVEN, Level.STRONG)[seat], rng, library)
        state = rules.apply(state, event)
    assert (state.ending, state.rejections) == (rules.Ending.PASSES, ())
    assert len(state.board) > 90


COMPUTERS_WORD = {**places(0, "AS", "H8"), "by": "computer"}


def test_the_table_accepts_only_the_computers_words_and_only_if_asked_to():
    assert rules.forced(after(opening(trusting=True), COMPUTERS_WORD)) == does(1, "accept")
    assert rules.forced(after(opening(trusting=True), places(0, "AS", "H8"))) is None
    assert rules.forced(after(opening(), COMPUTERS_WORD)) is None


def test_a_verdict_begins_that_trust_or_ends_it():
    assert after(opening(), COMPUTERS_WORD, does(1, "accept", always=True)).trusting
    assert not after(opening(trusting=True), COMPUTERS_WORD, does(1, "reject")).trusting
    assert after(opening(trusting=True), places(0, "AS", "H8"), does(1, "reject")).trusting
