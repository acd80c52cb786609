"""With no key, three matches and a circle come to a new phone in five taps or fewer."""

import pytest
from playwright.sync_api import expect

from tests import circles
from tests.browser.tables import beside_playwright, follow
from tests.client import Browser
from tests.safety.rigged import begin, fresh
from tests.server import sobremesa

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Mobile/15E148 Safari/604.1"
)


async def a_past(url, name):
    """Returns the paths of her matches and her circle, her own link, and her cookie."""
    async with Browser(url, headers={"User-Agent": IPHONE}) as phone, Browser(url) as friend:
        tabs = [(await begin("apalabrados", phone, friend, name=name))[0] for _ in range(3)]
        tabs.append(await circles.found(phone, "Thursdays", name))
        me = await phone.open("/me")
        await me.tap("ask_own_link", me.value_of("ask_own_link"))
        return {tab.link.removeprefix(url) for tab in tabs}, me.shown_link, phone.secret


def by_code(server, old, new, _):
    old.visit(server.url).press("another_device")
    expect(old.find(".qr svg")).to_be_visible()
    new.visit(server.url).press("played_before")
    new.fill(code=old.find(".code").inner_text())
    new.press("give_code")


def by_its_qr_code(server, old, new, _):
    old.visit(server.url).press("another_device")
    follow(new.visit(old.find("input.link").input_value()), "be_me")


def ask(server, new):
    new.visit(server.url).press("played_before")
    new.page.keyboard.type(new.name)
    new.press("give_name")
    return new.find(".code").inner_text()


def by_a_yes(server, old, new, _):
    old.visit(server.url).sees(f"Its number is {ask(server, new)}.")
    old.press("ask_say_yes")
    old.press("say_yes")


def by_her_link(server, old, new, link):
    follow(new.visit(link), "be_me")


def by_the_hosts_yes(server, host, new, _):
    host.context.clear_cookies()
    host.visit(sobremesa("host-link", "--data", server.data).stdout.split()[-1]).fill(name="Host")
    follow(host, "be_host")
    host.sees(f"Its number is {ask(server, new)}.")
    host.press("ask_let_in")
    host.press("let_in")


@pytest.mark.parametrize(
    "proof", [by_code, by_its_qr_code, by_a_yes, by_her_link, by_the_hosts_yes]
)
def test_by_each_proof_that_she_has(server, person, proof):
    name, taps = fresh("Ana"), []
    paths, link, secret = beside_playwright(a_past(server.url, name))
    old, new = person(name), person(name)
    old.context.add_cookies([{"name": "sobremesa", "value": secret, "url": server.url}])
    new.context.expose_function("tapped", lambda: taps.append(1))
    new.context.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    proof(server, old, new, link)
    new.sees("Safari on iPhone")
    new.press("settle_in")
    for path in paths:
        expect(new.find(f'a[href="{path}"]')).to_be_visible()
    assert 2 <= len(taps) <= 5


def test_a_page_that_was_fetched_without_her_cookie_becomes_hers(server, person):
    ana = person("Ana")
    link = ana.open_table(server.url, "apalabrados")
    page = ana.page
    page.route(link, lambda route: route.fulfill(response=stranger.request.get(link)), times=1)
    stranger = person("Nobody").context
    page.goto(link)
    ana.sees("1 free seat")


def test_a_key_can_be_shown_while_it_is_typed_and_is_never_stored(server, person):
    ana = person("Ana", unique=True).visit(server.url)
    ana.press("new")
    ana.find("[data-shows]").check()
    ana.fill(key="a secret", name=ana.name)
    expect(ana.find('[name="key"]')).to_have_attribute("type", "text")
    assert "a secret" not in ana.page.evaluate("JSON.stringify(sessionStorage)")
