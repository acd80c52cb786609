"""Nobody takes a seat from its owner, with a claim or by guessing a key."""

from random import Random

import pytest

from core import limits
from tests.safety.rigged import begin, fresh

pytestmark = pytest.mark.anyio


async def claimed(browser):
    """Ana's tab, her opponent's, and one that asks for her seat."""
    ana, biel = browser(), browser()
    link = (await begin("apalabrados", ana, biel))[0].link
    claimant = await browser().open(link)
    await claimant.tap("my_seat")
    await claimant.tap("claim", 0)
    await ana.tabs[0].until(lambda: ana.tabs[0].offers("approve"))
    return ana.tabs[0], biel.tabs[0], claimant


async def test_only_its_owner_can_approve_a_claim_to_a_connected_seat(browser):
    ana, biel, claimant = await claimed(browser)
    for tab in (biel, claimant):
        await tab.tap("approve", ana.value_of("approve"))
        assert tab.toast
    assert not claimant.regions["rack"]
    await ana.tap("approve", ana.value_of("approve"))
    await claimant.until(lambda: claimant.regions["rack"] == ana.regions["rack"])


async def test_an_owner_who_was_away_keeps_the_seat_is_told_and_can_revoke_the_claim(browser):
    ana, biel, claimant = await claimed(browser)
    await ana.close()
    await biel.until(lambda: biel.offers("approve"))
    await biel.tap("approve", biel.value_of("approve"))
    await claimant.until(lambda: claimant.regions["rack"])

    ana = await ana.browser.open(ana.link)
    assert ana.regions["rack"]
    assert "has been opened in another browser" in ana.text
    await ana.tap("ask_revoke", ana.value_of("ask_revoke"))
    await ana.tap("revoke")
    await claimant.sees("You are watching.")
    assert not claimant.regions["rack"]


async def test_a_stranger_who_guesses_keys_is_slowed_down_and_locks_nobody_out(rig, browser):
    name, ana = fresh("Ana"), browser()
    mover, _ = await begin("bolas", ana, browser(), name=name, key="the right key")

    async def tries(visitor, key):
        tab = await visitor.open(mover.link)
        await tab.tap("my_seat")
        await tab.tap("restore", form={"name": name, "key": key})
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
