import pytest

from core.apalabrados.scoring import score_play
from core.apalabrados.tiles import SPANISH_TILES
from tests.core.apalabrados.positions import LAYOUT, word

CASA = word("CASA", "E8")


def scored(board, new, bonus=0, **premiums):
    """`I8="t"` puts a triple letter on that square."""
    rows = [list(row) for row in LAYOUT]
    for name, premium in premiums.items():
        ((row, column),) = word("x", name)
        rows[row][column] = premium
    return score_play(board, new, tuple(map("".join, rows)), SPANISH_TILES.values, bonus)


def words(play):
    return [(word.text, word.points) for word in play.words]


def test_the_example_casa_with_a_double_letter_and_the_star_scores_18():
    play = scored({}, CASA)
    assert play.words == (("CASA", (7, 4), (6, 1, 1, 1), 2),)
    assert play.points == 18


def test_the_shortest_opening_has_two_letters():
    assert words(scored({}, word("AS", "H8", down=True))) == [("AS", 4)]


def test_a_premium_counts_only_in_the_turn_that_covers_it():
    assert words(scored(CASA, word("S", "I8"))) == [("CASAS", 7)]


@pytest.mark.parametrize(("premium", "points"), [("d", 26), ("t", 36), ("D", 32), ("T", 48)])
def test_each_premium_multiplies_its_letter_or_its_word(premium, points):
    assert scored(CASA, word("Z", "I8"), I8=premium).points == points


def test_word_premiums_multiply_together():
    assert scored(CASA, word("RSE", "I8"), I8="D", K8="T").points == 9 * 6


def test_a_premium_counts_in_both_words_through_its_tile():
    play = scored(CASA, word("OSO", "I7", down=True), I8="T")
    assert words(play) == [("OSO", 9), ("CASAS", 21)]


def test_a_word_may_run_through_tiles_on_the_board():
    assert words(scored(CASA, word("O.O", "G7", down=True))) == [("OSO", 3)]


def test_a_word_alongside_another_scores_every_crossing():
    assert words(scored(CASA, word("EL", "E9"))) == [("EL", 2), ("CE", 4), ("AL", 2)]


def test_the_bonus_is_for_seven_tiles_once_and_after_multiplying():
    assert scored({}, word("ARENOSO", "H8"), bonus=40).points == 14 + 40
    assert scored({}, word("ARENAS", "H8"), bonus=40).points == 12
