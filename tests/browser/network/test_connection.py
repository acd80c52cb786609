"""Networks that let no websocket through, and browsers that keep no cookies."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.people import in_turn_order
from tests.browser.relay import Relay
from tests.browser.tables import play_a_word

BLOCKS = {
    "site data": """
        for (const name of ["sessionStorage", "localStorage"]) {
            const get = () => { throw new DOMException("Access is denied", "SecurityError"); };
            Object.defineProperty(window, name, { get });
        }
    """,
    "cookies": "Object.defineProperty(navigator, 'cookieEnabled', { value: false })",
}


def transport_of(someone):
    return someone.connected().page.evaluate("socket.io.engine.transport.name")


def stop_the_clock(someone):
    """From now on a page's timers run only as far as the test winds them."""
    someone.page.clock.install(time=0)
    someone.page.clock.pause_at(3600)


def test_a_websocket_is_used_and_kept_where_it_can_be(server, person):
    ana = person("Ana")
    stop_the_clock(ana)
    ana.visit(server.url).page.clock.run_for(10_000)
    assert ana.page.evaluate("socket.connected")
    assert transport_of(ana) == "websocket"


@pytest.mark.parametrize("upgrades", ["hold", "refuse"])
def test_people_play_by_polling_when_websockets_do_not_get_through(server, person, upgrades):
    ana, biel = person("Ana"), person("Biel")
    with closing(Relay(server.port, upgrades=upgrades)) as relay:
        biel.sit(ana.open_table(relay.url, "apalabrados"))
        first, second = in_turn_order([ana, biel])
        play_a_word(first, second, "H8", "I8")
        expect(second.find(".tiles b")).to_have_count(2)
        assert [transport_of(ana), transport_of(biel)] == ["polling", "polling"]


def test_a_websocket_that_hangs_is_given_up_in_2_s_and_sooner_on_the_next_page(server, person):
    ana = person("Ana")
    stop_the_clock(ana)
    with closing(Relay(server.port, upgrades="hold")) as relay:
        for milliseconds in (2000, 1000):
            ana.page.goto(relay.url)
            assert not ana.page.evaluate("socket.connected")
            ana.page.clock.run_for(milliseconds)
            assert transport_of(ana) == "polling"


def test_a_websocket_that_hangs_on_reconnecting_is_given_up_too(server, person):
    ana, attempts = person("Ana"), []
    with closing(Relay(server.port)) as relay:
        ana.visit(relay.url)
        ana.page.expose_function("failed", lambda: attempts.append("failed"))
        ana.page.evaluate("void socket.on('connect_error', () => failed())")
        relay.upgrades = "hold"
        relay.lose_connections()
        ana.page.wait_for_function("socket.io.engine.transport.name === 'polling'")
        ana.press("new")
        expect(ana.find("dialog")).to_be_visible()
    assert attempts == []


@pytest.mark.parametrize("blocked", BLOCKS)
@pytest.mark.parametrize(
    ("locale", "words"), [("en", "needs cookies"), ("ca", "necessita galetes")]
)
def test_a_browser_that_keeps_nothing_is_told_why(server, person, blocked, locale, words):
    ana = person("Ana", locale=locale)
    ana.page.add_init_script(BLOCKS[blocked])
    ana.page.goto(server.url)
    ana.sees(words)
    expect(ana.find("button")).to_have_count(0)
    ana.errors.clear()  # NiceGUI's script does throw
