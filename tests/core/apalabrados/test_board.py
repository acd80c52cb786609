from collections import Counter
from random import Random

import pytest

from core.apalabrados.board import SQUARES, check_layout, check_placement, neighbours, random_layout
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import SPANISH_TILES
from tests.core.apalabrados.positions import LAYOUT, word
from tests.refusals import refused

CASA = word("CASA", "E8")


@pytest.fixture(scope="module")
def boards():
    return [random_layout(Random(seed)) for seed in range(60)]


def test_the_bag_is_the_owners_95_tiles():
    by_value = {
        1: "A12 E12 O9 I6 S6 N5 R5 U5 L4 T4",
        2: "D5 G2",
        3: "C4 B2 M2 P2",
        4: "H2 F1 V1 Y1",
        5: "Q1",
        8: "J1 Ñ1 X1",
        10: "Z1",
    }
    tiles = [(t[0], int(t[1:]), value) for value, row in by_value.items() for t in row.split()]
    assert Counter(SPANISH_TILES.bag) == {letter: copies for letter, copies, _ in tiles}
    assert {letter: value for letter, _, value in tiles} == SPANISH_TILES.values
    assert len(SPANISH_TILES.bag) == 95


def test_accents_fold_away_but_the_enye_stays():
    assert SPANISH_TILES.fold("añó pingüino N\N{COMBINING TILDE}") == "AÑO PINGUINO Ñ"


def test_every_new_board_is_different(boards):
    assert len(set(boards)) == len(boards)


def test_a_new_board_has_the_owners_premiums_and_a_double_word_on_the_star(boards):
    for layout in boards:
        assert Counter("".join(layout)) == {"T": 5, "D": 4, "t": 10, "d": 8, ".": 198}
        assert (len(layout), layout[7][7]) == (15, "D")


def test_a_new_board_has_no_premiums_side_by_side_nor_a_triple_word_in_line_with_the_star(boards):
    for layout in boards:
        premiums = {(row, column) for row, column in SQUARES if layout[row][column] != "."}
        assert not any(premiums.intersection(neighbours(square)) for square in premiums)
        assert "T" not in layout[7] + "".join(row[7] for row in layout)


def test_other_premiums_may_be_in_line_with_the_star_and_triple_words_anywhere_else(boards):
    assert {kind for layout in boards for kind in layout[7]} == set(".dtD")
    triples = [(r, c) for layout in boards for r, c in SQUARES if layout[r][c] == "T"]
    assert {r for r, _ in triples} == {c for _, c in triples} == set(range(15)) - {7}


@pytest.mark.parametrize(
    "layout",
    [
        LAYOUT[:-1],
        (*LAYOUT[:-1], "." * 16),
        (*LAYOUT[:-1], "T" + "." * 14),
        (*LAYOUT[:-1], "x" + "." * 14),
        (*LAYOUT[:7], "....D..d.......", *LAYOUT[8:]),
    ],
)
def test_a_board_of_another_size_or_with_other_premiums_is_refused(layout):
    with refused(Foul.BAD_BOARD):
        check_layout(layout)


@pytest.mark.parametrize(
    ("board", "new", "foul"),
    [
        ({}, {}, Foul.NO_TILES),
        ({}, word("CASA", "A8"), Foul.MISSES_STAR),
        ({}, word("A", "H8"), Foul.ONE_LETTER),
        ({}, word("CA.A", "E8"), Foul.GAP),
        ({}, word("CA.A", "H5", down=True), Foul.GAP),
        ({}, word("A", "H8") | word("S", "I9"), Foul.NOT_IN_LINE),
        (CASA, word("SO", "H8"), Foul.SQUARE_TAKEN),
        (CASA, word("SO", "A1"), Foul.NOT_CONNECTED),
        (CASA, word("SO", "I9"), Foul.NOT_CONNECTED),
        (CASA, word("S" * 8, "I8"), Foul.OFF_THE_BOARD),
        (CASA, word("S" * 8, "H9", down=True), Foul.OFF_THE_BOARD),
        (CASA, {(-1, 0): "A"}, Foul.OFF_THE_BOARD),
        (CASA, {(0, -1): "A"}, Foul.OFF_THE_BOARD),
    ],
)
def test_tiles_may_not_lie_just_anywhere(board, new, foul):
    with refused(foul):
        check_placement(board, new)
