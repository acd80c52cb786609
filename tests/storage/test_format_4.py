"""A data folder of format 4 must open whole in every later version. It is never written again."""

import asyncio
import shutil
from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.circles import balances_on, join
from tests.client import Browser
from tests.server import Server
from tests.storage.folders import ANA, BIEL, FORMAT_1, KEYS, opened

pytestmark = pytest.mark.anyio

FORMAT_4 = FORMAT_1.with_name("format-4")

FOR_CENTS, FOR_FUN, REMATCH = "7jwzdxkmgus8sky58x6e", "et7g7qwghzwudfad89x2", "2szay5xu4568mzt7mgmf"
SHORT_FOR_THREE, WITH_COMPUTER = "eey7xg43y9kq652hp9ug", "fjxgw3263a3e2s78yx72"
NOT_STARTED = "rppuav66rw5qq2jkzvmv"
CIRCLE_LINK = "/c/374p6rgagmuexef5sj59/bp7a3tv38fjzf6nhyy26ta7f4ruf37ea"
ANAS_OWN_LINK = "/back/3atffrwsnzfvub2tgbsenbm3ebq958pb"
HOSTS_LINK_FOR_DANI = "/key/g84jb9kd7hdezz4jdy95/rsx6bsyfn46yaxtep2bupm2y3p3m6t5g"

EXPECTED = {
    FOR_CENTS: ("over", [-1000, 1000], [BIEL, ANA]),
    FOR_FUN: ("over", [65, -65], ["Carme", "Dani"]),
    REMATCH: ("playing", [-1, -1], ["Carme", "Dani"]),
    SHORT_FOR_THREE: ("playing", [14, 19, 0], [ANA, "Dani", "Carme"]),
    WITH_COMPUTER: ("playing", [0, 0], [BIEL, ""]),
    NOT_STARTED: ("seating", [], ["Dani"]),
}
# Biel paid 0.10 at the table, before the evening became a circle. Eva's row waits for her.
BALANCES = {BIEL: -990, ANA: 990, "Carme": 0, "Eva": 0}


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

            def browser(start):
                cookie = {"Cookie": f"sobremesa={(start + '2345' * 8)[:32]}"}
                return stack.push_async_exit(Browser(server.url, headers=cookie))

            phone, tablet, carme, dani = map(browser, ("ana", "anatab", "carme", "dan"))
            assert [(await each.get("/host"))[0].ok for each in (phone, tablet)] == [True, False]
            assert "🦊" in (await carme.open("/me")).html
            assert "Dani" in (await browser("dannew").open(HOSTS_LINK_FOR_DANI)).text
            by_link, by_key = browser("ananew"), await browser("bnew").open()
            await (await by_link.open(ANAS_OWN_LINK)).tap("be_me")
            await by_key.come_back(BIEL, KEYS[BIEL])
            await by_key.until(lambda: WITH_COMPUTER in by_key.html)

            page = await join(browser("new"), CIRCLE_LINK, "Eva")
            assert balances_on(page) == {0: -990, 1: 990, 2: 0, 3: 0}
            assert ("Season 2" in page.text, "Champion: Ana" in page.text) == (True, True)

            tabs = [await each.open(f"/t/{SHORT_FOR_THREE}") for each in (by_link, carme, dani)]
            tabs += [await each.open(f"/t/{REMATCH}") for each in (carme, dani)]
            await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    assert "Traceback" not in server.output
