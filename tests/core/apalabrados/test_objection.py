from dataclasses import replace

import pytest

from core.apalabrados.objection import Reason
from core.apalabrados.view import view
from tests.core.apalabrados.positions import after, does, opening, places

CASA = places(0, "CASA", "H8")
PLAINLY = after(opening(), CASA, does(1, "reject"))


def test_it_is_shown_until_the_next_rejection_and_changes_nothing_else():
    state = after(opening(), CASA, does(1, "reject", word="CASA", why="proper_name"))
    assert view(state, 0).objection == ("CASA", Reason.PROPER_NAME)
    assert replace(state, objection=None) == PLAINLY
    assert after(state, CASA, does(1, "reject")).objection is None


@pytest.mark.parametrize(
    ("word", "why"), [("PELO", "foreign"), ("CASA", "rude"), (["CASA"], {}), ("CASA", None)]
)
def test_one_that_makes_no_sense_is_a_plain_rejection(word, why):
    assert after(opening(), CASA, does(1, "reject", word=word, why=why)) == PLAINLY
