"""Lobbies that are left open, as their players see them."""

import re
from random import Random

import pytest

from tests.client import Browser
from tests.safety.rigged import begin

pytestmark = pytest.mark.anyio


@pytest.fixture
async def pair(server):
    async with Browser(server.url) as ana, Browser(server.url) as biel:
        yield ana, biel


async def resign(tab):
    for do in ("menu", "ask_resign", "resign"):
        await tab.tap(do)


async def invite(browser, game, **form):
    """Whoever was played last. Returns the lobby, from which the server may send them on."""
    lobby = await browser.open()
    await lobby.tap("new", game)
    await lobby.tap("invite", lobby.value_of("invite"))
    chosen = re.findall(r'name="(\w+)" value="([^"]*)" checked', lobby.regions["sheet"])
    await lobby.tap("open", form=dict(chosen) | form)
    return lobby


async def test_a_first_visit_is_two_games_and_then_the_matches_come_first_and_keep_up(pair):
    lobbies = {browser: await browser.open() for browser in pair}
    assert all(lobby.offers("try") for lobby in lobbies.values())
    mover, judge = await begin("apalabrados", *pair)
    await lobbies[mover.browser].sees("Your turn")
    await mover.move(Random(1))
    lobby = lobbies[judge.browser]
    await lobby.sees("Your verdict")
    assert lobby.text.index("My matches") < lobby.text.index("Play Bolas")
    assert ("Rules" in lobby.text, lobby.html.count('data-do="new"')) == (False, 2)


async def test_an_invitation_is_declined_stopped_allowed_and_accepted_with_no_link(pair):
    ana, biel = pair
    await begin("apalabrados", ana, biel, name="Ana")
    hers, his = await ana.open(), await biel.open()
    await invite(ana, "apalabrados", name="Ana")
    await his.sees("Ana invites you to Apalabrados")
    await his.tap("decline", his.value_of("decline"))
    await hers.sees("has declined the invitation.")
    await hers.tap("dismiss", hers.value_of("dismiss"))
    assert "declined" not in hers.text + his.text

    room = await (await invite(ana, "apalabrados", name="Ana")).follow()
    await (await biel.open(room.link)).tap("stop_invitations")
    assert "is not taking invitations" in (await invite(ana, "apalabrados", name="Ana")).toast
    await his.sees("Invitations stopped (1)")
    await his.tap("allow", his.value_of("allow"))

    room = await (await invite(ana, "apalabrados", name="Ana")).follow()
    await his.until(lambda: his.offers("accept"))
    await his.tap("accept", his.value_of("accept"))
    assert (await his.follow()).link == room.link
    await room.sees("The draw says")


async def test_terms_that_are_for_money_or_have_changed_are_not_accepted_from_a_row(server, pair):
    ana, biel = pair
    await begin("bolas", ana, biel)
    his = await biel.open()
    for_money = await (await invite(ana, "bolas", hands="1")).follow()
    assert server.match(for_money.link).terms.players == 2
    await his.sees("See the settings")
    assert not his.offers("accept")

    await invite(ana, "apalabrados", name="Ana")  # so that there is such a button to misuse
    changed = await (await invite(ana, "apalabrados", name="Ana", bonus="50")).follow()
    await his.until(lambda: his.offers("accept"))
    for room in (for_money, changed):
        await his.tap("accept", server.match(room.link).id)
        assert ("Read them" in his.toast, server.match(room.link).status) == (True, "seating")


async def test_a_rematch_is_named_as_an_offer_on_every_page_and_so_is_its_refusal(pair):
    asker, other = await begin("apalabrados", *pair)
    await resign(asker)
    replay = other.link.replace("/t/", "/replay/")
    his = [other, await other.browser.open(), await other.browser.open(replay)]
    hers = [asker, await asker.browser.open(), await asker.browser.open(replay)]
    await asker.tap("rematch")
    for tab in his:
        await tab.sees("wants a rematch.")
    assert "Your turn" not in his[1].text
    await other.tap("decline_rematch")
    for tab in hers:
        await tab.sees("has declined the rematch.")


async def test_unread_chat_lifts_a_result_into_sight_until_it_is_read(pair):
    speaker, reader = await begin("apalabrados", *pair)
    await resign(speaker)
    for _ in range(5):
        await resign(await reader.browser.open_table("apalabrados", opponents="other"))
    lobby, path = await reader.browser.open(), reader.link.rpartition("/")[2]
    assert path not in lobby.html
    await speaker.tap("chat")
    await speaker.tap("say", form={"text": "another day"})
    await lobby.until(lambda: "1 unread message" in lobby.html)
    assert path in lobby.html
    await reader.tap("chat")
    await lobby.until(lambda: "unread message" not in lobby.html)
