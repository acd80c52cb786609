"""A full disk, a jumping clock and a bug, in a running server."""

import asyncio
import re
from random import Random

import pytest

from core.basics.tokens import fingerprint
from tests.safety.rigged import GAMES, begin, contents, fresh, id_of
from tests.ui.test_people import link_for

pytestmark = pytest.mark.anyio

NOT_SAVED = "could not be saved, so nothing has changed"


@pytest.mark.parametrize("disk", ["full", "read-only"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_move_that_cannot_be_saved_changes_nothing_and_play_goes_on_later(
    rig, browser, game, disk
):
    mover, other = await begin(game, browser(), browser())
    turn, logs = mover.turn, contents(rig.data / "matches")
    rig.set(disk=disk)
    await mover.move(Random(1))
    await other.tap("sync")
    assert NOT_SAVED in mover.toast
    assert (mover.turn, other.turn, contents(rig.data / "matches")) == (turn, turn, logs)

    rig.set()
    await asyncio.gather(mover.play_out(Random(1)), other.play_out(Random(2)))
    assert rig.match(mover.link).outcome.over


@pytest.mark.parametrize("disk", ["full", "read-only"])
@pytest.mark.parametrize("game", GAMES)
async def test_a_table_that_cannot_be_saved_is_not_opened_and_takes_no_name(
    rig, browser, game, disk
):
    name, logs = fresh("Ana"), contents(rig.data / "matches")
    rig.set(disk=disk)
    with pytest.raises(AssertionError, match=NOT_SAVED):
        await browser().open_table(game, name=name, key="the first key")
    assert contents(rig.data / "matches") == logs
    rig.set()
    assert name in (await browser().open_table(game, name=name, key="another key")).text


@pytest.mark.parametrize("days", [-400, -3, 3, 400])
async def test_a_jump_of_the_wall_clock_times_nobody_out_and_expires_nothing(rig, browser, days):
    mover, other = await begin("bolas", browser(), browser(), clock="60")
    waiting = await browser().open_table("apalabrados")
    private_link = await link_for(other.browser)
    await waiting.close()

    rig.set(days_ahead=days)
    rig.sweep()
    await mover.tap("sync")
    assert 0 < float(re.search(r'data-seconds="(.*?)"', mover.html)[1]) <= 60
    await mover.move(Random(1))
    assert "by" not in rig.match(mover.link).events[1]
    assert "1 free seat" in (await waiting.browser.open(waiting.link)).text
    assert (await browser().open(private_link)).offers("be_me")


async def test_an_exception_at_one_table_leaves_the_others_playing(rig, browser):
    broken, _ = await begin("bolas", browser(), browser())
    healthy = await begin("bolas", browser(), browser())
    rig.set(broken_table=id_of(broken))
    await broken.move(Random(1))
    assert "Something went wrong on the server" in broken.toast
    await asyncio.gather(*(tab.play_out(Random(1)) for tab in healthy))

    rig.set()
    await broken.move(Random(1))
    assert rig.match(broken.link).turn_number > 1


async def test_an_exception_in_one_page_leaves_its_table_playing(rig, browser):
    tabs = await begin("bolas", browser(), browser())
    spectator = await browser().open(tabs[0].link)
    rig.set(broken_page=fingerprint(spectator.browser.secret))
    await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    assert "A page could not be drawn" in rig.output


async def test_a_page_that_cannot_be_built_says_so_without_showing_the_exception(rig, browser):
    ana = browser()
    tab = await ana.open_table("apalabrados")
    rig.set(broken_page=fingerprint(ana.secret))
    response, text = await ana.get(tab.link)
    assert (response.status, response.headers["X-Frame-Options"]) == (500, "DENY")
    assert "Something went wrong on the server" in text
    assert "planted" not in text
