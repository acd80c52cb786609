"""Each recipe in docs/hosts/by-hand.md, through the real proxy, over HTTPS."""

import re
from random import Random
from typing import NamedTuple
from urllib.parse import urljoin

import aiohttp
import pytest
from playwright.sync_api import expect

from tests.browser.people import in_turn_order
from tests.browser.tables import beside_playwright, follow
from tests.client import Browser
from tests.hosting.proxies import SUB_PATH, find_program, flags_for, proxy, trusting_any_certificate
from tests.server import Server, free_port, sobremesa
from ui.site.invite import _qr_svg

PASSWORD = "open sesame"
ONE_WRONG_TRY = "from core import limits; limits.WRONG_TRIES = limits.Rate(1, 3600)"


class Site(NamedTuple):
    url: str
    prefix: str
    server: Server


@pytest.fixture(
    scope="module",
    params=[(name, prefix) for name in ("caddy", "nginx") for prefix in ("", SUB_PATH)],
    ids="".join,
)
def site(request, tmp_path_factory):
    name, prefix = request.param
    find_program(name)
    folder, port = tmp_path_factory.mktemp(name), free_port()
    flags = [*flags_for(prefix, port), "--password", PASSWORD]
    with (
        Server(folder, *flags, prelude=ONE_WRONG_TRY) as server,
        proxy(name, prefix, folder, port, server.port),
    ):
        yield Site(f"https://localhost:{port}{prefix}", prefix, server)
    assert "Traceback" not in server.output


def shows_qr_code_of(someone, link):
    drawn = re.findall(r' d="([^"]+)"', _qr_svg(link))[-1]
    expect(someone.find(".qr path").last).to_have_attribute("d", drawn)


def test_friends_play_and_every_link_and_cookie_is_right(site, person):
    ana, bea = (person(name, ignore_https_errors=True) for name in ("Ana", "Bea"))
    answers = []
    ana.page.on("response", lambda answer: answers.append((answer.url, answer.status)))

    link = ana.open_table(site.url, "apalabrados", password=PASSWORD)
    assert link.startswith(f"{site.url}/t/")
    expect(ana.find("input.link")).to_have_value(link)
    shows_qr_code_of(ana, link)

    bea.sit(link)  # with no password
    first, second = in_turn_order([ana, bea])
    first.lay_anywhere(2, Random(1))
    first.press("place")
    second.press("accept")
    expect(first.find(".tiles b")).to_have_count(2)

    rack = bea.rack
    bea.visit(site.url).press("another_device")
    private = bea.find("input.link").input_value()
    assert private.startswith(f"{site.url}/device/")
    shows_qr_code_of(bea, private)
    bea.context.clear_cookies()
    follow(bea.visit(private), "be_me")
    assert bea.visit(link).rack == rack
    from_the_host = sobremesa("seat-link", link, "Ana", "--data", site.server.data).stdout
    assert f"\n{site.url}/seat/" in from_the_host

    ana.press("menu")
    ana.find('a[lang="ca"]').locator("visible=true").first.click()
    expect(ana.find('meta[name="language"]')).to_have_attribute("content", "ca")
    assert ana.page.url == link
    cookies = {c["name"].split("-")[0]: (c["path"], c["secure"]) for c in ana.context.cookies()}
    names = ["sobremesa", "sobremesa_first", "sobremesa_language"]
    assert cookies == dict.fromkeys(names, (site.prefix or "/", True))

    manifest = ana.page.evaluate(
        "fetch(document.querySelector('link[rel=manifest]').href).then(answer => answer.json())"
    )
    assert (
        urljoin(link, manifest["start_url"]) == urljoin(link, manifest["scope"]) == f"{site.url}/"
    )
    preview = ana.find('meta[property="og:image"]').get_attribute("content")
    for image in (preview, *(icon["src"] for icon in manifest["icons"])):
        assert ana.page.evaluate("url => fetch(url).then(answer => answer.ok)", image)
    assert [url for url, status in answers if status >= 400 or not url.startswith(site.url)] == []

    rack = ana.rack
    ana.visit(f"http://localhost:{site.server.port}")  # the same name, and so the same jar
    assert ana.visit(link).rack == rack


def test_a_browser_that_never_gets_our_cookie_is_told(server, person, tmp_path):
    ana, port = person("Ana", ignore_https_errors=True), free_port()
    eats_cookies = ("proxy_pass", r"proxy_hide_header Set-Cookie; \g<0>")
    with proxy("nginx", "", tmp_path, port, server.port, changes=[eats_cookies]):
        ana.page.goto(f"https://localhost:{port}")
        ana.sees("needs cookies")
        ana.page.goto("about:blank")
    ana.errors.clear()  # NiceGUI's script misses the page that was there


async def try_a_wrong_password(url, source, claims_to_be):
    async with Browser(url) as browser:
        await browser.session.close()
        browser.session = aiohttp.ClientSession(
            headers={"Accept-Language": "en", "X-Forwarded-For": claims_to_be},
            connector=aiohttp.TCPConnector(local_addr=(source, 0), ssl=trusting_any_certificate()),
        )
        lobby = await browser.open()
        await lobby.tap("new", "apalabrados")
        await lobby.tap("open", form={"password": "wrong"})
        return lobby.toast


def test_limits_count_each_visitors_real_address_whatever_they_claim(site):
    def answer(source, claims_to_be):
        return beside_playwright(try_a_wrong_password(site.url, source, claims_to_be))

    assert "password" in answer("127.0.0.2", claims_to_be="127.0.0.3")
    assert "Too many" in answer("127.0.0.2", claims_to_be="127.0.0.4")
    assert "password" in answer("127.0.0.3", claims_to_be="127.0.0.2")
