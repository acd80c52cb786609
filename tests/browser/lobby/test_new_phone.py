"""All my matches come to a new phone in one step."""

import asyncio
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.tables import beside_playwright
from tests.client import Browser
from tests.safety.rigged import begin, fresh

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile/15E148 Safari/604.1"
)
COUNT_TAPS = "addEventListener('pointerdown', (e) => e.target.matches('input') || tapped(), true)"


async def a_past(url, name):
    """Three word matches, and a finished one of Bolas. Returns their paths, and the cookie."""
    async with Browser(url, headers={"User-Agent": IPHONE}) as phone, Browser(url) as friend:
        tables = [await begin("apalabrados", phone, friend, name=name) for _ in range(3)]
        bolas = await begin("bolas", phone, friend, name=name, key=f"key of {name}")
        await asyncio.gather(*(tab.play_out(Random(1)) for tab in bolas))
        return {tabs[0].link.removeprefix(url) for tabs in (*tables, bolas)}, phone.secret


@pytest.fixture
def phones(server, person):
    name, taps = fresh("Ana"), []
    paths, secret = beside_playwright(a_past(server.url, name))
    old, new = person(name), person(name)
    old.context.add_cookies([{"name": "sobremesa", "value": secret, "url": server.url}])
    for phone in (old, new):
        phone.context.expose_function("tapped", lambda: taps.append(1))
        phone.context.add_init_script(COUNT_TAPS)
    return old, new, paths, taps


def has_every_match(phone, paths):
    for path in paths:
        expect(phone.find(f'a[href="{path}"]')).to_be_visible()


@pytest.mark.parametrize(("way", "most"), [("link", 3), ("code", 5)])
def test_three_word_matches_and_a_bolas_history_come_in_at_most_five_taps(
    server, phones, way, most
):
    old, new, paths, taps = phones
    old.visit(server.url).press("another_device")
    old.press("show_code")
    old.sees(f"plays as {old.name}")
    expect(old.find(".qr svg")).to_be_visible()
    if way == "link":
        new.visit(old.find("input.link").input_value())
    else:
        new.visit(server.url).press("my_seat")
        new.fill(code=old.find(".code").inner_text())
        new.control("give_code").click()
    new.sees(f"Are you {old.name}?")
    new.connected().control("be_me").click()
    has_every_match(new, paths)
    assert len(taps) == most
    old.sees("That code has been used")


def test_they_come_by_my_key_with_the_old_phone_gone_which_i_then_put_out(server, phones):
    old, new, paths, taps = phones
    new.visit(server.url).press("my_seat")
    new.find("dialog summary").click()
    new.fill(name=f"{new.name}x", key=f"key of {new.name}")
    new.press("restore")
    new.sees("No such player.")
    new.find("[data-shows]").check()
    new.fill(name=new.name)
    new.press("restore")
    has_every_match(new, paths)
    assert len(taps) <= 5

    old.visit(server.url).sees("has come in with")
    new.visit(f"{server.url}/me").sees("Safari on iPhone")
    new.press("ask_remove_device")
    new.press("remove_device")
    expect(old.find('a[href^="/t/"]')).to_have_count(0)


def test_a_key_can_be_shown_while_it_is_typed_and_is_never_stored(server, person):
    ana = person("Ana", unique=True).visit(server.url)
    ana.press("new")
    ana.find("[data-shows]").check()
    ana.fill(key="a secret", name=ana.name)
    expect(ana.find('[name="key"]')).to_have_attribute("type", "text")
    assert "a secret" not in ana.page.evaluate("JSON.stringify(sessionStorage)")
