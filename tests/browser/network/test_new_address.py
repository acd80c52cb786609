"""The server gains a name, and nobody is a stranger there."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import follow
from tests.server import Server


@pytest.fixture
def moved(tmp_path, person):
    """Ana has a table at the old address. Returns her, its path, and the two addresses."""
    with Server(tmp_path) as server:
        ana = person("Ana")
        path = ana.open_table(server.url, "apalabrados").removeprefix(server.url)
        ana.page.goto("about:blank")
        server.stop()
        server.add_flags("--public-url", new := f"http://localhost:{server.port}")
        server.start()
        yield ana, path, server.url, new
        assert "Traceback" not in server.output


def has_her_table(person, path):
    expect(person.find(f'a[href="{path}"]')).to_be_visible()


def test_by_itself_if_she_opens_the_old_one_where_she_then_stays(moved):
    ana, path, old, new = moved
    with ana.page.expect_response(f"{new}/carry/new/*"):
        ana.page.goto(old + path)
    ana.page.wait_for_url(old + path)
    ana.connected().sees("1 free seat")
    has_her_table(ana.visit(new), path)


def test_in_one_tap_if_she_opens_the_new_one(moved):
    ana, path, _, new = moved
    ana.visit(new).page.get_by_text("I played at the earlier address").click()
    has_her_table(ana, path)
    assert ana.page.url == f"{new}/"


def test_someone_who_has_already_played_at_the_new_one_is_asked_if_they_are_one(moved):
    ana, path, _, new = moved
    ana.name = "Anita"
    ana.open_table(new, "apalabrados")
    ana.visit(f"{new}/carry").sees("Anita has played on this device")
    has_her_table(ana, path)


def test_with_the_new_one_out_of_reach_she_plays_on_at_home(moved):
    ana, path, old, new = moved
    ana.page.route(f"{new}/**", lambda route: route.abort())
    with ana.page.expect_event("requestfailed"):
        has_her_table(ana.visit(old), path)
    assert follow(ana, ana.find(f'a[href="{path}"]')) == old + path


def test_nobody_becomes_her_by_her_journey_or_sends_her_elsewhere(moved, person):
    ana, path, old, new = moved
    ask = ana.context.request.get
    at_the_old = ask(f"{new}/carry", max_redirects=0).headers["location"]
    at_the_new = ask(at_the_old, max_redirects=0).headers["location"]
    stranger = person("Biel").visit(at_the_new)
    expect(stranger.find(f'a[href="{path}"]')).to_have_count(0)
    for elsewhere in (
        "https://example.org",
        f"{old}@example.org",
        f"http://example.org:{old[-5:]}",
    ):
        assert ask(f"{new}/carry", params={"old": elsewhere}, max_redirects=0).status == 404


def test_a_browser_moves_to_the_name_at_home_so_a_new_address_loses_nobody(tmp_path, person):
    with Server(tmp_path) as server:
        ana, named = person("Ana"), f"http://localhost:{server.port}"
        path = ana.open_table(server.url, "apalabrados").removeprefix(server.url)
        ana.page.goto("about:blank")
        server.add_flags("--home-name", "localhost")
        server.restart()
        for _ in ("known at the address", "a stranger there, as at a new one"):
            ana.page.goto(server.url, wait_until="commit")
            ana.page.wait_for_url(f"{named}/")
            has_her_table(ana, path)
            ana.context.clear_cookies(domain="127.0.0.1")
        assert ana.context.request.get(f"{named}/healthz?run=another").text() != "ok"
