import pytest

from core.matches import playing
from tests.core.tables import everyone_looks, name_at, play_a_ball

pytestmark = pytest.mark.anyio


async def test_the_table_plays_only_the_forced_balls_of_only_those_who_ask(club):
    table = await club.full_table("bolas", 2, closure="everyone", hands=1)
    everyone_looks(table)
    await table.do(playing.autoplay, name_at(table, 0), table.match.chairs[0].id, wanted=True)
    choices = {0: [], 1: []}
    while (seat := table.match.turn) is not None:
        if table.match.chooser is None:
            await club.wait(1.6)
        else:
            choices[seat].append(len(table.match.view(seat).playable))
            await play_a_ball(table)
    by_the_table = {e["seat"] for e in table.match.events if e["type"] == "play" and "by" in e}
    assert (by_the_table, min(choices[0]), min(choices[1])) == ({0}, 2, 1)
    assert table.view(name_at(table, 1)).autoplaying == frozenset()
    assert table.match.played_for == ()
