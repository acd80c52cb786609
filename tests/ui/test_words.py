"""Other tiles, the computer's words and the look back, as a page shows them."""

import html
import re
from random import Random

import pytest

from core.bolas.reasons import Merit, Reason
from core.game import Advice
from tests.client import Browser
from tests.server import Server
from ui.bolas import replay as bolas
from ui.table.face import Step

pytestmark = pytest.mark.anyio

CATALAN_RACK = """
from core.apalabrados import game, rules

def chance(state, rng):
    event = rules.chance(state, rng)
    if state.settings.tile_set.language == "ca" and state.layout and not all(state.racks):
        event["letters"] = list("CAROTES") if state.racks[0] else "QU E NY A L·L Ç S".split()
    return event

object.__setattr__(game.APALABRADOS, "chance", chance)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("words"), prelude=CATALAN_RACK) as running:
        yield running
    assert "Traceback" not in running.output


def tiles_in(tab, region):
    return re.findall(r'data-v="\d+"[^>]*>([^<]+)<', tab.regions[region])


async def catalan_table(ana, biel):
    opener = await ana.open_table("apalabrados", name="Ana", tiles="ca")
    assert "Catalan · 98 tiles" in (await biel.open(opener.link)).text
    guest = await biel.sit(opener.link, "Biel")
    await opener.until(lambda: opener.turn)
    return sorted([opener, guest], key=lambda tab: not tab.called)


async def test_two_people_play_catalan_tiles_with_no_dictionary(server):
    async with Browser(server.url) as ana, Browser(server.url) as biel:
        first, second = await catalan_table(ana, biel)
        assert tiles_in(first, "rack") == ["QU", "E", "NY", "A", "L·L", "Ç", "S"]
        await first.tap("type", "seny")
        await first.tap("place")
        await second.until(lambda: second.offers("accept"))
        assert tiles_in(second, "marks") == ["S", "E", "NY"]
        assert "wiktionary" not in first.html + second.html
        assert not second.offers("always_accept")
        await second.tap("accept")
        await second.tap("unseen")
        assert {"QU", "L·L", "NY"} & set(tiles_in(second, "sheet")) == {"QU", "L·L"}
        await second.pass_the_turn()
        await first.until(lambda: first.called)
        await first.tap("ask_exchange")
        await first.tap("exchange", form={"tile-0": "on", "tile-4": "on"})
        assert server.match(first.link).events[-2]["letters"] == ["QU", "L·L"]


async def test_the_look_back_opens_on_the_story_and_draws_the_play_that_i_tap(server):
    async with Browser(server.url) as ana, Browser(server.url) as biel:
        first, second = await catalan_table(ana, biel)
        await first.tap("type", "es")
        await first.tap("place")
        await second.until(lambda: second.offers("accept"))
        for do in ("accept", "menu", "ask_resign", "resign"):
            await second.tap(do)
        back = await first.browser.open(first.link.replace("/t/", "/replay/"))
        await back.sees("You played ES for 4, and missed")
        assert re.search(r"Score.*Move.*Best word.*played ES for 4 points", back.text)
        await back.tap("step", back.value_of("step"))
        assert (tiles_in(back, "picture")[:2], "common" in back.text) == (["E", "S"], True)
        await back.tap("instead", 1)
        best = re.search(r"Instead: (\w+)", back.text)[1]
        assert "".join(tiles_in(back, "picture")).startswith(best)
        assert "https://ca.wiktionary.org/" in back.regions["picture"]

        catalan = await first.browser.open(
            html.unescape(re.search('"(/language/ca.*?)"', back.html)[1])
        )
        await catalan.sees(f"En canvi: {best}")


async def test_the_tiles_of_my_last_table_are_remembered_and_a_newcomer_gets_spanish(server):
    async def proposed(browser):
        lobby = await browser.open()
        await lobby.tap("new", "apalabrados")
        return re.findall(r'name="(?:level|tiles)" value="(\w+)" checked', lobby.html)

    async with Browser(server.url) as ana:
        assert await proposed(ana) == ["even", "es"]
        await ana.open_table("apalabrados", opponents="other", tiles="en")
        assert await proposed(ana) == ["even", "en"]


async def test_bolas_has_no_even_level(server):
    async with Browser(server.url) as ana:
        with pytest.raises(AssertionError, match="not understood"):
            await ana.open_table("bolas", opponents="other", level="even")


@pytest.mark.parametrize("verdicts", ["ask", "accept"])
async def test_i_can_accept_the_computers_words_unasked_and_still_look_them_up(server, verdicts):
    async with Browser(server.url) as ana:
        form = {"opponents": "other", "level": "even", "tiles": "en", "verdicts": verdicts}
        tab, asked = await ana.open_table("apalabrados", **form), 0
        assert re.search(r"Even\s+English", tab.text)
        for _ in range(4):
            await tab.until(lambda: tab.called)
            asked += tab.offers("accept")
            await (tab.tap("always_accept") if tab.offers("accept") else tab.pass_the_turn())
        await tab.until(lambda: tab.called)
        word = server.match(tab.link).state.turns[-1].play.words[0].text
        assert asked == (verdicts == "ask")
        assert f"https://en.wiktionary.org/w/index.php?search={word.lower()}" in tab.html


@pytest.mark.parametrize(
    ("noise", "why", "told"),
    [
        (False, Reason(Merit.CLOSES, 1, 0), "Nobody after you could follow a 6."),
        (False, Reason(Merit.CLOSES, 0.7, 0.1), "follow a 6 was 70%, against 10% for your 4."),
        (True, Reason(Merit.SHEDS), "the difference is only noise: your 4 was as good."),
    ],
)
def test_advice_on_a_ball_is_no_surer_than_its_grounds(noise, why, told):
    advised = Advice({"ball": 6}, 2, noise=noise, grounds=why)
    assert bolas.advice(Step({"ball": 4}, [], [], []), advised).endswith(told)


async def test_the_look_back_at_bolas_says_why(server):
    async with Browser(server.url) as ana:
        tab = await ana.open_table("bolas", opponents="other", hands="6")
        await tab.play_out(Random(0))
        back = await ana.open(tab.link.replace("/t/", "/replay/"))
        await back.until(lambda: "Going over" not in back.text)
        await back.tap("step", re.search(r'data-value="(\d+)"', back.regions["review"])[1])
        assert re.search(r"Difference in points, on average: [\d.]+\. \w+ ", back.text)
