"""One seat on two devices, and two seats on one."""

import re
from random import Random

import pytest

from tests.safety.rigged import begin, fresh

pytestmark = pytest.mark.anyio


async def test_my_opponent_lets_me_back_in_and_my_first_browser_can_undo_it(server, browser):
    player, opponent = await begin("apalabrados", browser(), browser())
    rack = player.rack
    await player.close()
    await opponent.until(lambda: "presence away" in opponent.html)
    new = await browser().open(player.link)
    await new.tap("my_seat")
    await new.tap("claim", server.match(player.link).chairs[0].id)
    await opponent.until(lambda: opponent.offers("approve"))
    await opponent.tap("approve", opponent.value_of("approve"))
    await new.until(lambda: new.rack == rack)

    player = await player.browser.open(player.link)
    assert "has been opened in another browser" in player.text
    await player.tap("ask_revoke", player.value_of("ask_revoke"))
    await player.tap("revoke")
    await new.sees("You are watching.")
    assert (new.rack, player.rack) == ("", rack)


async def test_my_key_restores_my_seat_at_bolas(server, browser):
    mano, _ = await begin("bolas", browser(), browser())
    new = await browser().open(mano.link)
    await new.tap("my_seat")
    await new.tap("restore", form={"name": server.match(mano.link).chairs[0].name, "key": "a key"})
    assert ("You are mano" in new.text, new.regions["sheet"]) == (True, "")
    await mano.sees("has come in with")
    await mano.tap("own_device", mano.value_of("own_device"))
    assert mano.regions["banners"] == ""


async def test_a_private_link_moves_my_seat_once(browser):
    player, _ = await begin("apalabrados", browser(), browser())
    await player.tap("menu")
    await player.tap("move_seat", player.value_of("move_seat"))
    assert "Do not share this link" in player.text
    private = re.search(r'class="link" value="([^"]+)"', player.html)[1]
    tablet = await browser().open(private)
    await tablet.tap("redeem")
    assert (await tablet.follow()).rack == player.rack
    assert (await browser().get(private))[0].status == 410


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
        await tablet.tap("ask_pass")


async def test_a_new_host_tries_both_sides_in_two_tabs(server, browser):
    tablet = await sharing(browser(), "apalabrados")
    paths = re.findall(r'href="(/t/\w+\?seat=\d)"', tablet.html)
    first, second = [await tablet.browser.open(path) for path in paths]
    racks = server.match(tablet.link).state.racks
    assert (first.rack, second.rack) == racks
    await first.tap("ask_pass")
    await second.sees("Your turn")
    assert first.rack == racks[0]


async def test_a_shared_device_can_leave_between_hands(server, browser):
    tablet, rng = await sharing(browser(), "bolas", players="2"), Random(1)
    while not server.match(tablet.link).resting:
        if tablet.offers("lift_curtain"):
            await tablet.tap("lift_curtain", tablet.value_of("lift_curtain"))
        else:
            await tablet.move(rng)
    await tablet.tap("menu")
    assert not any(map(tablet.offers, ("ask_leave", "move_seat")))
    await tablet.tap("act_as", 1)
    for do in ("ask_leave", "leave"):
        await tablet.tap(do)
    match = server.match(tablet.link)
    assert (match.status, match.events[-1]["seat"]) == ("over", 1)
