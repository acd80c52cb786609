"""The host's page, on a server of its own, where each test makes someone the host."""

import re
import shutil
import tarfile
from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.client import Browser
from tests.hosting.evening import contents, id_of
from tests.server import Server

pytestmark = pytest.mark.anyio

# Pages refresh quickly. One that says it is slow never does, as if a tap had come just before.
PRELUDE = """
import asyncio, tests.pure_drawing, ui.host.page as host
host.REFRESH, keep_fresh = 0.05, host.HostPage._keep_fresh
host.HostPage._keep_fresh = lambda page: (
    asyncio.sleep(0) if page.visit.visitor.agent == "slow" else keep_fresh(page)
)
"""
ONLY_THE_HOST = "This page is only for the host."


@pytest.fixture(scope="module")
def server(evening, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    shutil.copytree(evening.data, folder / "data")
    with Server(folder, "--backup-to", folder / "stick", prelude=PRELUDE) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
async def browser(server):
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(Browser(server.url, **options))


@pytest.fixture
def host_link(sobremesa, server):
    return lambda *flags: sobremesa("host-link", *flags, "--data", server.data).link


@pytest.fixture
async def host_page(browser, host_link):
    return await become_host(await browser(), host_link())


async def become_host(browser, link):
    tab = await browser.open(link)
    who = tab.value_of("be_host") if "I am" in tab.text else ""
    await tab.tap("be_host", who, form={"name": "Hostess"})
    return await tab.follow()


async def look_up(host_page, sought, what):
    await host_page.tap("find", form={"sought": sought})
    await host_page.tap(f"show_{what}", host_page.value_of(f"show_{what}"))


async def table_for_two(browser, game, names):
    first, second = await browser(), await browser()
    table = await first.open_table(game, name=names[0], players="2")
    tabs = [table, await second.sit(table.link, names[1])]
    await table.until(lambda: table.turn)
    return tabs


async def statuses(browser):
    async with browser.session.get(f"{browser.url}/host/backup") as download:
        await download.read()
    return [(await browser.get("/host"))[0].status, download.status]


async def test_the_link_works_once_and_only_by_a_tap_and_nothing_keeps_it(
    server, browser, host_link
):
    cancelled, link = host_link(), host_link()
    ana, late = await browser(), await browser()
    waiting = await late.open(link)
    assert await statuses(late) == [404, 404]
    assert (await ana.get(cancelled))[0].status == 410
    assert "The server" in (await become_host(ana, link)).text
    await waiting.tap("be_host", form={"name": "Late"})
    assert (bool(waiting.toast), await statuses(late)) == (True, [404, 404])
    assert (await ana.get(link))[0].status == 410
    assert link.rpartition("/")[2] not in server.output + str(contents(server.data))


async def test_a_newcomer_must_give_a_name_and_is_then_the_one_who_sits_down(browser, host_link):
    ana = await browser()
    tab = await ana.open(host_link())
    await tab.tap("be_host", form={"name": " "})
    assert (bool(tab.toast), await statuses(ana)) == (True, [404, 404])
    await tab.tap("be_host", form={"name": "Olga"})
    await ana.open_table("bolas", name="Olga")
    me = await ana.open("/me")
    assert ('href="/host"' in me.html, me.offers("ask_change_key")) == (True, True)


async def test_it_belongs_to_devices_and_not_to_a_key(browser, host_link):
    phone, laptop = await browser(), await browser()
    await phone.open_table("bolas", name="Pau")
    host_page = await become_host(phone, host_link())
    lobby = await laptop.open()
    await lobby.come_back("Pau", "a key")
    assert ("/t/" in lobby.html, await statuses(laptop)) == (True, [404, 404])
    assert 'href="/host"' not in (await laptop.open("/me")).html
    await host_page.tap("further_host")
    await become_host(laptop, host_page.shown_link)
    assert [await statuses(device) for device in (phone, laptop)] == [[200, 200], [200, 200]]


@pytest.mark.parametrize("ousting", ["revoked", "replaced"])
async def test_an_open_page_stops_working(server, browser, host_link, evening, ousting):
    host_page = await become_host(await browser(headers={"User-Agent": "slow"}), host_link())
    await look_up(host_page, evening.finished[:6], "match")
    await host_page.tap("ask_delete_match")
    unused = host_link()
    if ousting == "revoked":
        host_link("--revoke")
    else:
        await become_host(await browser(), unused)
    assert host_page.offers("delete_match")
    await host_page.tap("delete_match")
    assert (server.data / f"matches/{evening.finished}.jsonl").exists()
    assert (ONLY_THE_HOST in host_page.text, "Ana" in host_page.text) == (True, False)
    assert await statuses(host_page.browser) == [404, 404]
    assert (await host_page.browser.get(unused))[0].status == 410


async def test_and_empties_by_itself(host_page, host_link):
    host_link("--revoke")
    await host_page.sees(ONLY_THE_HOST)
    assert "Disk" not in host_page.text


@pytest.mark.parametrize("game", ["bolas", "apalabrados"])
async def test_it_shows_who_plays_and_nothing_of_their_pieces_chat_or_link(
    browser, host_page, game
):
    names = [f"<i>{game}", f"{game} two"]
    tabs = await table_for_two(browser, game, names)
    await host_page.until(lambda: re.search(rf"Here now: [^·]*{game} [^·]*{game}", host_page.text))
    assert "<i>" not in host_page.html

    async def everything():
        shown = []
        for what in ("person", "match"):
            await look_up(host_page, names[1], what)
            shown.append(re.sub(r'data-(at|now)="\d+"|[\d.]+\s[GM]B', "", host_page.html))
        return shown

    before = await everything()
    await tabs[0].tap("chat")
    await tabs[0].tap("say", form={"text": "between us"})
    await tabs[0].sees("between us")
    await tabs[0].tap("close")
    for _ in range(3):
        for tab in tabs:
            await tab.tap("sync")
            if tab.can_move:
                await tab.move(Random(1))
    assert await everything() == before
    received = "".join(host_page.browser.received)
    assert [secret for secret in ("between us", id_of(tabs[0])) if secret in received] == []


async def test_it_warns_of_the_stick_and_of_damage_and_gives_a_backup(
    server, browser, host_page, sobremesa, tmp_path
):
    await host_page.sees("stick is missing")
    table, _ = await table_for_two(browser, "apalabrados", ["Ona", "Pep"])
    (server.data / f"matches/{id_of(table)}.jsonl").write_text("nonsense\n")
    await table.tap("chat")
    await table.tap("say", form={"text": "Hello?"})
    assert "damaged" in table.toast
    async with host_page.browser.session.head(f"{server.url}/host/backup") as looked:
        assert looked.status == 200
    async with host_page.browser.session.get(f"{server.url}/host/backup") as response:
        (tmp_path / "got.tar.gz").write_bytes(await response.read())
    assert response.headers["Cache-Control"] == "no-store"
    await host_page.sees(f"matches/{id_of(table)[:6]}*.jsonl")
    await host_page.sees("downloaded")
    assert sobremesa("restore", tmp_path / "got.tar.gz", "--data", tmp_path / "new").status == 0
    with tarfile.open(tmp_path / "got.tar.gz") as tar:
        assert "host.json" not in tar.getnames()


@pytest.mark.parametrize(("game", "name"), [("bolas", "Rosa María"), ("apalabrados", "Íñigo")])
async def test_a_link_gives_anyone_everything_back(server, browser, host_page, game, name):
    table, _ = await table_for_two(browser, game, [name, "Sol"])
    await look_up(host_page, name.lower()[:-1], "person")
    await host_page.tap("key_link")
    link, phone = host_page.shown_link, await browser()
    tab = await phone.open(link)
    assert ('name="key"' in tab.html) == (game == "bolas")
    await tab.tap("reset_key", form={"key": "remembered"})
    assert [id_of(table) in (await each.open()).html for each in (phone, table.browser)] == [
        True,
        False,
    ]
    assert link.rpartition("/")[2] not in server.output


async def test_two_of_one_name_are_told_apart_by_their_last_match(browser, host_page):
    for opponent in ("Wanda", "Yago"):
        await table_for_two(browser, "apalabrados", ["Namesake", opponent])
    await host_page.tap("find", form={"sought": "namesake"})
    people = host_page.text.partition("People")[2].partition("Matches")[0]
    assert (people.count("Wanda"), people.count("Yago")) == (1, 1)


@pytest.mark.parametrize("over", [False, True])
async def test_a_match_is_deleted_under_its_players_and_leaves_no_trace(
    server, browser, host_page, over
):
    table, other = await table_for_two(browser, "apalabrados", ["Teo", "Uxue"])
    if over:
        for tap in ("menu", "ask_resign", "resign"):
            await table.tap(tap)
    lobby = await other.browser.open()
    assert id_of(table) in lobby.html
    await look_up(host_page, id_of(table)[:6], "match")
    await host_page.tap("delete_match")
    assert server.match(table.link), "it must ask first"
    await host_page.tap("ask_delete_match")
    await host_page.tap("delete_match")
    assert host_page.toast == "The match has been deleted."
    await other.until(lambda: other.sent_to)
    await lobby.until(lambda: id_of(table) not in lobby.html)
    await table.tap("chat")
    await table.tap("say", form={"text": "anyone?"})
    assert table.toast == "There is no table at this link."
    assert (await other.browser.get(other.sent_to))[0].status == 404
    assert id_of(table) not in str(contents(server.data).values())


async def test_a_person_is_deleted_in_mid_match_and_their_name_is_free(server, browser, host_page):
    table, other = await table_for_two(browser, "bolas", ["Vera", "Xavi"])
    assert table.turn
    await look_up(host_page, "vera", "person")
    await host_page.tap("ask_delete_person")
    await host_page.tap("delete_person")
    assert (host_page.toast, host_page.offers("show_person")) == ("Vera has been deleted.", False)
    await table.until(lambda: table.offers("played_before"))
    assert id_of(table) not in (await table.browser.open()).html
    assert id_of(table) in (await other.browser.open()).html
    assert b"Vera" not in (server.data / "people.json").read_bytes()
    await other.sees("The host has deleted a player of this match.")
    await other.tap("close_deserted")
    assert server.match(other.link).status == "cancelled"
    await (await browser()).open_table("bolas", name="Vera", key="another key")


async def test_a_host_who_deletes_themselves_is_warned_and_is_out(browser, host_link):
    zoe = await browser()
    await zoe.open_table("apalabrados", name="Zoe")
    host_page = await become_host(zoe, host_link())
    await look_up(host_page, "zoe", "person")
    await host_page.tap("ask_delete_person")
    assert "This is you" in host_page.text
    await host_page.tap("delete_person")
    assert (ONLY_THE_HOST in host_page.text, await statuses(zoe)) == (True, [404, 404])


@pytest.mark.parametrize("sought", ["nobody at all", "../../*", "\0zz" * 9, "z" * 2000])
async def test_a_search_that_finds_nothing_says_so(host_page, sought):
    await host_page.tap("find", form={"sought": sought + "q"})
    assert ("Nobody has that name" in host_page.text, host_page.toast) == (True, "")
