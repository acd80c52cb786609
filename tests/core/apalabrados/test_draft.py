from random import Random

from core.apalabrados.draft import Draft
from core.apalabrados.events import place_event
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import SPANISH_TILES
from core.apalabrados.view import view
from core.refusal import Why
from tests.core.apalabrados.positions import after, does, opening, places, word
from tests.refusals import refused


def trying(tiles, seat=0, draft=None):
    draft = draft or Draft().following(view(opening(), seat))
    for square, letter in tiles.items():
        draft = draft.put(draft.spare(letter, SPANISH_TILES).id, square, {})
    return draft


def order(draft):
    return "".join(tile.letter for tile in draft.tiles)


def test_a_tile_goes_back_to_the_rack_at_any_position():
    draft = trying(word("C", "H8")).racked(0, 6)
    assert (order(draft), draft.placed) == ("ASAROSC", {})
    with refused(Why.MALFORMED):
        draft.racked(0, 7)


def test_shuffling_leaves_the_word_on_the_board():
    draft = trying(word("CASA", "E8")).shuffled(Random(1))
    assert order(draft) != "CASAROS"
    assert (sorted(order(draft)), draft.placed) == (sorted("CASAROS"), word("CASA", "E8"))


def test_one_tile_or_all_can_be_taken_back():
    draft = trying(word("CASA", "E8"))
    assert draft.lifted((7, 5)).placed == word("C.SA", "E8")
    assert draft.recalled().placed == {}


def test_a_tile_needs_a_free_square_on_the_board():
    draft = trying(word("C", "H8"))
    assert draft.put(0, (7, 7), {}) == draft
    with refused(Foul.SQUARE_TAKEN):
        draft.put(1, (7, 7), {})
    with refused(Foul.SQUARE_TAKEN):
        draft.put(1, (0, 0), {(0, 0): "Z"})
    with refused(Foul.OFF_THE_BOARD):
        draft.put(1, (7, 15), {})


def test_a_letter_must_exist_and_still_be_on_the_rack():
    draft = trying(word("C", "H8"))
    with refused(Foul.NO_SUCH_TILE, letter="K"):
        draft.spare("K", SPANISH_TILES)
    with refused(Foul.NOT_ON_RACK):
        draft.spare("C", SPANISH_TILES)
    with refused(Foul.NOT_ON_RACK):
        draft.tile(7)


def test_after_an_acceptance_the_very_tiles_played_are_gone_and_new_ones_come_last():
    draft = trying({}).put(3, (7, 7), {}).put(6, (7, 8), {})
    sent = after(opening(), place_event(0, draft.placed))
    accepted = after(sent, does(1, "accept"), does(0, "draw", letters="AZ"))
    draft = draft.following(view(sent, 0)).following(view(accepted, 0))
    assert (order(draft), draft.placed, draft.sent) == ("CASROAZ", {}, False)
    assert len({tile.id for tile in draft.tiles}) == 7


def test_after_a_rejection_the_tiles_are_back_in_their_places():
    sent = after(opening(), places(0, "SOR", "H8"))
    draft = trying(word("SOR", "H8")).following(view(sent, 0))
    assert draft.sent
    draft = draft.following(view(after(sent, does(1, "reject")), 0))
    assert (order(draft), draft.placed) == ("CASAROS", {})


def test_a_word_that_awaits_its_verdict_is_found_again_after_a_restart():
    draft = Draft().following(view(after(opening(), places(0, "SOR", "H8")), 0))
    assert (draft.placed, draft.sent) == (word("SOR", "H8"), True)


def test_only_the_tiles_in_the_way_of_the_opponents_word_go_back():
    draft = trying(word("PELO", "H8"), seat=1)
    draft = draft.following(view(after(opening(), places(0, "CASA", "F8")), 1))
    assert draft.placed == word("LO", "J8")
