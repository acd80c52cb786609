import pytest

from core import limits
from core.refusal import Why
from tests.core.tables import Screen
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def test_a_crowd_keeps_out_further_spectators_but_no_player(club):
    table = await club.full_table()
    Screen(table, "biel")
    crowd = [Screen(table, f"visitor {n}") for n in range(limits.PAGES_A_TABLE)]
    with refused(Why.TOO_MANY_WATCHING):
        table.require_room_for("latecomer")
    table.require_room_for("ana")
    table.require_room_for("biel")
    crowd[0].set_connected(False)
    table.require_room_for("latecomer")


async def test_a_players_many_tabs_keep_out_only_that_player(club):
    table = await club.full_table()
    for _ in range(limits.PAGES_A_TABLE):
        table.require_room_for("ana")
        Screen(table, "ana")
    with refused(Why.TOO_MANY_WATCHING):
        table.require_room_for("ana")
    table.require_room_for("biel")
