"""The real server and the stand-in, with pages that report as static/notices/notices.js does."""

import asyncio
import re
import stat
import tarfile
from random import Random

import psutil
import pytest

from storage.push import PushFile
from tests.client import Browser
from tests.push.stand_in import HANG
from tests.server import Server, sobremesa

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    prelude = f"import tests.pure_drawing\n{service.prelude}"
    with Server(tmp_path_factory.mktemp("server"), prelude=prelude) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
async def browsers(server):
    async with Browser(server.url) as ana, Browser(server.url) as biel:
        yield ana, biel


async def say(tab, state, subscription=None, offered=True):
    await tab.report({"state": state, "offered": offered, "subscription": subscription})


def key_on(tab):
    found = re.search(r'data-key="([^"]+)"', tab.regions["signals"])
    return found and found[1]


async def subscribe(service, tab):
    await say(tab, "off")
    await tab.until(lambda: key_on(tab))
    channel = service.subscribe(key_on(tab))
    await say(tab, "on", channel.as_json)
    await tab.until(lambda: "data-subscribed" in tab.html)
    return channel


async def words(ana, biel):
    """Whoever starts, and the other."""
    host = await ana.open_table("apalabrados", name="Ana")
    guest = await biel.sit(host.link, "Biel")
    await host.until(lambda: host.turn)
    return (host, guest) if host.called else (guest, host)


def has_loaded_the_library(server):
    mapped = psutil.Process(server.process.pid).memory_maps()
    return any("cryptography" in part.path for part in mapped)


async def open_notices(tab):
    await tab.tap("menu")
    await tab.until(lambda: tab.offers("show_notices"))
    await tab.tap("show_notices")


async def test_a_closed_page_is_told_of_a_word_and_a_hung_service_delays_no_move(service, browsers):
    player, judge = await words(*browsers)
    channel = await subscribe(service, judge)
    channel.answers.append(HANG)
    await judge.close()
    await player.move(Random(1))
    message = (await asyncio.to_thread(channel.next)).message
    assert re.fullmatch(r"\w+ played \w{4} for \d+ points. Do you accept it\?", message["body"])
    assert player.link.endswith(message["path"])
    await player.tap("withdraw")
    assert player.called


async def test_a_rejection_may_say_which_word_and_why(server, service, browsers):
    player, judge = await words(*browsers)
    channel = await subscribe(service, player)
    await player.move(Random(1))
    await judge.until(lambda: judge.offers("reject"))
    await judge.tap("ask_objection")
    word = re.search(r'name="word" value="(\w+)"', judge.html)[1]
    await judge.tap("reject_with_objection", form={"word": word, "why": "proper_name"})
    await player.sees(f"{word}: rejected. A proper name.")
    told = f" rejected {word}. A proper name."
    assert (await asyncio.to_thread(channel.next)).message["body"].endswith(told)
    assert server.match(player.link).events[-1].items() > {("word", word), ("why", "proper_name")}


async def test_a_test_says_what_happened_and_so_does_the_hosts_page(server, service, browsers):
    tab, _ = await words(*browsers)
    channel = await subscribe(service, tab)
    await open_notices(tab)
    channel.answers += [(201, {}), (403, {}), (500, {}), (410, {})]
    for said in ("took the test", "refused the test", "could not reach", "no longer knows"):
        await tab.tap("test_notice")
        await tab.sees(said)
    assert "data-subscribed" not in tab.html
    assert channel.next().message["body"] == "Notices work on this device."
    link = await browsers[0].open(sobremesa("host-link", "--data", server.data).stdout.split()[-1])
    await link.tap("be_host", link.value_of("be_host"))
    assert "Is the server on the internet?" in (await link.follow()).text


async def test_each_obstacle_is_explained_and_only_a_refusal_ends_a_subscription(service, browsers):
    tab, _ = await words(*browsers)
    await subscribe(service, tab)
    await open_notices(tab)
    for state, advice, still_subscribed in (
        ("insecure", "set up HTTPS", True),
        ("needs_home_screen", "Add to Home Screen", True),
        ("unsupported", "your usual browser", True),
        ("blocked", "Allow them in its settings", False),
        ("on", "did not reach its push service", False),
    ):
        await say(tab, state)
        await tab.sees(advice)
        assert ("data-subscribed" in tab.html) is still_subscribed


async def test_the_offer_comes_once_when_i_am_first_left_waiting(browsers):
    me, other = await words(*browsers)
    await say(me, "off", offered=False)
    await me.tap("menu")
    await me.until(lambda: 'data-local="notify"' in me.html)
    offers = []
    for tab in (me, other, me):
        offers.append("notices-offer" in me.html)
        await tab.pass_the_turn()
        await me.tap("sync")
        await other.tap("sync")
    assert [*offers, "notices-offer" in me.html] == [False, True, False, False]


async def test_next_match_and_the_sign_follow_my_other_matches(browsers):
    ana, biel = browsers
    first, second = await words(ana, biel), await words(ana, biel)
    if first[0].browser is not second[0].browser:
        await second[0].pass_the_turn()
        second = second[::-1]
    (me, _), (me_there, other_there) = first, second
    await me.until(lambda: "1 other match waits for you" in me.regions["bar"])
    assert re.search(r'data-waiting="\w+ \w+"', me.html)
    assert "Next match" not in me.text
    await me.pass_the_turn()
    assert me_there.link.endswith(re.search(r'href="([^"]+)">Next match', me.html)[1])
    await me_there.pass_the_turn()
    await me.until(lambda: "Next match" not in me.text and "elsewhere" not in me.html)
    await other_there.until(lambda: "elsewhere" in other_there.html)


async def test_nonsense_in_a_report_changes_nothing(browsers):
    tab, _ = await words(*browsers)
    for report in ({}, {"looking": 1}, {"state": "x", "offered": True}, {"state": []}):
        await tab.report(report)
    for subscription in (3, {}, {"endpoint": 1, "keys": {}}, {"endpoint": "", "keys": []}):
        await say(tab, "on", subscription)
    await open_notices(tab)
    await tab.sees("does not know this browser's push service")


async def test_the_life_of_a_key_and_a_subscription(service, tmp_path):
    """From first use, through a backup and a stop that a hung service cannot delay, to deletion."""
    never_gives_up = "import ui.push.sender\nui.push.sender.PATIENCE = 1000\n"
    with Server(tmp_path, prelude=service.prelude + never_gives_up) as server:
        async with Browser(server.url) as ana, Browser(server.url) as biel:
            tab = await ana.open_table("bolas", name="Ana", players="2")
            assert not (server.data / "push.json").exists()
            assert not has_loaded_the_library(server)
            channel = await subscribe(service, tab)
            assert has_loaded_the_library(server)
            channel.answers.append(HANG)
            await biel.sit(tab.link, "Biel")
            assert "has begun" in (await asyncio.to_thread(channel.next)).message["body"]
        server.stop()
        assert server.output.endswith("Stopped\n")
    files = list(server.data.glob("push*.json"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o600]
    sobremesa("backup", tmp_path / "backup.tar.gz", "--data", server.data)
    with tarfile.open(tmp_path / "backup.tar.gz") as backup:
        assert {str(file.relative_to(server.data)) for file in files} <= set(backup.getnames())
    sobremesa("delete-player", "Ana", "--yes", "--data", server.data)
    push = PushFile(server.data)
    assert (bool(push.key()), push.subscribers()) == (True, [])


async def test_no_push_takes_no_subscription_and_says_so(service, tmp_path):
    with Server(tmp_path, "--no-push", prelude=service.prelude) as server:
        async with Browser(server.url) as ana:
            tab = await ana.open_table("apalabrados", name="Ana")
            await say(tab, "on", service.subscribe("a key").as_json)
            await open_notices(tab)
            await tab.sees("The host has turned off notices")
            assert "data-key" not in tab.html
    assert not list(server.data.glob("[ps]u*"))


async def test_my_closed_device_is_told_who_asks_to_be_me_and_who_came_in(
    server, service, browsers
):
    old, new = browsers
    table = await old.open_table("apalabrados", name="Otilia")
    channel = await subscribe(service, table)
    await table.close()
    lobby = await new.open()
    await lobby.come_back("Otilia")
    digits = re.search(r"\b\d{4}\b", lobby.text)[0]
    assert f"Its number is {digits}." in (await asyncio.to_thread(channel.next)).message["body"]
    me = await old.open("/me")
    await me.tap("ask_own_link", me.value_of("ask_own_link"))
    await me.close()
    await (await new.open(me.shown_link)).tap("be_me")
    assert "link" in (await asyncio.to_thread(channel.next)).message["body"]


async def test_a_browser_that_renews_its_subscription_is_still_told(server, service, browsers):
    ana, stranger = browsers
    tab = await ana.open_table("apalabrados")
    await tab.subscribe(service)
    renewed, url = service.subscribe(key_on(tab)), f"{server.url}/subscription"
    asked = [
        stranger.session.post(url, json=renewed.as_json),
        ana.session.post(url, data="{}"),
        ana.session.post(url, json=[]),
        ana.session.post(url, json=renewed.as_json),
    ]
    assert [(await request).status for request in asked] == [403, 403, 400, 204]
    await stranger.sit(tab.link, "Biel")
    assert "has begun" in (await asyncio.to_thread(renewed.next)).message["body"]


async def test_asking_for_notices_where_they_cannot_work_says_why(browsers):
    tab = await browsers[0].open_table("apalabrados")
    await tab.report({"state": "blocked", "offered": True, "asked": True, "subscription": None})
    await tab.sees("This browser blocks")
    assert tab.regions["sheet"]
