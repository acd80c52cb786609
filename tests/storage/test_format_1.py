"""A data folder that the first version wrote must open whole in every later one."""

import asyncio
from random import Random

import pytest

from tests.client import Browser
from tests.server import Server
from tests.storage import folders
from tests.storage.folders import ANA, BIEL, copy_to, opened

pytestmark = pytest.mark.anyio

EXPECTED = {
    folders.BOLAS_OVER: ("over", 29, [380, -380], [ANA, BIEL], ["¡Suerte! 🍀"]),
    folders.APALABRADOS_OVER: ("over", 80, [348, 214], [BIEL, ANA], ["¡Suerte! 🍀"]),
    folders.BOLAS_PAUSED: ("playing", 6, [-20, -10], [BIEL, ANA], []),
    folders.AWAITING_VERDICT: ("playing", 10, [8, 28], [ANA, BIEL], ["Això és una paraula?"]),
    folders.WITH_COMPUTER: ("playing", 3, [0, 0], [ANA, ""], []),
    folders.NOT_STARTED: ("seating", 0, [], [ANA], []),
}


def test_every_match_is_as_it_was_left_and_nothing_needs_mending(tmp_path, caplog):
    found = {}
    with opened(copy_to(tmp_path / "data")) as data:
        for summary in data.index.all():
            match = data.logs.load(summary["id"])
            names, chat = [c.name for c in match.chairs], [said.text for said in match.chat]
            found[match.id] = summary["status"], match.turn_number, summary["scores"], names, chat
    assert found == EXPECTED
    assert "damaged" not in caplog.text


async def test_play_goes_on_with_the_same_cookies_keys_and_links(tmp_path):
    copy_to(tmp_path / "data")
    with Server(tmp_path) as server:
        ana, biel = (
            Browser(server.url, headers={"Cookie": f"sobremesa={folders.COOKIES[name]}"})
            for name in (ANA, BIEL)
        )
        async with ana, biel, Browser(server.url) as phone:
            lobby = await ana.open()
            assert [match for match in folders.MATCHES if match not in lobby.html] == []
            assert (await phone.open(folders.SEAT_LINK)).offers("redeem")

            by_key = await phone.open(f"/t/{folders.BOLAS_PAUSED}")
            await by_key.come_back(BIEL, folders.KEYS[BIEL])
            words = [
                await browser.open(f"/t/{folders.AWAITING_VERDICT}") for browser in (ana, biel)
            ]
            assert words[1].offers("accept")

            tabs = [by_key, await ana.open(by_key.link), *words]
            await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
            assert server.replay(f"{server.url}/t/{folders.BOLAS_OVER}")["scores"] == [380, -380]
    assert "Traceback" not in server.output
