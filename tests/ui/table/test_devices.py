"""One seat on two devices, and two seats on one."""

from random import Random

import pytest

from tests.safety.rigged import begin, fresh

pytestmark = pytest.mark.anyio


async def test_my_key_restores_my_seat_at_bolas(server, browser):
    mano, _ = await begin("bolas", browser(), browser())
    new = await browser().open(mano.link)
    await new.come_back(server.match(mano.link).chairs[0].name, "a key")
    await new.tap("settle_in")
    assert ("You are mano" in new.text, new.regions["sheet"]) == (True, "")
    await mano.sees("with the key")
    await mano.tap("own_device", mano.value_of("own_device"))
    assert mano.regions["banners"] == ""


async def sharing(tablet, game, **form):
    tab = await tablet.open_table(game, name=fresh("Ana"), **form)
    await tab.tap("second_seat")
    second = {"name": fresh("Biel"), "key": "his key"}
    await tab.tap("sit_another", tab.value_of("sit_another"), form=second)
    return tab


async def test_a_shared_device_hides_the_pieces_between_turns(server, browser):
    tablet = await sharing(browser(), "apalabrados")
    match = server.match(tablet.link)
    for seat, chair in enumerate(match.chairs):
        assert (f"Pass it to {chair.name}" in tablet.text, tablet.rack) == (True, "")
        await tablet.tap("lift_curtain", seat)
        assert tablet.rack == match.state.racks[seat]
        await tablet.pass_the_turn()


async def test_a_shared_device_can_leave_between_hands(server, browser):
    tablet, rng = await sharing(browser(), "bolas", players="2"), Random(1)
    while not server.match(tablet.link).resting:
        if tablet.offers("lift_curtain"):
            await tablet.tap("lift_curtain", tablet.value_of("lift_curtain"))
        else:
            await tablet.move(rng)
    await tablet.tap("menu")
    assert not tablet.offers("ask_leave")
    await tablet.tap("act_as", 1)
    for do in ("ask_leave", "leave"):
        await tablet.tap(do)
    match = server.match(tablet.link)
    assert (match.status, match.events[-1]["seat"]) == ("over", 1)


async def test_no_link_to_a_seat_lifts_the_curtain(browser):
    tablet = await sharing(browser(), "apalabrados")
    tabs = [await tablet.browser.open(f"{tablet.link}?seat={chair}") for chair in (0, 1)]
    assert [tab.rack for tab in tabs] == ["", ""]


async def test_a_shared_device_asks_who_holds_it_even_for_one_seat(browser):
    tablet = browser()
    await tablet.open_table("apalabrados", name="Carme")
    await begin("apalabrados", tablet, browser())
    tab = tablet.tabs[-1]
    assert (tab.rack, "Pass it to" in tab.text) == ("", True)
    await tab.tap("lift_curtain", tab.value_of("lift_curtain"))
    assert len(tab.rack) == 7
    lobby = await tablet.open()
    await lobby.tap("try", "apalabrados")
    await lobby.tap("open", form={"opponents": "other", "level": "easy"})
    assert lobby.toast == "Say who you are."
    assert "Who is holding this device?" in (await tablet.open("/me")).text


async def test_those_who_watch_read_the_chat_only_while_every_player_lets_them(browser):
    tabs = await begin("apalabrados", browser(), browser())
    watcher = await browser().open(tabs[0].link)
    await watcher.tap("chat")
    await tabs[0].tap("say", form={"text": "between us"})
    for tab in tabs:
        await watcher.tap("sync")
        assert "between us" not in "".join(watcher.browser.received)
        await tab.tap("chat")
        await tab.tap("share_chat", 1)
    await watcher.sees("between us")
    await tabs[0].tap("share_chat", 0)
    await watcher.until(lambda: "between us" not in watcher.text)
