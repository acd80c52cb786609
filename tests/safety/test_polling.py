"""What only polling can get wrong. The tests marked `on_either_transport` cover the rest."""

import asyncio
import json
from random import Random

import aiohttp
import pytest
from yarl import URL

from core import limits
from tests.client import PATIENCE
from tests.polling import SEPARATOR, PolledSocket
from tests.safety.rigged import begin

pytestmark = pytest.mark.anyio

PAGE = {"EIO": 4, "transport": "polling", "implicit_handshake": "true", "next_message_id": 0}
PAGE |= {"client_id": "a", "tab_id": "b", "document_id": "c"}


@pytest.fixture
def transport():
    return "polling"


@pytest.fixture(autouse=True)
def nothing_logged(rig):
    before = len(rig.output)
    yield
    assert [line for line in rig.output[before:].splitlines() if "Table" not in line] == []


def address(browser, **changes):
    return URL(f"{browser.url}/_nicegui_ws/socket.io/").with_query(PAGE | changes)


async def status_of(browser, method, url, **options):
    async with browser.session.request(method, url, **options) as response:
        return response.status


async def until_there_is_room(browser):
    async with asyncio.timeout(PATIENCE):
        while (await browser.get("/rules/bolas"))[0].status == 503:
            pass  # nothing announces a freed connection, so it has to be asked


def syncs(tab, serials):
    event = {"id": 0, "client_id": tab.client_id, "listener_id": tab.listener}
    taps = ({"serial": n, "do": "sync", "value": "", "form": {}, "turn": 0} for n in serials)
    return ["42" + json.dumps(["event", event | {"args": [json.dumps(tap)]}]) for tap in taps]


async def test_a_session_that_introduces_no_page_is_refused(browser):
    stranger = browser()
    odd = [{"next_message_id": "x"}, {"tab_id": ""}, {"EIO": 3}, {"sid": "a"}, {"j": "0"}]
    odd += [{"transport": "websocket"}, {"transport": ""}]
    for change in odd:
        for method in ("GET", "POST"):
            assert await status_of(stranger, method, address(stranger, **change)) == 400, change
    assert await status_of(stranger, "POST", address(stranger), data="40") == 400
    assert await status_of(stranger, "PUT", address(stranger), data="40") == 405


async def test_an_answer_is_never_cached_nor_shown_to_another_site(browser):
    ana = browser(headers={"Origin": "http://elsewhere.invalid"})
    async with ana.session.get(address(ana)) as response:
        assert (response.status, response.headers["Cache-Control"]) == (200, "no-store")
        assert "Access-Control-Allow-Origin" not in response.headers


async def test_each_packet_of_a_post_is_screened_by_itself(browser):
    tab = await browser().open()
    forged = "42" + json.dumps(["log", {"client_id": tab.client_id, "level": "error"}])
    await tab.socket.send_str(SEPARATOR.join([forged, *syncs(tab, range(1, 31)), forged]))
    await tab.until(lambda: tab.confirmed == 30)
    assert not tab.toast


@pytest.mark.parametrize("chunked", [None, True])
async def test_a_post_that_is_too_large_ends_only_its_own_session(browser, chunked):
    mover, other = await begin("bolas", browser(), browser())
    await other.socket.send_str("4" * limits.MESSAGE_BYTES)
    await other.tap("sync")
    body = "4" * (limits.MESSAGE_BYTES + 1)
    status = await status_of(other.browser, "POST", other.socket.url, data=body, chunked=chunked)
    assert status == 400
    await other.until(lambda: other.closed)
    turn = mover.turn
    await mover.move(Random(1))
    assert mover.turn > turn


async def test_a_post_that_floods_waits_its_turn_while_others_play(rig, browser):
    tabs = await begin("bolas", browser(), browser())
    rig.set(limits={"MESSAGES": limits.Rate(burst=10, every=1000)})
    hasty = await browser().open()
    flood = asyncio.create_task(hasty.socket.send_str(SEPARATOR.join(syncs(hasty, range(1, 50)))))
    await hasty.until(lambda: hasty.confirmed)
    await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    assert (hasty.confirmed < 10, flood.done()) == (True, False)
    assert await status_of(hasty.browser, "POST", hasty.socket.url, data="3") == 400
    await flood
    await hasty.until(lambda: hasty.closed)


async def test_a_second_poll_at_once_ends_the_session(browser):
    ana = browser()
    socket = await PolledSocket.connect(ana.session, address(ana))
    statuses = await asyncio.gather(*(status_of(ana, "GET", socket.url) for _ in range(2)))
    assert sorted(statuses) == [200, 400]


async def test_a_poll_that_is_asked_again_ends_the_session_since_its_answer_was_lost(browser):
    ana = browser()
    socket = await PolledSocket.connect(ana.session, address(ana))
    await socket.send_str("40")
    poll = socket.url.update_query(t="same")
    assert await status_of(ana, "GET", poll) == 200
    await socket.send_str("40")
    assert await status_of(ana, "GET", poll) == 400


async def say_goodbye(socket):
    await socket.send_str("1")


async def hang_up_on_a_poll(socket):
    _, writer = await asyncio.open_connection(socket.url.host, socket.url.port)
    writer.write(f"GET {socket.url.raw_path_qs} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    writer.close()
    await writer.wait_closed()


@pytest.mark.parametrize("leave", [say_goodbye, hang_up_on_a_poll])
async def test_a_page_that_leaves_frees_its_session_at_once(rig, browser, leave):
    ana = browser()
    rig.set(limits={"CONNECTIONS_AN_ADDRESS": 1, "SECONDS_BETWEEN_POLLS": 1000})
    socket = await PolledSocket.connect(ana.session, address(ana))
    assert (await ana.get("/rules/bolas"))[0].status == 503
    await leave(socket)
    await until_there_is_room(ana)
    assert await status_of(ana, "GET", socket.url) == 400


async def test_a_session_that_is_never_polled_is_freed(rig, browser):
    ana = browser()
    rig.set(limits={"CONNECTIONS_AN_ADDRESS": 1, "SECONDS_BETWEEN_POLLS": 0})
    socket = await PolledSocket.connect(ana.session, address(ana))
    await until_there_is_room(ana)
    assert await status_of(ana, "GET", socket.url) == 400


async def test_websockets_and_polling_count_towards_one_limit(rig, browser):
    ana = browser()
    await ana.open()
    rig.set(limits={"CONNECTIONS_AN_ADDRESS": 1})
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await ana.session.ws_connect(address(ana, transport="websocket"))


async def test_taps_that_come_too_fast_are_refused(server, browser):
    hasty = await browser(server.url).open()
    serials = range(1, 3 * limits.TAPS.burst)
    for first in range(0, len(serials), 50):
        await hasty.socket.send_str(SEPARATOR.join(syncs(hasty, serials[first : first + 50])))
    await hasty.until(lambda: hasty.confirmed == serials[-1])
    assert "Not so fast" in "".join(hasty.browser.received)
