import asyncio
import threading

import pytest

from core.game import Advice
from core.live.look_back import look_back, turning_points
from core.live.thinker import Thinker
from core.pauses import may_pause
from core.refusal import Why
from tests.core.apalabrados.positions import places
from tests.core.tables import act
from tests.refusals import refused
from ui.replay.shared import timeline_of

pytestmark = pytest.mark.anyio


async def advice_for(club, table, seat):
    states = list(table.match.record.states())
    return {
        number: advice
        async for number, advice in look_back(club.services, table.match, states, seat)
    }


async def test_there_is_no_advice_during_play(club):
    with refused(Why.NOT_ALLOWED):
        await advice_for(club, await club.full_table("apalabrados"), 0)


async def test_only_my_own_turns_that_stood_are_weighed_and_always_alike(club):
    table = await club.full_table("apalabrados")
    tiles = places(0, table.match.view(0).rack[:2], "H8")["tiles"]
    for verdict in ("reject", "accept"):
        await act(table, 0, "place", tiles=tiles)
        await act(table, 1, verdict)
    await act(table, 1, "pass")
    await act(table, 1, "resign")
    mine, theirs = await advice_for(club, table, 0), await advice_for(club, table, 1)
    assert (list(mine), list(theirs)) == ([5], [8])
    assert theirs[8].gain > 0
    assert mine == await advice_for(club, table, 0)


async def test_a_computer_thinks_while_a_look_back_is_still_at_its_thought():
    thinker, moved = Thinker(), threading.Event()
    advice = asyncio.gather(*(thinker.advise(lambda: moved.wait(30)) for _ in range(2)))
    await asyncio.sleep(0)
    await thinker.think(moved.set)
    assert await advice == [True, True]
    thinker.stop()


@pytest.mark.parametrize("kind", [Thinker.think, Thinker.advise])
async def test_a_thought_that_nobody_waits_for_ends_at_its_next_pause(kind):
    thinker, begun, left, steps = Thinker(), threading.Event(), threading.Event(), []

    def thought():
        begun.set()
        left.wait(30)
        steps.append("before the pause")
        may_pause()
        steps.append("after it")

    waiting = asyncio.create_task(kind(thinker, thought))
    await asyncio.to_thread(begun.wait, 30)
    waiting.cancel()
    await asyncio.wait([waiting])
    left.set()
    assert await kind(thinker, lambda: steps) == ["before the pause"]
    thinker.stop()


def test_the_turns_that_mattered_most_are_the_three_that_cost_most():
    gains = {1: 2.0, 2: 0.0, 3: 9.0, 4: 1.0, 5: 4.0}
    assert turning_points({n: Advice({}, gain) for n, gain in gains.items()}) == [3, 5, 1]
    assert turning_points({1: Advice({}, 0.01)}) == []


def test_noise_is_no_turning_point():
    assert turning_points({1: Advice({}, 5, noise=True), 2: Advice({}, 1)}) == [2]


async def finished(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "resign")
    return table


async def test_readers_of_one_match_share_a_timeline(club):
    one, other = await finished(club), await finished(club)
    mine = await timeline_of(one)
    assert await timeline_of(one) is mine
    assert await timeline_of(other) is not mine
