"""A data folder of format 4 must open whole in every later version. It is never written again."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from tests.circles import balances_on, join
from tests.server import Server
from tests.storage.folders import ANA, BIEL, FORMAT_1, KEYS, browser_of, opened

pytestmark = pytest.mark.anyio

FORMAT_4 = FORMAT_1.with_name("format-4")

FOR_CENTS, FOR_FUN, REMATCH = "myps3n3mchbgwa8fpa27", "urwtt3y5hydqnwcyt27f", "rygreqnqtraxt6c29mgh"
SHORT_FOR_THREE, WITH_COMPUTER = "ygb9phcv2y59zzz3tgke", "qe6k6hhu3ctxt87w8uwh"
NOT_STARTED = "vbdfnrypem6ae8ey4rrj"
CIRCLE_LINK = "/c/gtzztenmea3kdzdykb28/h48k2eapkrk4dppur9hcyzmyk5tzwyab"
ANAS_OWN_LINK = "/back/tahgqaqthcpkqafdsprghfxakunt96fd"
HOSTS_LINK_FOR_DANI = "/key/27wyevu96p8ty9bbzrxp/cx5zga7f2fa6h2sc979ve789seay7cjx"

EXPECTED = {
    FOR_CENTS: ("over", [240, -240], [BIEL, ANA]),
    FOR_FUN: ("over", [-31, 31], ["Carme", "Dani"]),
    REMATCH: ("playing", [-1, -1], ["Dani", "Carme"]),
    SHORT_FOR_THREE: ("playing", [10, 13, 0], ["Carme", "Dani", ANA]),
    WITH_COMPUTER: ("playing", [0, 0], ["", BIEL]),
    NOT_STARTED: ("seating", [], ["Dani"]),
}
# Ana paid 0.10 at the table, before the evening became a circle. Eva's row waits for her.
BALANCES = {BIEL: 230, ANA: -230, "Carme": 0, "Eva": 0}


def test_every_match_and_the_circle_are_as_they_were_left(tmp_path, caplog):
    found = {}
    with opened(shutil.copytree(FORMAT_4, tmp_path / "data")) as data:
        for summary in data.index.all():
            match = data.logs.load(summary["id"])
            names = [chair.name for chair in match.chairs]
            found[match.id] = summary["status"], summary["scores"], names
        assert data.logs.load(REMATCH).autoplaying == {0}
        assert data.logs.load(FOR_CENTS).chat[0].text == "¡Suerte! 🍀"
        (circle,) = data.circles.all()
    assert (found, dict(circle.rows.values())) == (EXPECTED, BALANCES)
    assert "damaged" not in caplog.text


async def test_play_goes_on_with_the_same_host_devices_keys_links_and_season(tmp_path):
    shutil.copytree(FORMAT_4, tmp_path / "data")
    with Server(tmp_path, "--no-push") as server:
        async with AsyncExitStack() as stack:
            browser = partial(browser_of, server, stack)
            phone, tablet, carme, dani = map(browser, ("ana", "anatab", "carme", "dan"))
            assert [(await each.get("/host"))[0].ok for each in (phone, tablet)] == [True, False]
            assert "🦊" in (await carme.open("/me")).html
            assert "Dani" in (await browser("dannew").open(HOSTS_LINK_FOR_DANI)).text
            by_link, by_key = browser("ananew"), await browser("bnew").open()
            await (await by_link.open(ANAS_OWN_LINK)).tap("be_me")
            await by_key.come_back(BIEL, KEYS[BIEL])
            await by_key.until(lambda: WITH_COMPUTER in by_key.html)

            page = await join(browser("new"), CIRCLE_LINK, "Eva")
            assert balances_on(page) == {0: 230, 1: -230, 2: 0, 3: 0}
            assert ("Season 2" in page.text, "Champion: Biel" in page.text) == (True, True)

            tabs = [await each.open(f"/t/{SHORT_FOR_THREE}") for each in (by_link, carme, dani)]
            tabs += [await each.open(f"/t/{REMATCH}") for each in (carme, dani)]
            await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    assert "Traceback" not in server.output
