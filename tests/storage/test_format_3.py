"""A data folder of format 3 must open whole in every later version. It is never written again."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from tests.circles import balances_on, join
from tests.server import Server
from tests.storage.folders import ANA, BIEL, FORMAT_1, browser_of, opened

pytestmark = pytest.mark.anyio

FORMAT_3 = FORMAT_1.with_name("format-3")

FIRST, SECOND, THIRD = "s6m886bbf7rvnmak6j78", "98xmetevud6aamyjgzb9", "pevnxa3xaqqtrh4m63c7"
INVITATION = "p6hcj9x76yghwyxe7us7"
CIRCLE, SECRET = "/c/jqe8wuftpfefcek2n49b", "k6b96ah2y55f96fyhf49nqgp9afa2rmj"

EXPECTED = {
    FIRST: ("over", 15, [190, -190], [ANA, BIEL], 1),
    SECOND: ("over", 27, [90, -90], ["Carme", BIEL], 2),
    THIRD: ("playing", 2, [-10, -10], [BIEL, "Carme"], 3),
    INVITATION: ("seating", 0, [], [BIEL, "Dani"], 1),
}
# Biel has paid Carme 0.50, and undone a payment to Ana. The notebook had Dani owing Ana 3.00.
BALANCES = {BIEL: -230, ANA: 490, "Carme": 40, "Dani": -300}


def test_every_match_and_the_circle_are_as_they_were_left(tmp_path, caplog):
    found = {}
    with opened(shutil.copytree(FORMAT_3, tmp_path / "data")) as data:
        for s in data.index.all():
            match = data.logs.load(s["id"])
            names = [chair.name for chair in match.chairs]
            found[match.id] = s["status"], match.turn_number, s["scores"], names, match.number
        (circle,) = data.circles.all()
    assert (found, dict(circle.rows.values())) == (EXPECTED, BALANCES)
    assert "damaged" not in caplog.text


async def test_the_evening_goes_on_and_counts_in_its_circle(tmp_path):
    shutil.copytree(FORMAT_3, tmp_path / "data")
    with Server(tmp_path, "--no-push") as server:
        async with AsyncExitStack() as stack:
            browser = partial(browser_of, server, stack)
            ana, biel, carme, dani = map(browser, ("ana", "b", "carme", "dan"))
            assert "Match 3 is being played now" in (await ana.open(f"/t/{FIRST}")).text
            assert (await ana.open("/host")).offers("find")
            assert (await dani.open(CIRCLE)).offers("accept")
            page = await join(browser("new"), f"{CIRCLE}/{SECRET}", "Eva")

            tabs = [await each.open(f"/t/{THIRD}") for each in (biel, carme)]
            await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
            assert server.match(tabs[0].link).chat[0].text == "¡Suerte! 🍀"
            assert "Ana wants to play the next match." in tabs[0].text
            won, _ = server.match(tabs[0].link).outcome.scores
            await page.tap("all_time", 1)
            await page.sees("3 matches")
            assert balances_on(page) == {0: won - 230, 1: 490, 2: 40 - won, 3: -300, 4: 0}
    assert "Traceback" not in server.output
