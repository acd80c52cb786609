import json
from dataclasses import astuple

from hypothesis import given
from hypothesis import strategies as st

from core.apalabrados.attempt import Attempt
from core.apalabrados.board import ACROSS, DOWN, SQUARES
from core.apalabrados.draft import Draft, Tile
from core.apalabrados.tiles import CATALAN_TILES, SPANISH_TILES
from core.refusal import Refusal
from tests.core.apalabrados.positions import word

EMPTY = {}
A, L, M, E = range(4)


def holding(letters="ALMEVON"):
    return Attempt(Draft(tuple(map(Tile, range(7), letters))))


def at(name):
    return next(iter(word("X", name)))


def laid(attempt, *tiles, board=EMPTY):
    for tile in tiles:
        attempt = attempt.tap_tile(tile, board)
    return attempt


def test_a_tile_that_is_tapped_back_leaves_the_cursor_in_its_gap():
    attempt = laid(holding().tap_square(at("H8"), EMPTY), A, L, M).tap_square(at("J8"), EMPTY)
    assert laid(attempt, E).draft.placed == word("ALE", "H8")


def test_a_rack_tile_that_is_tapped_twice_is_laid_once():
    assert laid(holding().tap_square(at("H8"), EMPTY), A, A, L).draft.placed == word("AL", "H8")


def test_a_square_points_across_then_down_and_then_lets_go():
    seen, attempt = [], holding()
    for _ in range(3):
        attempt = attempt.tap_square(at("F8"), EMPTY, again=bool(seen))
        seen.append(attempt.cursor and attempt.direction)
    assert seen == [ACROSS, DOWN, None]


def test_a_double_tap_on_a_square_does_not_take_back_the_tile_that_it_put_there():
    attempt = laid(holding(), L).tap_square(at("H8"), EMPTY)
    assert attempt.tap_square(at("H8"), EMPTY, again=True).draft.placed == word("L", "H8")
    assert attempt.tap_square(at("H8"), EMPTY).draft.placed == {}


def test_a_letter_that_i_lack_is_noted_until_it_is_erased():
    attempt = holding().type("vaso", EMPTY, SPANISH_TILES)
    assert (attempt.draft.placed, attempt.missing) == (word("VAO", "H8"), ["S"])
    attempt = attempt.erase(EMPTY).erase(EMPTY)
    assert (attempt.draft.placed, attempt.missing) == (word("VA", "H8"), [])


def test_a_letter_on_the_board_may_be_typed_or_left_out():
    board, expected = word("A", "I8"), word("V", "H8") | word("NO", "J8")
    for text in ("vano", "vno"):
        assert holding().type(text, board, SPANISH_TILES).draft.placed == expected


def test_typing_goes_on_after_tiles_that_were_dropped_in_their_direction():
    attempt = holding().drop(A, at("C3"), EMPTY).drop(L, at("C4"), EMPTY)
    assert attempt.type("m", EMPTY, SPANISH_TILES).draft.placed == word("ALM", "C3", down=True)
    assert attempt.erase(EMPTY).draft.placed == word("A", "C3")


def test_a_tile_dropped_on_another_takes_the_free_square_that_it_leans_to():
    row, column = at("H8")
    assert holding().drop(A, (row + 0.3, column), word("X", "H8")).draft.placed == word("A", "H9")


def test_the_rack_the_word_and_the_cursor_outlive_being_stored():
    attempt = laid(holding().rack(E, 0).turn(EMPTY), A, L)
    assert Attempt.from_json(json.loads(json.dumps(attempt, default=astuple))) == attempt


BOARD = word("CASA", "L8") | word("MAL", "H13", down=True)
TILES, ANY_SQUARE = st.integers(0, 6), st.sampled_from(SQUARES)
GESTURES = st.one_of(
    st.tuples(st.just("tap_tile"), TILES),
    st.tuples(st.just("tap_square"), ANY_SQUARE),
    st.tuples(st.just("drop"), TILES, ANY_SQUARE),
    st.tuples(st.just("type"), st.text("almesñ\N{COMBINING TILDE} ", max_size=9)),
    st.tuples(st.just("arrow"), st.sampled_from([ACROSS, DOWN, (0, -1), (-1, 0)])),
    st.tuples(st.sampled_from(["erase", "turn"])),
)


@given(st.lists(GESTURES, max_size=30))
def test_no_gestures_lose_a_tile_or_put_one_on_another_or_off_the_board(gestures):
    attempt = holding()
    for name, *arguments in gestures:
        try:
            attempt = getattr(attempt, name)(*arguments, BOARD, *[SPANISH_TILES] * (name == "type"))
        except Refusal as refusal:
            assert str(refusal) == "off the board"  # noqa: PT017 - most gestures are not refused
        squares = [tile.square for tile in attempt.draft.tiles if tile.square]
        assert [tile.letter for tile in attempt.draft.tiles] == list("ALMEVON")
        assert len(set(squares) & set(SQUARES) - set(BOARD)) == len(squares)
        assert attempt.cursor_shown(BOARD) in (None, *SQUARES)


def test_a_compound_typed_past_the_edge_does_not_fit():
    attempt = holding("AŊSE").tap_square(at("O8"), EMPTY).type("any", EMPTY, CATALAN_TILES)
    assert (attempt.draft.placed, attempt.runs_off_the_board) == (word("A", "O8"), True)


def test_a_keyboard_that_rewrites_the_y_of_ny_keeps_its_n():
    attempt = holding("AŊSN").type("any", EMPTY, CATALAN_TILES)
    attempt = attempt.erase_character(EMPTY, CATALAN_TILES).type("s", EMPTY, CATALAN_TILES)
    assert attempt.draft.placed == word("ANS", "H8")
