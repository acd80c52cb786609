"""Where a circle meets the rest: the lobby, its tables, keys, a shared tablet and the new year."""

import re

import pytest

from tests.circles import ONE_OF_EACH, balances_on, found, join, link_of, open_table
from tests.client import Browser
from tests.server import Server

pytestmark = pytest.mark.anyio

FOR_TWO = {"players": "2", "category": "B", "closure": "others"}
NEXT_YEAR = "import time; now = time.time; time.time = lambda: now() + 366 * 24 * 60 * 60"


@pytest.fixture
async def pages(browser):
    ana = await found(browser(), "Thursdays", "Ana")
    return ana, await join(browser(), link_of(ana), "Biel")


def here_on(page):
    return re.findall(r"Ana|Biel", re.search(r'class="here-now".*?</ul>', page.html)[0])


async def resign(table):
    for tap in ("menu", "ask_resign", "resign"):
        await table.tap(tap)


async def test_a_new_circle_leads_with_its_link_until_someone_joins(browser):
    ana = await found(browser(), "Thursdays", "Ana")
    link = link_of(ana)
    assert (link in ana.regions["welcome"], link in ana.regions["members"]) == (True, False)
    await join(browser(), link, "Biel")
    await ana.until(lambda: link in ana.regions["members"])
    assert link not in ana.regions["welcome"]


async def test_a_members_lobby_shows_a_free_seat_until_it_is_taken(pages, browser):
    ana, biel = pages
    lobby = await biel.browser.open()
    path = await open_table(ana, "apalabrados", name="Ana")
    await lobby.sees("1 free seat")
    await browser().sit(path, "Guest")
    await lobby.until(lambda: "free seat" not in lobby.text)


async def test_whoever_goes_from_its_page_to_its_table_is_still_here(pages):
    ana, biel = pages
    path = await open_table(ana, "apalabrados", name="Ana")
    await ana.close()
    await biel.until(lambda: here_on(biel) == ["Biel"])
    table = await ana.browser.open(path)
    await biel.until(lambda: here_on(biel) == ["Ana", "Biel"])
    await table.close()
    await biel.until(lambda: here_on(biel) == ["Biel"])


async def test_an_open_page_shows_a_members_new_name(pages):
    ana, biel = pages
    own = await biel.browser.open("/me")
    await own.tap("ask_rename")
    await own.tap("rename", form={"name": "Gabriel"})
    await ana.sees("Gabriel")


async def test_a_first_key_under_another_name_keeps_my_row_once_i_say_that_it_is_me(pages):
    ana, biel = pages
    await open_table(biel, "bolas", name="Biel Puig", key="a key", **ONE_OF_EACH, **FOR_TWO)
    await biel.sees("Biel has played on this device. Is that you too?")
    await biel.tap("same_person")
    await ana.sees("Biel Puig")
    assert len(balances_on(ana)) == 2


async def test_a_shared_tablet_asks_who_holds_it_before_it_marks_money(pages):
    _, tablet = pages
    await tablet.tap("another_member")
    await tablet.tap("join", form={"name": "Carme"})
    assert ("Who is holding this device?" in tablet.text, tablet.offers("account")) == (True, False)
    await tablet.tap("hold", 2)
    await tablet.tap("account", 0)
    await tablet.tap("ask_payment", "2 0 0")
    await tablet.tap("mark_payment", form={"amount": "2,50"})
    await tablet.tap("confirm_marking")
    assert "Biel €0.00 · Carme +€2.50" in " ".join((await tablet.browser.open()).text.split())

    await tablet.tap("ask_leave", 2)
    await tablet.tap("leave")
    await tablet.sees("Carme has a balance here, and is not a member.")
    await tablet.tap("join", tablet.value_of("join"))
    assert not re.search("ot a member", tablet.text)


async def test_a_rematch_seats_a_latecomer_and_its_evening_says_who_resigned(pages, browser):
    ana, biel = pages
    path = await open_table(ana, "apalabrados", name="Ana")
    table = await biel.browser.sit(path, "Biel")
    late = await browser().open(path)
    await late.tap("next_one")
    await late.tap("ask_for_next", form={"name": "Carme"})
    await resign(table)
    assert "0. Biel resigned." in table.html
    await table.tap("rematch")
    room = await table.follow()
    assert re.search(r"Carme\s+Has yet to accept", room.text)
    await room.tap("menu")
    await room.tap("show_evening")
    await ana.tap("everything")
    assert ["Biel resigned." in page.text for page in (room, ana)] == [True, True]


async def test_the_new_year_opens_on_last_years_standings_which_the_founder_can_close(tmp_path):
    before = Server(tmp_path)
    async with Browser(before.url) as first, Browser(before.url) as second:
        with before:
            ana = await found(first, "Thursdays", "Ana")
            await resign(await second.sit(await open_table(ana, "apalabrados", name="Ana"), "Biel"))
            await ana.sees("1 win")
        with Server(tmp_path, prelude=NEXT_YEAR) as after:
            first.url = after.url
            page = await first.open(ana.link.removeprefix(before.url))
            assert ("1 win" in page.text, "Champion: Ana" in page.text) == (True, True)
            await page.tap("season", 1)
            assert "Nothing yet." in page.text
            for do in ("ask_close_season", "close_season"):
                await page.tap(do)
            assert ("Season 2" in page.text, page.offers("ask_close_season")) == (True, False)
