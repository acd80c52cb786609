"""Codes, the big screen, chips, and changing the game."""

import asyncio
import re
from random import Random

import pytest

from core import limits
from tests.safety.rigged import begin, fresh, id_of

pytestmark = pytest.mark.anyio

FUN = "bolas-for-fun"


def code_on(tab):
    return re.search(r'data-code="(\w+)"', tab.html)[1]


async def enter(browser, typed):
    lobby = await browser.open()
    await lobby.tap("join_by_code", form={"letters": typed})
    return lobby


async def played_for_fun(*browsers):
    opener = await browsers[0].open_table(FUN, name="Ana", players=str(len(browsers)), hands="1")
    tabs = [opener, *[await each.sit(opener.link, fresh("B")) for each in browsers[1:]]]
    await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
    return tabs


async def test_a_code_in_any_case_leads_to_the_invitation_only_while_a_seat_is_free(browser):
    opener = await browser().open_table("apalabrados", name="Ana")
    code, guest = code_on(opener), browser(source="127.0.3.1")
    invitation = await (await enter(guest, f" {code[:2].lower()}-{code[2:]} ")).follow()
    assert (invitation.link, code in invitation.html) == (opener.link, False)
    await guest.sit(opener.link, "Biel")
    assert "No table or screen" in (await enter(browser(source="127.0.3.1"), code)).toast


async def test_guessing_codes_is_throttled_and_others_still_get_in(browser):
    code, guesser = code_on(await browser().open_table("apalabrados")), browser(source="127.0.3.2")
    for _ in range(limits.WRONG_TRIES.burst):
        await guesser.get("/join/AAAA")
    assert "Too many wrong tries" in (await enter(guesser, code)).toast
    assert not (await enter(browser(source="127.0.3.3"), code)).toast


async def test_a_players_own_laptop_shows_only_what_a_stranger_sees(browser):
    mover, _ = await begin("apalabrados", browser(), browser())
    screen = await mover.browser.open(f"/tv/{id_of(mover)}")
    await screen.tap("put", "0 112")
    assert (screen.regions["rack"], mover.regions["trial"], bool(screen.toast)) == ("", "", True)


async def test_any_table_goes_to_the_screen_whose_code_is_typed_at_it(browser):
    screen, (mover, _) = await browser().open("/tv"), await begin("bolas", browser(), browser())
    for do in ("menu", "ask_big_screen"):
        await mover.tap(do)
    code = code_on(screen)
    await mover.tap("show_on_screen", form={"letters": code})
    screen = await screen.follow()
    assert ("seat-1" in screen.html, code_on(screen)) == (True, code)


async def test_a_second_phone_at_an_idle_screen_is_led_to_the_table_of_the_first(browser):
    screen = await browser().open("/tv")
    first, second = [await browser().open(f"/join/{code_on(screen)}") for _ in range(2)]
    await first.tap("new", "apalabrados")
    await first.tap("open", form={"name": "Ana"})
    assert (await second.follow()).link == (await first.follow()).link


async def test_for_fun_there_is_no_key_no_euro_and_no_debt_and_it_is_remembered(server, browser):
    ana, biel = browser(), browser()
    tab, _ = await played_for_fun(ana, biel)
    pages = [await ana.open(path) for path in ("/", "/me", tab.link.replace("/t/", "/replay/"))]
    for do in ("rules", "menu"):
        await tab.tap(do)
    assert (
        "€"
        not in "".join(ana.received + biel.received).replace("\\u20ac", "€").split("laurels", 1)[1]
    )
    assert not tab.offers("ask_payment")
    assert re.search(r"Bolas for fun\s+Matches\s+1", pages[1].text)
    await pages[0].tap("new", "bolas")
    assert f'value="{FUN}" checked' in pages[0].html
    assert 'name="key"' not in pages[0].html


async def test_for_fun_counts_in_a_circles_standings_and_never_in_its_ledger(browser):
    tab, _ = await played_for_fun(browser(), browser())
    await tab.tap("make_circle")
    await tab.tap("found", form={"circle": "Sundays"})
    circle = await tab.follow()
    assert ("1 match" in circle.text, "Nobody owes anything." in circle.text) == (True, True)


@pytest.mark.parametrize(("game", "starts"), [(FUN, True), ("bolas", False)])
async def test_only_for_cents_does_starting_with_those_here_ask_them_again(
    server, browser, game, starts
):
    opener = await browser().open_table(game, name=fresh("Ana"), players="6")
    await browser().sit(opener.link, fresh("Biel"))
    await opener.until(lambda: opener.offers("start_with_these"))
    await opener.tap("start_with_these", 2)
    assert (server.match(opener.link).status == "playing") == starts


async def test_another_game_keeps_the_evening_its_people_and_its_chat(server, browser):
    ana, biel = await played_for_fun(browser(), browser())
    await ana.tap("say", form={"text": "Words now?"})
    await ana.tap("ask_next_game")
    await ana.tap("rematch", "apalabrados")
    await biel.sees("Next: Apalabrados")
    await biel.tap("rematch", biel.value_of("rematch"))
    words = await biel.follow()
    match = server.match(words.link)
    assert (match.game.name, match.status, match.number) == ("apalabrados", "playing", 2)
    assert [message.text for message in match.chat] == ["Words now?"]


async def test_nobody_without_a_key_is_carried_over_to_a_table_for_cents(server, browser):
    ana, biel = await played_for_fun(browser(), browser())
    await ana.tap("rematch", "bolas")
    assert "needs a key" in ana.toast
    me = await ana.browser.open("/me")
    await me.tap("ask_rename")
    await me.tap("rename", form={"name": fresh("Ana")})
    await me.tap("ask_change_key")
    await me.tap("change_key", form={"new_key": "her key"})
    await ana.tap("rematch", "bolas")
    match = server.match((await ana.follow()).link)
    assert (len(match.chairs), match.free_seats) == (1, 1)
    await biel.sees("Next: Bolas")


async def test_a_guest_who_sits_is_first_told_who_starts_and_has_a_face_of_their_own(browser):
    opener = await browser().open_table(FUN, name="Ana", players="6")
    for name in ("Abuela Concha", "Íñigo", "Tío Paco"):
        guest = await browser().sit(opener.link, name)
    assert guest.text.index("Ana starts when everyone is here.") < guest.text.index("Invite the")
    faces = re.findall(r'data-animal="(.)" style="--hue:(\d+)', guest.regions["room"])
    assert [len(set(each)) for each in zip(*faces, strict=True)] == [4, 4]
