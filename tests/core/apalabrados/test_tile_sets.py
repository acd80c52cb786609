"""Catalan and English tiles, from the bag to the record."""

import json

import pytest

from core.apalabrados import rules
from core.apalabrados.attempt import Attempt
from core.apalabrados.draft import Draft, Tile
from core.apalabrados.foul import Foul
from core.apalabrados.game import APALABRADOS
from core.apalabrados.tiles import CATALAN_TILES, ENGLISH_TILES, SPANISH_TILES, spelt
from core.apalabrados.view import view
from core.matches.record import Record, RecordError, read_record, write_record
from core.refusal import Why
from tests.core.apalabrados.positions import LAYOUT, after, does, opening, places, word
from tests.refusals import refused

RACK = ["QU", "E", "NY", "A", "L·L", "Ç", "L"]
CATALAN = opening(RACK, list("CAROTES"), tiles="ca")


def tiles_of(text):
    return CATALAN_TILES.letters(text)


@pytest.mark.parametrize(
    ("tile_set", "count", "points"),
    [(SPANISH_TILES, 95, 171), (CATALAN_TILES, 98, 189), (ENGLISH_TILES, 98, 187)],
)
def test_each_set_has_its_tiles_and_their_points(tile_set, count, points):
    assert (len(tile_set.bag), sum(tile_set.values[tile] for tile in tile_set.bag)) == (
        count,
        points,
    )


@pytest.mark.parametrize(
    ("tile_set", "text", "tiles"),
    [
        (CATALAN_TILES, "caça", "C A Ç A"),
        (CATALAN_TILES, "anyí", "A NY I"),
        (CATALAN_TILES, "qüell", "QU E L L"),
        (CATALAN_TILES, "coŀlegi", "C O L·L E G I"),
        (CATALAN_TILES, "il.lús", "I L·L U S"),
        (ENGLISH_TILES, "any", "A N Y"),
        (SPANISH_TILES, "çal·ñ", "C A L · Ñ"),
        (SPANISH_TILES, "col·la", "C O L L A"),
    ],
)
def test_a_word_is_cut_into_the_tiles_of_its_set(tile_set, text, tiles):
    assert list(map(spelt, tile_set.letters(text))) == tiles.split()


def test_a_tile_of_several_characters_takes_one_square_and_is_written_out():
    event = places(0, tiles_of("QUANY"), "H8")
    assert event["tiles"] == [[7, 7, "QU"], [7, 8, "A"], [7, 9, "NY"]]
    (made,) = after(CATALAN, event).pending.words
    assert (made.text, made.letter_points, made.points) == ("QUANY", (8, 1, 10), 38)


def test_it_is_exchanged_and_counted_as_one():
    state = after(CATALAN, does(0, "exchange", letters=["L·L", "L"]))
    assert state.turns[-1].exchanged == 2
    assert list(map(spelt, view(state, 1).unseen)).count("L·L") == 1


@pytest.mark.parametrize("letters", ["AE", ["AE"], [""], [1], [tiles_of("NY")]])
def test_other_tiles_are_a_list_with_each_written_out(letters):
    with refused(Why.MALFORMED):
        after(CATALAN, does(0, "exchange", letters=letters))


def test_catalan_has_no_lone_q():
    with refused(Foul.NOT_ON_RACK):
        after(CATALAN, does(0, "place", tiles=[[7, 7, "Q"], [7, 8, "E"]]))


def record(**settings):
    events = ({"type": "board", "layout": list(LAYOUT)},)
    agreed = APALABRADOS.settings(2, settings)
    return write_record(Record(APALABRADOS, ("Ana", "Biel"), agreed, events))


@pytest.mark.parametrize("settings", [{}, {"tiles": "es"}])
def test_a_spanish_record_is_as_it_always_was(settings):
    assert record(**settings).startswith(
        '{"format": 1, "game": "apalabrados", "players": ["Ana", "Biel"], '
        '"settings": {"bonus": 0, "word_list": "es"}, "events": ['
    )


def test_other_tiles_need_format_2():
    document = json.loads(record(tiles="en"))
    assert (document["format"], document["settings"]) == (2, {"bonus": 0, "tiles": "en"})
    assert read_record(record(tiles="en").encode()).settings["tiles"] == "en"
    with pytest.raises(RecordError, match='"format" must be 2'):
        read_record(json.dumps(document | {"format": 1}).encode())


@pytest.mark.parametrize("tiles", ["fr", ["ca"], None])
def test_unknown_tiles_are_a_bad_setting(tiles):
    with refused(Why.BAD_SETTING):
        rules.start(2, {"tiles": tiles})


def typing(keys, board=None):
    """Each key on its own, as a keyboard sends them."""
    attempt = Attempt(Draft(tuple(map(Tile, range(8), tiles_of(" ".join([*RACK, "N"])).split()))))
    for key in keys:
        attempt = attempt.type(key, board or {}, CATALAN_TILES)
    return attempt


@pytest.mark.parametrize(
    ("keys", "laid"),
    [
        ("any", "ANY"),
        ("ane", "ANE"),
        ("que", "QUE"),
        ("qe", "QUE"),
        ("al·le", "AL·LE"),
        ("al.le", "AL·LE"),
        ("aŀle", "AL·LE"),
        ("ale", "ALE"),
        ("a.ç", "AÇ"),
        ("ac\N{COMBINING CEDILLA}", "AÇ"),
        (["quany"], "QUANY"),
    ],
)
def test_several_keys_type_one_tile(keys, laid):
    attempt = typing(keys)
    assert (attempt.draft.placed, attempt.missing) == (word(tiles_of(laid), "H8"), [])


def test_backspace_takes_the_whole_tile_back():
    assert typing("al.l").erase({}).draft.placed == word("A", "H8")


def test_typing_steps_over_such_a_tile_on_the_board():
    assert typing("anye", word(tiles_of("NY"), "I8")).draft.placed == word("A.E", "H8")
