"""The real scripts and the real service worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pushes import Phone
from tests.browser.tables import words_table
from tests.push.stand_in import StandIn
from tests.server import Server


@pytest.fixture(scope="module")
def service():
    with StandIn() as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), prelude=service.prelude) as running:
        yield running
        assert "Traceback" not in running.output


def say(someone, text):
    someone.find("dialog .say input").fill(text)
    someone.press("say")


def test_from_a_notice_a_turn_costs_the_tiles_and_two_taps(server, service, person):
    phones = {someone: Phone(someone, service) for someone in (person("Ana"), person("Biel"))}
    link, me, other = words_table(server, *phones)
    phone = phones[me]
    me.page.evaluate("delete localStorage.notices")  # whoever opened the table has had the offer
    me.visit(link).pass_the_turn()
    me.look()
    me.find("#notices-offer").click()
    phone.is_subscribed()
    phone.close_every_page()

    other.lay("H8", "I8")
    other.press("place")
    [(title, body)], badge = phone.receive()
    assert (title, badge) == ("Your turn · Apalabrados", 1)
    assert re.fullmatch(rf"{other.name} played \w\w for \d+ points. Do you accept it\?", body)
    other.press("chat")
    say(other, "<b>Well?</b>")
    assert phone.receive() == ([[title, f"{other.name}: <b>Well?</b>"]], 1)

    phone.tap_the_notice()
    me.press("accept")
    me.lay("J8")
    me.press("place")
    assert server.match(link).events[-1]["type"] == "place"
    assert me.page.evaluate("dismissed") == [link]

    say(other, "While they look")
    me.page.evaluate("document.hasFocus = () => false; dispatchEvent(new Event('blur'))")
    me.press("menu")  # once this is answered, the server has heard of the blur
    say(other, "Once they do not")
    assert phone.channels[-1].next().message["body"].endswith("Once they do not")


def test_a_subscription_is_kept_renewed_and_turned_off(server, service, person):
    me = person("Ana")
    phone = Phone(me, service)
    link = me.open_table(server.url, "apalabrados")
    me.find("#notices-offer").click()
    phone.is_subscribed()
    me.visit(link).choose("show_notices")
    [first] = phone.channels

    first.answers.append((410, {}))
    me.press("test_notice")
    me.sees("Reload the page to renew it.")
    me.visit(server.url)
    phone.is_subscribed()
    # As if a restore had brought another key.
    me.page.evaluate("localStorage.subscription = localStorage.subscription.replace('[4,', '[5,')")
    me.visit(link).choose("show_notices")
    me.press("test_notice")
    assert len(phone.channels) == 3
    assert phone.channels[-1].next().message["path"] == "/"

    me.find('[data-local="stop_notices"]').click()
    phone.is_subscribed(False)
    me.visit(link).press("menu")
    expect(me.find('dialog [data-local="notify"]')).to_be_visible()
    expect(me.find(".offer")).to_have_count(0)
    assert me.page.evaluate("localStorage.subscription") is None
