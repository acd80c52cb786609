"""People at the real server, through the light client."""

import re
from random import Random

import pytest

from tests.client import Browser
from tests.safety.rigged import begin, contents, fresh
from tests.server import Server

pytestmark = pytest.mark.anyio


async def link_for(old):
    lobby = await old.open()
    await lobby.tap("another_device")
    if lobby.offers("show_code"):
        await lobby.tap("show_code", lobby.value_of("show_code"))
    return re.search(r"/device/\w+", lobby.html)[0]


async def bring(old, new):
    await (await new.open(await link_for(old))).tap("be_me")


async def test_a_removed_device_is_sent_nothing_more_of_my_matches(browser):
    old, new = browser(), browser()
    tabs = await begin("apalabrados", old, browser())
    mine, lobby = old.tabs[0], await old.open()
    await bring(old, new)
    me = await new.open("/me")
    await me.tap("ask_remove_device", me.value_of("ask_remove_device"))
    await me.tap("remove_device", me.value_of("remove_device"))
    await mine.sees("You are watching.")
    await lobby.until(lambda: "/t/" not in lobby.html)
    since = len(old.received)
    tabs[tabs.index(mine)] = await new.open(mine.link)
    for tab in (*tabs, *tabs[::-1]):
        await tab.tap("sync")
        if tab.called:
            await tab.move(Random(1))
    await mine.tap("say", form={"text": "still here"})
    assert mine.toast
    assert "data-tile" not in "".join(old.received[since:])
    assert "data-tile" in "".join(new.received)


async def test_a_visit_that_takes_no_seat_makes_nobody(tmp_path):
    with Server(tmp_path) as server:
        before = contents(server.data)
        async with Browser(server.url) as visitor:
            await visitor.get("/language/ca")
            for path in ("/", "/me"):
                tab = await visitor.open(path)
                await tab.tap("played_before")
                await tab.tap("give_code", form={"code": "wrong"})
                await tab.tap("give_name", form={"name": "Nobody"})
                assert "no existeix" in tab.toast
        assert contents(server.data) == before


async def test_a_refused_seat_takes_no_name(browser):
    host, name = await browser().open_table("bolas", name=fresh("Ana")), fresh("Biel")
    guest = await browser().open(host.link)
    await guest.tap("sit", 7, form={"name": name, "key": "the first key"})
    assert "settings have just changed" in guest.toast
    assert not (await browser().sit(host.link, name, "another key")).toast


async def test_a_name_that_lacks_only_its_accents_is_asked_about(server, browser):
    name = fresh("María")
    host = await browser().open_table("bolas", name=fresh("Ana"))
    await browser().open_table("bolas", name=name)
    guest = await browser().sit(host.link, name.replace("í", "i"))
    assert (guest.toast, f"Are you {name}?" in guest.text) == (
        f"Say whether you are {name}.",
        True,
    )
    await guest.tap("sit", 0, form={"name": name.replace("í", "i"), "key": "a key", "same": "yes"})
    assert server.match(host.link).chairs[1].name == name


async def test_my_language_and_large_print_follow_me_and_change_everywhere(browser):
    old, new = browser(), browser()
    await old.get("/print/large")
    await old.open_table("apalabrados", name="Ana")
    await bring(old, new)
    await new.get("/language/ca")
    for device in (old, new):
        page = (await device.get("/"))[1]
        assert ("font-size: 130%" in page, 'name="language" content="ca"' in page) == (True, True)


async def test_seats_can_be_told_apart_and_the_record_numbers_them_as_the_screen_does(
    server, browser
):
    opener = await browser().open_table("apalabrados")
    guest = await browser().sit(opener.link, "Player A")
    assert sorted(re.findall(r"Player A\*?", guest.regions["scoreboard"])) == [
        "Player A",
        "Player A*",
    ]
    assert set(server.match(opener.link).record.players) == {"#1", "Player A"}


async def test_two_on_a_tablet_stay_two_people_who_speak_and_leave_by_name(server, browser):
    tablet, phone = browser(), browser()
    tab = await tablet.open_table("apalabrados", name="Ana")
    await tab.tap("second_seat")
    await tab.tap("sit_another", 0, form={"name": "Biel"})
    await tab.tap("chat")
    await tab.tap("say", form={"text": "whose?"})
    biels = [chair.name for chair in server.match(tab.link).chairs].index("Biel")
    await tab.tap("act_as", biels)
    await tab.tap("say", form={"text": "mine"})
    assert [(said.chair.name, said.text) for said in server.match(tab.link).chat] == [
        ("Biel", "mine")
    ]

    await tab.tap("close")
    await tab.tap("lift_curtain", tab.value_of("lift_curtain"))
    await tab.tap("menu")
    await tab.tap("draw_curtain")
    assert ("Pass it to" in tab.text, tab.regions["rack"]) == (True, "")

    await bring(tablet, phone)
    assert "Pass it to" not in (await phone.open(tab.link)).text


async def test_when_a_device_came_is_left_for_the_readers_own_calendar(browser):
    old, new = browser(), browser()
    await old.open_table("apalabrados", name="Ana")
    await bring(old, new)
    assert re.search(r'First seen: <time data-at="\d+"></time>', (await new.open("/me")).html)
