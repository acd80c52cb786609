from dataclasses import replace
from random import Random

import pytest

from core.apalabrados import rules
from core.apalabrados.advice import advise
from core.apalabrados.computer import choose
from core.apalabrados.events import place_event, read_tiles
from core.apalabrados.rules import Turn
from core.apalabrados.tiles import SPANISH_TILES
from core.apalabrados.view import view
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.game import Advice, Level
from storage.words.lists import WordLists

PASS = {"type": "pass", "seat": 0}
LOW_BAG = "EEEEEE"
"""Enough to refill a rack, but too few for the strong player to exchange by choice."""


class Words:
    """A library of one list."""

    def __init__(self, everyday="", rare="", coarse=""):
        grades = {Vocabulary.EVERYDAY: everyday, Vocabulary.POLITE: rare, Vocabulary.WHOLE: coarse}
        words = {word: grade for grade, text in grades.items() for word in text.split()}
        self.graph = WordGraph.compile(SPANISH_TILES.alphabet, words)

    def open(self, name, tile_set):
        return self.graph


def across(word, row=7, column=7):
    return {(row, column + offset): letter for offset, letter in enumerate(word)}


def position(rack, triple_word=None, **changes):
    """Seat 0 to play, on a board that is plain but for at most one square."""
    layout = tuple(
        "".join("T" if (row, column) == triple_word else "." for column in range(15))
        for row in range(15)
    )
    state = replace(rules.start(2, {}), layout=layout, racks=(rack, "CASERON"), draws_due=())
    return replace(state, **changes)


def move(state, words, level=Level.STRONG):
    return choose(view(state, rules.awaited(state)), level, Random(0), words)


def spelt(state, event):
    return [word.text for word in view(state, 0).score(read_tiles(event)).words]


def rejected(state, event):
    return rules.apply(rules.apply(state, event), {"type": "reject", "seat": 1})


def match(library, levels, seed):
    rng, state = Random(seed), rules.start(2, {})
    while not state.ending and len(state.turns) < 200:
        event = rules.chance(state, rng) or rules.forced(state)
        state = rules.apply(state, event or move(state, library, levels[rules.awaited(state)]))
    return state


def test_the_verdict_names_only_the_words_that_are_unknown():
    state = position("SO", board=across("CASA"))
    state = rules.apply(state, place_event(0, {(7, 11): "S", (8, 11): "O"}))
    assert move(state, Words("CASAS")) == {"type": "reject", "seat": 1, "unknown": ["SO"]}


def test_every_level_accepts_any_word_of_the_list():
    state = rules.apply(position("CACA"), place_event(0, across("CACA")))
    assert move(state, Words(coarse="CACA"), Level.EASY) == {"type": "accept", "seat": 1}


def test_a_word_insisted_on_is_accepted_and_then_played_across():
    words = Words("ASO OSA CON")
    state = position("ZXOQ", bag="")
    state = rules.apply(state, {**place_event(0, across("ZXOQ")), "insist": True})
    state = rules.apply(state, move(state, words))
    assert state.board == across("ZXOQ")
    assert move(state, words)["type"] == "place"


@pytest.mark.parametrize(
    ("level", "word"), [(Level.EASY, "TU"), (Level.FAIR, "TU"), (Level.STRONG, "TULE")]
)
def test_only_strong_plays_rare_words_and_no_level_plays_coarse_ones(level, word):
    state = position("TULEG", bag=LOW_BAG)
    event = move(state, Words("TU", rare="TULE", coarse="GLUTE"), level)
    assert spelt(state, event) == [word]


@pytest.mark.parametrize("level", Level)
def test_a_rejected_word_is_not_offered_again_even_turns_later(level):
    words, state = Words("CASAS AS"), position("CASAS", bag=LOW_BAG)
    state = rejected(state, place_event(0, across("CASAS")))
    assert spelt(state, move(state, words, level)) == ["AS"]
    later = replace(state, turns=(Turn(0), Turn(1)))
    assert spelt(later, move(later, words, level)) == ["AS"]


def test_a_word_across_a_rejected_play_is_avoided_for_that_turn_only():
    words, state = Words("CASAS SO"), position("SO", board=across("CASA"), bag="")
    state = rejected(state, place_event(0, {(7, 11): "S", (8, 11): "O"}))
    assert move(state, words) == PASS
    later = replace(state, turns=(Turn(0), Turn(1)))
    assert spelt(later, move(later, words)) == ["CASAS"]


@pytest.mark.parametrize(("bag", "way_out"), [("EE", "exchange"), ("", "pass")])
def test_someone_who_rejects_everything_still_gets_their_turn(bag, way_out):
    words, state = Words("CASA COSA SACO CASO OCAS ASCO"), position("CASAO", bag=bag)
    for _ in range(3):
        state = rejected(state, move(state, words, Level.FAIR))
    event = move(state, words, Level.FAIR)
    assert event["type"] == way_out
    assert rules.apply(state, event).player == 1


def test_strong_exchanges_a_bad_rack_rather_than_score_a_trifle():
    event = move(position("UUUUIIN"), Words("UN"))
    assert event["type"] == "exchange"
    assert event["letters"].count("U") >= 3


def test_strong_gives_up_a_point_to_keep_a_better_rack():
    state = position("UUUADOS", bag=LOW_BAG)
    assert spelt(state, move(state, Words("UUU DOS"))) == ["UUU"]


@pytest.mark.parametrize("triple_word", [(6, 5), (6, 9), (5, 6), (9, 6)])
def test_strong_keeps_away_from_a_triple_word_that_it_cannot_cover(triple_word):
    state = position("SOL", triple_word, bag=LOW_BAG)
    tiles = read_tiles(move(state, Words("SOL")))
    assert all(abs(r - triple_word[0]) + abs(c - triple_word[1]) > 2 for r, c in tiles)


def test_strong_spends_its_last_tiles_one_at_a_time():
    state = position("AS", board=across("COMPR"), bag="")
    assert spelt(state, move(state, Words("COMPRA COMPRAS"))) == ["COMPRA"]


@pytest.mark.parametrize(("scores", "kind"), [((9, 8), "pass"), ((8, 8), "place")])
def test_strong_ends_the_match_with_a_pass_only_when_that_wins_it(scores, kind):
    state = position("S", board=across("CASA"), bag="", scores=scores, passes=1)
    assert move(state, Words("CASAS"))["type"] == kind


def test_easy_reaches_for_a_rare_word_when_the_match_is_stuck():
    words, state = Words(rare="OX"), position("OX")
    assert move(state, words, Level.EASY)["type"] == "exchange"
    stuck = replace(state, turns=(Turn(0), Turn(1)) * 2)
    assert spelt(stuck, move(stuck, words, Level.EASY)) == ["OX"]


@pytest.mark.parametrize("level", Level)
def test_a_match_in_spanish_ends_with_two_passes_and_no_rejection(level, tmp_path):
    state = match(WordLists(tmp_path), [level, Level.EASY], seed=1)
    assert state.ending is rules.Ending.PASSES
    assert not state.rejections


def test_a_match_ends_even_if_the_list_can_never_empty_the_bag():
    assert match(Words("ZZ"), [Level.STRONG, Level.EASY], seed=1).ending is rules.Ending.RESIGNATION


def test_the_look_back_gives_the_points_that_were_missed():
    words, state = Words("LUTOS TU"), position("LUTOS", bag=LOW_BAG)
    best = move(state, words)
    for made, gain in [(place_event(0, across("TU")), 3), (PASS, 5), (best, 0)]:
        assert advise(view(state, 0), made, Random(0), words) == Advice(best, gain)


def test_the_look_back_never_gives_a_negative_gain():
    made = place_event(0, across("ASCA"))
    assert advise(view(position("CASA", bag=LOW_BAG), 0), made, Random(0), Words("AS")).gain == 0


@pytest.mark.parametrize(
    ("rack", "kind"), [("", "pass"), ("AS", "accept"), ("AS", "withdraw"), ("AS", "resign")]
)
def test_the_look_back_skips_what_was_no_choice(rack, kind):
    event = {"type": kind, "seat": 0}
    assert advise(view(position(rack), 0), event, Random(0), Words("AS")) is None


def test_the_best_plays_keep_room_for_the_best_common_word():
    words = Words("AS SOL", rare="ZOLA ZALO LAZO ZOAS SOZA")
    options = advise(view(position("ZOLAS", bag=LOW_BAG), 0), PASS, Random(0), words).grounds
    listed = [(option.play.points, option.common) for option in options]
    assert listed == [(13, False), (13, False), (13, False), (3, True)]
    assert len({option.play.words[0].text for option in options}) == 4
