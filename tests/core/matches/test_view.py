import gc

import pytest

from core.live.table_view import TableView
from core.matches.view import view_of
from core.refusal import Why
from tests.core.tables import name_at
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def reachable(root):
    """Through data, and not through the game's functions or any class."""
    seen, waiting = {}, [root]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in seen and not callable(thing):
            seen[id(thing)] = thing
            waiting += gc.get_referents(thing)
    return seen


@pytest.mark.parametrize("game", ["bolas", "apalabrados"])
async def test_nothing_leads_from_a_view_of_a_match_to_its_state_or_its_events(club, game):
    table = await club.full_table(game)
    match = table.match
    found = reachable(view_of(match, name_at(table, 0)))
    theirs = match.state.hands[1] if game == "bolas" else match.state.racks[1]
    assert [
        thing for thing in (match, match.state, theirs, *match.events) if id(thing) in found
    ] == []
    assert id(match.chairs) in found


async def test_a_page_has_the_views_of_its_own_seats_and_of_a_spectator_only(club):
    table = await club.full_table()
    match = TableView(table, name_at(table, 0)).match
    assert (match.view(0), match.view(None)) == (table.match.view(0), table.match.view(None))
    assert match.latest == {"type": "deal"}
    with refused(Why.NOT_ALLOWED):
        match.view(1)
