"""Past each limit comes a clear refusal. The large ones are lowered, to be reached quickly."""

import asyncio
import re
from random import Random

import aiohttp
import psutil
import pytest

from core import limits
from tests.client import Browser, Tab
from tests.polling import on_either_transport
from tests.safety.flood import flood
from tests.safety.rigged import RiggedServer, begin, contents, fresh
from tests.server import ROOT, Server

pytestmark = pytest.mark.anyio


def in_words(limit):
    if isinstance(limit, limits.Rate):
        return f"{limit.burst:,} at once, then one every {limit.every:g} s"
    return f"{limit[0]} to {limit[-1]:,}" if isinstance(limit, range) else f"{limit:,}"


def test_the_page_on_safety_states_every_limit_as_it_is():
    page = (ROOT / "docs/hosts/safety.md").read_text()
    stated = {name: value for value, name in re.findall(r"\| ([^|]+) \| `([A-Z_]+)` \|", page)}
    assert stated == {name: in_words(v) for name, v in vars(limits).items() if name.isupper()}


@pytest.mark.parametrize(
    ("form", "refusal"),
    [
        ({"name": "ñ" * 25}, "A name can have up to 24 characters"),
        ({"name": "Ana", "key": "abc"}, "A key needs at least 4 characters"),
        ({"name": "Ana", "key": "k" * 129}, "A key can have up to 128 characters"),
    ],
)
async def test_a_name_or_key_of_the_wrong_length_is_refused(browser, form, refusal):
    with pytest.raises(AssertionError, match=refusal):
        await browser().open_table("bolas", **form)


async def test_chat_is_limited_in_length_in_all_and_in_rate(rig, browser):
    ana, biel = await begin("apalabrados", browser(), browser())
    await ana.tap("say", form={"text": "ñ" * 301})
    assert ana.toast == "A message can have up to 300 characters."
    for _ in range(3 * limits.CHAT.burst):
        await biel.tap("say", form={"text": "ñ" * 300})
        if biel.toast:
            break
    assert "Not so fast" in biel.toast
    said = len(rig.match(ana.link).chat)
    assert said >= limits.CHAT.burst
    rig.set(limits={"CHAT_MESSAGES": said})
    await ana.tap("say", form={"text": "one more"})
    assert ana.toast == "This table's chat is full. A new table starts with an empty one."


async def test_taps_that_come_too_fast_are_refused_for_that_browser_only(server, browser):
    hasty, calm = await browser(server.url).open(), await browser(server.url).open()
    for serial in range(1, 3 * limits.TAPS.burst):
        await hasty.send({"serial": serial, "do": "sync", "value": "", "form": {}, "turn": 0})
    await hasty.until(lambda: hasty.confirmed == serial)
    await calm.tap("sync")
    assert "Not so fast" in "".join(hasty.browser.received)
    assert not calm.toast


async def test_a_socket_that_floods_waits_its_turn_while_others_play(rig, browser):
    tabs = await begin("bolas", browser(), browser())
    rig.set(limits={"MESSAGES": limits.Rate(burst=10, every=1000)})
    hasty = await browser().open()
    for serial in range(1, 50):
        await hasty.send({"serial": serial, "do": "sync", "value": "", "form": {}, "turn": 0})
    await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    await hasty.until(lambda: hasty.confirmed)
    assert hasty.confirmed < 10
    hasty.socket._writer.transport.abort()  # a polite goodbye would wait its turn too


async def test_a_match_that_has_grown_too_long_can_only_be_ended(rig, browser):
    mover, _ = await begin("apalabrados", browser(), browser())
    rig.set(limits={"MATCH_EVENTS": mover.turn, "LOG_LINES": 2})
    await mover.tap("ask_pass")
    for do, advice in (("pass", "grown too long"), ("say", "chat is full")):
        await mover.tap(do, form={"text": "hello"})
        assert advice in mover.toast
    for do in ("menu", "ask_resign", "resign"):
        await mover.tap(do)
    assert mover.over


async def test_tables_are_limited_for_each_visitor_and_in_all(rig, browser):
    ana = browser()
    rig.set(limits={"OPEN_TABLES": 2})
    for visitor in (ana, ana, browser()):
        await visitor.open_table("apalabrados")
    with pytest.raises(AssertionError, match="You have 2 tables open"):
        await ana.open_table("apalabrados")
    rig.set(limits={"IN_ALL": 3})
    written = contents(rig.data)
    with pytest.raises(AssertionError, match="This server is full"):
        await browser().open_table("bolas", name=fresh("Ana"))
    assert contents(rig.data) == written


@pytest.mark.parametrize(
    ("limit", "for_a_neighbour"), [("CONNECTIONS_AN_ADDRESS", 200), ("CONNECTIONS_IN_ALL", 503)]
)
@on_either_transport
async def test_connections_are_limited_and_those_already_made_play_on(
    rig, browser, limit, for_a_neighbour
):
    late = browser()
    late_tab = Tab(late, late.url, (await late.get("/"))[1])
    mover, _ = await begin("bolas", browser(), browser())
    rig.set(limits={limit: 2})
    response, text = await late.get("/")
    assert (response.status, "This server is full" in text) == (503, True)
    with pytest.raises(aiohttp.ClientResponseError):
        await late_tab.connect()
    assert (await browser(neighbour=1).get("/"))[0].status == for_a_neighbour
    await mover.move(Random(1))
    assert mover.turn > 1


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux shows the limits of another process")
def test_the_server_may_open_more_files_than_it_allows_connections(rig):
    soft, hard = psutil.Process(rig.process.pid).rlimit(psutil.RLIMIT_NOFILE)
    if 0 < hard <= limits.CONNECTIONS_IN_ALL:
        pytest.skip("this machine allows too few files")
    assert soft > limits.CONNECTIONS_IN_ALL  # the rig starts it with 1,024


@on_either_transport
async def test_pages_that_never_connect_or_have_left_are_held_only_up_to_a_limit(tmp_path, browser):
    with RiggedServer(tmp_path) as server:
        server.set(limits={"WAITING_PAGES": 10})
        tabs = await begin("bolas", browser(server.url), browser(server.url))
        asleep = await browser(server.url, neighbour=1).open(tabs[0].link)
        await asleep.disconnect()
        slow = browser(server.url, neighbour=2)
        slow_tab = Tab(slow, slow.url, (await slow.get("/"))[1])
        written = contents(server.data), server.output

        for _ in range(30):
            await (await tabs[0].browser.open()).close()
        await flood(server.url, tabs[0].link, 200)
        assert (contents(server.data), server.output) == written
        assert server.sweep() <= len(tabs) + 2 * 10

        for tab in (asleep, slow_tab):
            await tab.connect()
            await tab.tap("sync")
        playing = (tab.play_out(Random(1)) for tab in tabs)
        await asyncio.gather(flood(server.url, tabs[0].link, 100), *playing)
        await slow_tab.disconnect()
        assert "Traceback" not in server.output


async def test_an_address_that_asks_for_pages_in_a_loop_is_refused_while_others_play(tmp_path):
    with Server(tmp_path, prelude="core.limits.PAGES = core.limits.Rate(3, 1000)") as server:
        async with Browser(server.url) as looping, Browser(server.url, source="127.0.0.2") as other:
            answers = [await looping.get("/") for _ in range(5)]
            assert [response.status for response, _ in answers] == [200, 200, 200, 429, 429]
            assert "Not so fast" in answers[-1][1]
            assert (await other.open_table("apalabrados", name="Ana")).link
