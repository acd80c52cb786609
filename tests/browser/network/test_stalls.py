"""After a stall the page shows the present turn, and a tap has counted once or visibly not at all.

What tells 5 s from 90 s is whether the server still has the page, so no test waits for either.
"""

import urllib.request
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.relay import Relay
from tests.browser.tables import words_table
from tests.server import Server

# Returns once the server has given a page up, which it does at once and not after 30 s.
IMPATIENT = """
from nicegui import Client, app, ui
ui.page.resolve_reconnect_timeout = lambda page: 0

@app.get("/forgotten/{page}")
async def forgotten(page: str):
    if page in Client.instances:
        await Client.instances[page]._deleted_event.wait()
"""


def offer_a_word(server, relay, person):
    """The one who offered it is behind the relay, and may withdraw. The other may accept."""
    link, mover, other = words_table(server, person("Ana"), person("Biel"))
    mover.visit(link.replace(server.url, relay.url))
    mover.lay("H8", "I8")
    mover.press("place")
    other.catch_up(4)
    return link, mover, other


def since_the_word(server, link):
    return [event["type"] for event in server.match(link).events[4:]]


@pytest.fixture(params=["pass", "refuse"], ids=["websocket", "polling"])
def relay(server, request):
    with closing(Relay(server.port, upgrades=request.param)) as running:
        yield running


def test_a_tap_made_in_a_short_stall_counts_once(server, relay, person):
    link, mover, other = offer_a_word(server, relay, person)
    relay.stall()
    mover.control("withdraw").dblclick()
    assert since_the_word(server, link) == []
    relay.resume()
    for someone in (mover, other):
        someone.catch_up(5)
    mover.settle()
    assert since_the_word(server, link) == ["withdraw"]


def test_a_tap_that_the_table_has_overtaken_is_said_not_to_count(server, relay, person):
    link, mover, other = offer_a_word(server, relay, person)
    relay.stall()
    mover.control("withdraw").click()
    other.press("accept")
    relay.resume()
    mover.sees("did not count")
    assert (mover.turn_number, since_the_word(server, link)) == (6, ["accept", "draw"])


def test_a_tap_that_is_lost_with_the_connection_is_said_not_to_count(server, relay, person):
    link, mover, _ = offer_a_word(server, relay, person)
    relay.stall()
    mover.control("withdraw").click()
    relay.lose_connections()
    relay.resume()
    mover.sees("your last tap did not count")
    assert since_the_word(server, link) == []
    mover.press("withdraw")
    assert since_the_word(server, link) == ["withdraw"]


def test_a_phone_that_wakes_to_a_dead_connection_is_told_of_no_lost_tap(server, relay, person):
    ana = person("Ana").visit(relay.url)
    relay.stall()
    ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    relay.lose_connections()
    relay.resume()
    ana.settle()
    expect(ana.find(".toast-text")).to_have_count(0)


def test_a_tap_whose_answer_is_lost_is_shown_to_have_counted(server, relay, person):
    link, mover, other = offer_a_word(server, relay, person)
    relay.stall(answers_only=True)
    mover.control("withdraw").click()
    other.catch_up(5)
    relay.lose_connections()
    relay.resume()
    mover.catch_up(5)
    mover.settle()
    expect(mover.find(".toast-text")).to_have_count(0)
    assert since_the_word(server, link) == ["withdraw"]


def test_a_page_that_the_server_has_given_up_comes_back_to_the_present_turn(tmp_path, person):
    with Server(tmp_path, prelude=IMPATIENT) as server, closing(Relay(server.port)) as relay:
        link, mover, other = offer_a_word(server, relay, person)

        def withdraw_in_a_long_stall(*, noticed=False):
            page = mover.page.evaluate("window.clientId")
            relay.stall()
            if noticed:
                mover.page.evaluate("void socket.io.engine.close()")
                mover.page.wait_for_function("!socket.connected")
            mover.control("withdraw").click()
            relay.lose_connections()
            urllib.request.urlopen(f"{server.url}/forgotten/{page}", timeout=30).close()

        for noticed in (False, True):
            withdraw_in_a_long_stall(noticed=noticed)
            with mover.page.expect_navigation():
                relay.resume()
            mover.sees("your last tap did not count")

        withdraw_in_a_long_stall()
        other.press("accept")
        relay.resume()
        expect(mover.find("[data-turn]")).to_have_attribute("data-turn", "6")
        assert since_the_word(server, link) == ["accept", "draw"]
        assert "Traceback" not in server.output
