"""Nobody takes a seat from its owner, by guessing a key."""

from random import Random

import pytest

from core import limits
from tests.safety.rigged import begin, fresh

pytestmark = pytest.mark.anyio


async def test_a_stranger_who_guesses_keys_is_slowed_down_and_locks_nobody_out(rig, browser):
    name, ana = fresh("Ana"), browser()
    mover, _ = await begin("bolas", ana, browser(), name=name, key="the right key")

    async def tries(visitor, key):
        tab = await visitor.open(mover.link)
        await tab.come_back(name, key)
        return tab.toast

    # Each guess from a new browser, and the first of them from Ana's own address.
    for neighbour in range(3):
        for _ in range(limits.WRONG_TRIES.burst + 1):
            answer = await tries(browser(neighbour=neighbour), "a wrong guess")
        assert "Too many wrong tries" in answer

    assert "You are watching" not in (await ana.open(mover.link)).text
    assert await tries(browser(neighbour=9), "the right key") == ""
    await mover.move(Random(1))
    assert mover.turn > 1
    assert "wrong guess" not in rig.output
