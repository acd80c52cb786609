"""From the lobby to a full table."""

import re

import pytest

from tests.safety.rigged import fresh

pytestmark = pytest.mark.anyio

BOLAS = {"players": "4", "model": "28", "category": "B", "closure": "others"}


async def test_the_guest_sees_the_bonus_before_sitting_and_a_latecomer_watches(browser):
    link = (await browser().open_table("apalabrados", bonus="35")).link
    assert "35 points" in (await browser().open(link)).text
    await browser().sit(link, "Biel")
    late = await browser().open(link)
    assert "You are watching." in late.text
    assert (late.html.count("data-square="), late.regions["rack"]) == (225, "")


async def test_a_browser_accepts_with_one_tap_until_it_is_told_to_forget(browser):
    ana, name = browser(), fresh("Ana")
    await ana.open_table("bolas", name=name)
    opener = await browser().open_table("bolas", name=fresh("Biel"))
    tab = await ana.open(opener.link)
    who = re.search(r'name="who" value="(\w+)" checked', tab.html)[1]
    await tab.tap("sit", tab.value_of("sit"), form={"who": who})
    await opener.sees(name)
    await tab.tap("stand", tab.value_of("stand"))
    me = await ana.open("/me")
    for do in ("ask_remove_device", "remove_device"):
        await me.tap(do, me.value_of(do))
    again = await ana.open(opener.link)
    assert ('name="who"' in again.html, 'name="key"' in again.html) == (False, True)


async def test_if_the_fourth_never_comes_the_others_accept_again(browser):
    opener, names = await browser().open_table("bolas", name=fresh("Ana")), [fresh("B"), fresh("C")]
    guests = [await browser().sit(opener.link, name) for name in names]
    await opener.tap("edit_terms")
    await opener.tap("change_terms", form=BOLAS | {"players": "3"})
    assert f"Waiting for {names[0]} and {names[1]}" in opener.text
    for guest in guests:
        await guest.until(lambda guest=guest: guest.offers("agree"))
        await guest.tap("agree", guest.value_of("agree"))
    await opener.sees("The seats are drawn")


async def test_a_listed_table_is_in_everyones_lobby_until_it_is_cancelled(server, browser):
    opener, lobby = await browser().open_table("apalabrados", name="Ana"), await browser().open()
    path = opener.link.removeprefix(server.url)
    assert path not in lobby.html
    await opener.tap("list", 1)
    await lobby.until(lambda: path in lobby.html)
    assert "1 free seat" in lobby.text
    passer_by = await lobby.browser.open(path)
    assert "Ana invites you" in passer_by.text
    for do in ("ask_cancel", "cancel"):
        await opener.tap(do)
    await passer_by.sees("This table is closed")
    await lobby.until(lambda: path not in lobby.html)


async def test_calling_off_gives_a_new_link_that_the_wrong_person_does_not_get(browser):
    opener = await browser().open_table("apalabrados")
    stranger = await browser().sit(opener.link, "Nobody")
    for do in ("menu", "ask_call_off", "call_off"):
        await opener.tap(do)
    new = await opener.follow()
    await stranger.sees("This table is closed")
    assert "1 free seat" in new.text
    assert new.link.rpartition("/")[2] not in "".join(stranger.browser.received)


async def test_bolas_opens_on_the_reference_table_and_the_guest_learns_the_stakes(browser):
    lobby = await browser().open()
    await lobby.tap("new", "bolas")
    assert (
        dict(re.findall(r'name="(\w+)" value="(\w+)" checked', lobby.html)).items() >= BOLAS.items()
    )
    three = await browser().open_table("bolas", name=fresh("Ana"), players="3")
    guest = await browser().open(three.link)
    await guest.tap("show_terms")
    assert "a 3 costs €0.30." in guest.text
    assert "<dt>Not dealt</dt><dd>1</dd>" in guest.html


async def test_the_name_that_i_played_bolas_under_is_offered_as_my_nickname(browser):
    ana, name = browser(), fresh("Ana")
    await ana.open_table("bolas", name=name)
    lobby = await ana.open()
    await lobby.tap("new", "apalabrados")
    assert (name in lobby.regions["sheet"], "Someone else" in lobby.text) == (True, True)
    assert "The computer plays in Spanish." in lobby.text


async def test_friends_who_sat_for_money_are_warned_of_a_computer_and_accept_again(server, browser):
    opener = await browser().open_table("bolas", name=fresh("Ana"))
    guest = await browser().sit(opener.link, fresh("Biel"))
    await opener.tap("ask_computers")
    assert "Start with those here" in opener.regions["sheet"]
    await opener.tap("fill", form={"level": "fair"})
    await guest.sees("With the computer at the table, nobody will owe anything.")
    assert server.match(opener.link).status == "seating"
    await guest.tap("agree", guest.value_of("agree"))
    await opener.sees("The seats are drawn")


async def test_a_chat_app_previews_the_game_and_who_invites(browser):
    opener = await browser().open_table("apalabrados", name="Ana")
    _, preview = await browser(language="*").get(opener.link)
    assert 'property="og:title" content="Ana te invita a jugar a Apalabrados"' in preview
    image = re.search(r'property="og:image" content="([^"]+)"', preview)[1]
    async with opener.browser.session.get(image) as response:
        assert response.content_type == "image/png"


async def test_even_the_opener_can_turn_a_rematch_down(browser):
    opener = await browser().open_table("apalabrados", name="Ana")
    guest = await browser().sit(opener.link, "Biel")
    for do in ("menu", "ask_resign", "resign", "rematch"):
        await guest.tap(do)
    guest = await guest.follow()
    assert "Waiting for Ana" in guest.text
    await (await opener.browser.open(guest.link)).tap("decline_offer")
    await guest.sees("Ana has declined the rematch.")
    assert "This table is closed" in guest.text
