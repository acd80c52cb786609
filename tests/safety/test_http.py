"""Cookies, headers and links."""

import re
import stat

import pytest
from yarl import URL

from tests.client import Browser
from tests.safety.rigged import contents, id_of
from tests.server import Server

pytestmark = pytest.mark.anyio


def cookies_of(response):
    return [set(cookie.split("; ")[1:]) for cookie in response.headers.getall("Set-Cookie")]


@pytest.mark.parametrize("path", ["/", "/language/ca"])
async def test_cookies_are_hidden_from_scripts_and_follow_a_link_from_a_chat(browser, path):
    response, _ = await browser().get(path, allow_redirects=False)
    (cookie,) = cookies_of(response)
    assert {"HttpOnly", "SameSite=Lax"} <= cookie
    assert "Secure" not in cookie


async def test_cookies_are_secure_over_https(tmp_path):
    with Server(tmp_path, "--trusted-proxy", "127.0.0.1") as server:
        async with Browser(server.url, headers={"X-Forwarded-Proto": "https"}) as ana:
            response, _ = await ana.get("/")
    assert "Secure" in cookies_of(response)[0]


async def test_a_cookie_that_we_could_not_have_made_is_replaced_by_a_new_secret(browser):
    secrets = set()
    for chosen in ("", "", "a", "A" * 32):
        visitor = browser(headers={"Cookie": f"sobremesa={chosen}"})
        await visitor.get("/")
        secrets.add(visitor.secret)
    assert [bool(re.fullmatch("[a-z2-9]{32}", secret)) for secret in secrets] == [True] * 4


async def test_no_page_can_be_framed_or_passes_its_link_on(browser):
    ana = browser()
    tab = await ana.open_table("apalabrados")
    for path in ("/", tab.link, "/rules/bolas", "/nowhere", f"/record/{id_of(tab)}"):
        headers = (await ana.get(path))[0].headers
        assert headers["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert headers["Referrer-Policy"] == "no-referrer"


async def test_the_data_folder_is_its_owners_alone(rig, browser):
    await browser().open_table("bolas", name="Owner")
    paths = [rig.data, *rig.data.rglob("*")]
    assert [path for path in paths if stat.S_IMODE(path.lstat().st_mode) & 0o077] == []


async def test_a_link_opens_its_table_whatever_a_chat_has_stuck_to_it(browser):
    tab = await browser().open_table("apalabrados", name="Ana")
    tails = [".", ")", ").", "]", "/", "/.", ",", "%20", "…", "?utm_source=x&fbclid=y", "?seat=x)"]
    links = [tab.link + tail for tail in tails] + [f"/t/{id_of(tab).upper()}"]
    for link in links:
        assert "Ana invites you" in (await browser().get(link))[1], link


async def test_a_wrong_link_gets_a_helpful_page(browser):
    ana = browser()
    link = (await ana.open_table("apalabrados")).link
    for wrong in (link[:-1], link[:-1] + "0", "/t/", "/nowhere", "/rules/chess", "/docs"):
        response, text = await ana.get(wrong)
        assert response.status == 404
        assert "Check that the whole link was copied" in text
        assert "Go to the lobby" in text


async def test_a_chats_preview_may_ask_with_head_and_takes_no_seat(rig, browser):
    tab = await browser().open_table("apalabrados")
    logs = contents(rig.data / "live")
    async with browser().session.head(tab.link) as response:
        assert (response.status, response.content_type) == (200, "text/html")
    assert contents(rig.data / "live") == logs


async def test_odd_requests_get_an_answer_and_write_nothing_to_the_log(rig, browser):
    ana = browser()
    table = id_of(await ana.open_table("apalabrados"))
    page, logged = (await ana.get("/"))[1], rig.output
    static, library = (re.search(rf"/{root}/[^/]+/", page)[0] for root in ("static", "_nicegui"))
    roots = ("/t/", "/record/", f"/seat/{table}/0/", "/key/a/", "/language/es?back=", static)
    roots += (f"{library}static/", f"{library}resources/a/", "/_nicegui_ws/socket.io/")
    tails = ("%00", "%ff", "..%2f..%2fplayers.json", "%0d%0aX:%20y", "a" * 5000, "%ed%a0%80")
    odd_headers = {
        "Host": ("[", "a:b", '"><x>', "é"),
        "Accept-Language": (";q=", "es;q=nan,,;", "é"),
        "Cookie": ('=;"', "sobremesa=é"),
        "X-Forwarded-Prefix": ('/"><x>', "//é"),
    }
    requests = [("GET", root + tail, {}) for root in roots for tail in tails]
    requests += [("GET", f"/t/{table}", {h: v}) for h in odd_headers for v in odd_headers[h]]
    requests += [(method, root, {}) for method in ("POST", "PUT", "OPTIONS") for root in roots]
    for method, path, headers in requests:
        url = URL(rig.url + path, encoded=True)
        async with ana.session.request(method, url, headers=headers) as response:
            assert response.status < 500, (path, headers)
            assert "<x>" not in await response.text()
    assert rig.output == logged


@pytest.mark.parametrize("back", ["//example.org", "/\\example.org", "https://example.org"])
async def test_switching_language_never_leads_off_the_site(browser, back):
    response, _ = await browser().get("/language/es", params={"back": back}, allow_redirects=False)
    assert response.headers["Location"] == "/"
