"""A game that is added as the manual says can be played."""

import pytest

from tests.client import Browser
from tests.server import Server

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("noughts")
    with Server(folder, prelude="import tests.manual.noughts") as running:
        yield running
    assert "Traceback" not in running.output


async def test_two_people_play_it_to_a_result_and_look_back(server):
    async with Browser(server.url) as ana, Browser(server.url) as biel:
        opener = await ana.open_table("noughts", name="Ana")
        guest = await biel.sit(opener.link, "Biel")
        await opener.sees("'s turn")
        first, second = sorted([opener, guest], key=lambda tab: not tab.called)
        await first.tap("mark", 0)
        await second.until(lambda: second.called)
        await second.tap("mark", 0)
        assert second.toast == "That square is taken."
        for tab, square in ((second, 3), (first, 1), (second, 4), (first, 2)):
            await tab.until(lambda tab=tab: tab.called)
            await tab.tap("mark", square)
        assert "You win!" in first.text
        look_back = await ana.open(opener.link.replace("/t/", "/replay/"))
        await look_back.tap("step", 5)
        assert "[XXXOO    ]" in look_back.text


async def test_the_computer_plays_it_and_its_menu_has_the_games_own_exit(server):
    async with Browser(server.url) as ana:
        tab = await ana.open_table("noughts", opponents="other")
        await tab.until(lambda: tab.called)
        await tab.tap("mark", 8)
        await tab.until(lambda: tab.called)
        await tab.tap("menu")
        await tab.tap("give_up")
        assert "Pipa wins" in tab.text
