"""Paying at a table, with no circle and then with one."""

import asyncio
import re
from random import Random

import pytest

from tests.safety.rigged import begin, fresh
from tests.ui.test_people import bring

pytestmark = pytest.mark.anyio


@pytest.fixture
async def two(browser):
    """Whoever owes after one match, and whoever is owed."""
    while True:
        tabs = await begin("bolas", browser(), browser(), name=fresh("Ana"))
        async with asyncio.TaskGroup() as players:
            for tab in tabs:
                players.create_task(tab.play_out(Random(1)))
        if tabs[0].offers("ask_payment"):  # or it was a draw
            return sorted(tabs, key=lambda tab: "You pay" not in tab.text)


def due_on(tab):
    return re.search(r'name="amount" value="([\d.]+)"', tab.html)[1]


async def test_both_mark_it_at_once_and_it_is_one_payment_that_the_circle_has_too(two, browser):
    payer, payee = two
    watcher = await browser().open(payer.link)
    assert ("Who pays whom" in watcher.text, watcher.offers("ask_payment")) == (True, False)
    for tab in two:
        await tab.tap("ask_payment", tab.value_of("ask_payment"))
    whole = {"amount": due_on(payer)}
    await asyncio.gather(*(tab.tap("mark_payment", form=whole) for tab in two))
    assert sorted("has already marked this" in tab.text for tab in two) == [False, True]
    await watcher.sees("Nobody owes anything.")

    await payee.tap("close")
    await payee.tap("make_circle")
    await payee.tap("found", form={"circle": "Thursdays"})
    page = await payee.follow()
    assert "You are all square." in page.text
    await page.tap("ask_undo", page.value_of("ask_undo"))
    await page.tap("confirm_marking")
    await payer.sees("You pay")
    await watcher.sees("Who pays whom is in the ledger of Thursdays.")
    assert 'class="payments"' not in watcher.html


async def test_a_shared_device_says_who_marks(two):
    payer, payee = two
    await bring(payee.browser, payer.browser)
    tab = await payer.browser.open(payer.link)
    await tab.tap("ask_payment", tab.value_of("ask_payment"))
    assert ("Who is holding this device?" in tab.text, tab.offers("mark_payment")) == (True, False)
    await tab.tap("mark_as", tab.value_of("mark_as"))
    await tab.tap("mark_payment", form={"amount": due_on(tab)})
    await payee.sees("marked by")
