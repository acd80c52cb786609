"""Cookies, headers and links."""

import re
import stat

import pytest
from yarl import URL

from tests.client import Browser
from tests.safety.rigged import contents, id_of
from tests.server import Server, sobremesa
from ui.site.echo import ECHO_PATH

pytestmark = pytest.mark.anyio

PUBLIC = "https://games.example.org"
OVER_HTTP = {"Host": "games.example.org", "X-Forwarded-Proto": "http"}
SAYS_ITS_PATIENCE = """
from nicegui import app
from nicegui.server import Server
app.get("/keep-alive")(lambda: Server.instance.config.timeout_keep_alive)
"""


def cookies_of(response):
    return [set(cookie.split("; ")[1:]) for cookie in response.headers.getall("Set-Cookie")]


@pytest.mark.parametrize("path", ["/", "/language/ca"])
async def test_cookies_are_hidden_from_scripts_and_follow_a_link_from_a_chat(browser, path):
    response, _ = await browser().get(path, allow_redirects=False)
    (cookie,) = cookies_of(response)
    assert {"HttpOnly", "SameSite=Lax"} <= cookie
    assert "Secure" not in cookie


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    flags = ["--trusted-proxy", "127.0.0.1", "--public-url", f"{PUBLIC}/sobremesa"]
    with Server(tmp_path_factory.mktemp("proxied"), *flags, prelude=SAYS_ITS_PATIENCE) as server:
        yield server


async def answer(server, path, headers, source=None):
    async with Browser(server.url, headers=headers, source=source) as ana:
        return (await ana.get(path, allow_redirects=False))[0]


async def test_a_proxy_is_the_one_to_close_an_idle_connection(proxied):
    async with Browser(proxied.url) as ana:
        _, seconds = await ana.get("/keep-alive")
    assert int(seconds) > 120  # Caddy's default


async def test_cookies_are_secure_over_https(proxied):
    assert "Secure" in cookies_of(await answer(proxied, "/", {"X-Forwarded-Proto": "https"}))[0]


async def test_the_public_name_over_http_is_sent_on_to_https(proxied):
    response = await answer(proxied, "/t/a%20b?seat=1", OVER_HTTP)
    assert response.status == 307
    assert response.headers["Location"] == f"{PUBLIC}/sobremesa/t/a%20b?seat=1"
    assert not response.cookies


async def test_nobody_else_is_sent_on(proxied):
    another_name = await answer(proxied, "/", OVER_HTTP | {"Host": "pi.local"})
    not_the_proxy = await answer(proxied, "/", OVER_HTTP, source="127.0.0.2")
    unsaid = await answer(proxied, "/", {"Host": OVER_HTTP["Host"]})
    nonsense = await answer(proxied, "/", OVER_HTTP | {"Host": "["})
    assert {each.status for each in (another_name, not_the_proxy, unsaid, nonsense)} == {200}


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("/rules/bolas/", "/rules/bolas"),
        ("/me/?who=a", "/me?who=a"),
        ("/t", "/t/"),
        ("/healthz/", "/healthz"),
        ("/language/ca?back=/me", "/me"),
    ],
)
@pytest.mark.parametrize("prefix", ["", "/sobremesa"])
async def test_every_redirect_keeps_the_prefix(proxied, prefix, path, target):
    response = await answer(proxied, path, {"X-Forwarded-Prefix": prefix})
    assert response.headers["Location"] == prefix + target


async def test_no_way_in_overwrites_the_cookie_of_another(proxied):
    https, prefix = {"X-Forwarded-Proto": "https"}, {"X-Forwarded-Prefix": "/sobremesa"}
    ways = [https | prefix, prefix, https, {}]
    given = [(await answer(proxied, "/", way)).cookies for way in ways]
    jar = "; ".join(f"{name}={cookie.value}" for each in given for name, cookie in each.items())
    assert len({name for each in given for name in each}) == len(ways)
    again = [(await answer(proxied, "/", way | {"Cookie": jar})).cookies for way in ways]
    assert len({name for each in again for name in each}) == len(ways)
    secrets = [[c.value for each in cookies for c in each.values()] for cookies in (given, again)]
    assert secrets[0] == secrets[1]


async def test_a_cookie_that_we_could_not_have_made_is_replaced_by_a_new_secret(browser):
    secrets = set()
    for chosen in ("", "", "a", "A" * 32):
        visitor = browser(headers={"Cookie": f"sobremesa={chosen}"})
        await visitor.get("/")
        secrets.add(visitor.secret)
    assert [bool(re.fullmatch("[a-z2-9]{32}", secret)) for secret in secrets] == [True] * 4


@pytest.mark.parametrize("path", ["/notifier.js", "/rules/bolas", "/key/a/b", "/missing.png"])
async def test_no_cache_is_left_to_guess_how_long_an_answer_holds(browser, path):
    response, _ = await browser().get(path)
    assert response.headers["Cache-Control"] == "private, no-cache"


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
    logs = contents(rig.data / "matches")
    async with browser().session.head(tab.link) as response:
        assert (response.status, response.content_type) == (200, "text/html")
    assert contents(rig.data / "matches") == logs


async def test_a_preview_names_its_table_or_the_lobby_and_never_a_private_link(rig, browser):
    tab = await browser().open_table("apalabrados", name="Ana")
    private = sobremesa("seat-link", tab.link, "Ana", "--data", rig.data).stdout.split()[-1]
    for link, named in ((f"{tab.link}).?seat=0", tab.link), (private, f"{rig.url}/")):
        page = (await browser().get(link))[1]
        assert re.findall('property="og:url" content="([^"]*)"', page) == [named]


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
    requests += [("GET", "/t", {h: v}) for h in odd_headers for v in odd_headers[h]]
    requests += [("GET", ECHO_PATH, {h: v}) for h in ("Host", "Cookie") for v in odd_headers[h]]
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
