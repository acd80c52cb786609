""" "I have played here before", at the real server."""

import re

import pytest

from tests import circles
from tests.safety.rigged import begin, fresh
from tests.ui.test_people import bring, link_for

pytestmark = pytest.mark.anyio

INSTAGRAM = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Mobile/15E148 Instagram 330.0"


def digits_on(tab):
    return re.search(r"\b\d{4}\b", tab.text)[0]


async def test_at_a_table_my_other_device_is_asked_and_my_opponent_is_not(server, browser):
    mine, theirs = await begin("apalabrados", browser(), browser())
    new = await browser().open(mine.link)
    await new.tap("played_before")
    await new.tap("i_am", 0)
    assert "key" not in new.text
    await mine.sees(f"Its number is {digits_on(new)}.")
    request = mine.value_of("ask_say_yes")
    for do in ("ask_say_yes", "say_yes"):
        await theirs.tap(do, request)
    assert (new.rack, "asks to be" in theirs.text) == ("", False)
    for do in ("ask_say_yes", "say_yes"):
        await mine.tap(do, request)
    await new.sees("Have you lost one of your other devices?")
    assert new.rack == mine.rack

    await new.tap("ask_remove_device", new.value_of("ask_remove_device"))
    await new.tap("remove_device", new.value_of("remove_device"))
    await mine.sees("You are watching.")
    await new.tap("settle_in")
    assert new.regions["sheet"] == ""


async def test_a_no_is_told_to_whoever_asked(browser):
    name, old = fresh("Ana"), browser()
    await old.open_table("apalabrados", name=name)
    lobby, new = await old.open(), await browser().open()
    await new.come_back(name)
    await new.tap("close")
    assert "Waiting for a yes" in new.text
    await lobby.until(lambda: lobby.offers("say_no"))
    await lobby.tap("say_no", lobby.value_of("say_no"))
    await new.sees("The answer was no.")


async def test_of_two_with_my_name_i_choose_and_only_that_one_is_asked(browser):
    name, phones = fresh("Ana"), [browser(), browser()]
    for phone in phones:
        await phone.open_table("apalabrados", name=name)
    new = await browser().open()
    await new.come_back(name.upper())
    await new.tap("i_am", 1)
    assert [(await phone.open()).offers("ask_say_yes") for phone in phones] == [False, True]


async def test_a_code_that_worked_says_so_at_both_ends(browser):
    old, new = browser(), browser()
    await old.open_table("apalabrados", name="Ana")
    link = await link_for(old)
    await (await new.open(link)).tap("be_me")
    await old.tabs[-1].sees("is in, with all your matches")
    assert "You are in, Ana" in (await new.open(link)).text
    assert (await browser().get(link))[0].status == 410


async def test_my_link_is_offered_once_after_my_first_match_and_a_preview_spends_nothing(browser):
    mine, theirs = await begin("apalabrados", browser(), browser())
    assert not (await mine.browser.open()).offers("new_own_link")
    for do in ("menu", "ask_resign", "resign"):
        await mine.tap(do)
    await mine.tap("new_own_link", mine.value_of("new_own_link"))
    await theirs.until(lambda: theirs.offers("decline_own_link"))
    await theirs.tap("decline_own_link", theirs.value_of("decline_own_link"))
    assert not any([(await tab.browser.open()).offers("new_own_link") for tab in (mine, theirs)])

    preview, new = browser(), browser()
    await preview.open(mine.shown_link)
    await (await new.open(mine.shown_link)).tap("be_me")
    assert ["/t/" in (await each.open()).html for each in (preview, new)] == [False, True]
    lobby = new.tabs[-1]
    await lobby.tap("ask_remove_device", lobby.value_of("ask_remove_device"))
    await lobby.tap("remove_device", lobby.value_of("remove_device"))
    assert "Your private link may be on that device" in lobby.text


@pytest.mark.parametrize(("answer", "people"), [("same_person", 1), ("two_people", 2)])
async def test_whoever_had_played_on_the_new_device_is_joined_in_only_if_i_say_so(
    browser, answer, people
):
    old, new = browser(), browser()
    await old.open_table("apalabrados", name="Ana")
    await new.open_table("apalabrados", name="Anita")
    await bring(old, new)
    lobby = await new.open()
    assert "Anita has played on this device. Is that you too?" in lobby.text
    await lobby.tap(answer)
    await lobby.tap("settle_in")
    assert (await old.open()).html.count('href="/t/') == 3 - people
    assert (await new.open()).regions["sheet"] == ""


async def test_it_says_so_if_the_two_have_played_each_other(browser):
    mine, theirs = await begin("apalabrados", browser(), browser())
    await bring(mine.browser, theirs.browser)
    lobby = await theirs.browser.open()
    assert ("so you are two people" in lobby.text, lobby.offers("same_person")) == (True, False)


async def test_a_new_name_on_a_device_is_a_new_person(server, browser):
    tablet = browser()
    first = await tablet.open_table("apalabrados", name="Ana")
    lobby = await tablet.open()
    await lobby.tap("new", "apalabrados")
    assert "Someone else" in lobby.text
    second = await tablet.open_table("apalabrados", who="other", name="Biel")
    owners = {server.match(tab.link).chairs[0].owner for tab in (first, second)}
    assert (len(owners), "Ana" in (await tablet.open("/me")).text) == (2, True)


@pytest.mark.parametrize("where", ["its link", "its table", "its page"])
async def test_a_circle_keeps_one_row_for_a_founder_on_a_new_phone(browser, where):
    name, old, new = fresh("Fermín"), browser(), browser()
    page = await circles.found(old, "Thursdays", name)
    link = circles.link_of(page)
    if where == "its page":
        tab = await new.open(page.link)
        await tab.come_back(name)
    else:
        if where == "its link":
            tab = await circles.join(new, link, name.lower())
        else:
            tab = await new.sit(await circles.open_table(page, "apalabrados"), name.lower())
        assert f"Are you {name}?" in tab.text
        await tab.tap("i_am", 0)
    await page.until(lambda: page.offers("ask_say_yes"))
    for do in ("ask_say_yes", "say_yes"):
        await page.tap(do, page.value_of(do))
    mine = await new.open(link)
    assert (len(circles.balances_on(mine)), mine.offers("ask_rename")) == (1, True)


async def test_inside_a_chat_app_it_says_how_to_go_on_in_the_usual_browser(browser):
    table = await browser().open_table("bolas", name=fresh("Ana"))
    app, usual = browser(headers={"User-Agent": INSTAGRAM}), browser()
    assert "You are inside another app" in (await app.open(table.link)).text
    assert "another app" not in (await usual.open(table.link)).text
    tab = await app.sit(table.link, fresh("Biel"))
    await tab.tap("another_device")
    assert "paste it in your usual browser" in tab.text
    await (await usual.open(tab.shown_link)).tap("be_me")
    assert (await usual.open(table.link)).offers("stand")


async def test_a_request_that_comes_without_my_cookie_does_not_replace_it(server, browser):
    mine = browser()
    table = await mine.open_table("apalabrados", name="Ana")
    response, _ = await browser().get(table.link)
    mine.session.cookie_jar.update_cookies(response.cookies, response.url)
    assert table.link.removeprefix(server.url) in (await mine.open()).html
