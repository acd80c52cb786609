"""Founding and joining circles with the light client, and a Bolas whose sums are easy."""

import re

# The last to sit down is mano and holds 1, 2 and 3; the next holds 4, 5 and 6; and so on.
IN_ORDER = """
import random, core.live.services
class InOrder(random.Random):
    def shuffle(self, items): pass
    def sample(self, items, count): return sorted(items, reverse=True)
ready = core.live.services.Services.__post_init__
def in_order(services):
    ready(services)
    object.__setattr__(services, "rng", InOrder())
core.live.services.Services.__post_init__ = in_order
"""
ONE_OF_EACH = {"model": "other", "highest": "15", "copies": "1", "hands": "1"}


async def found(browser, circle, name):
    """Returns its page."""
    lobby = await browser.open()
    await lobby.tap("new_circle")
    await lobby.tap("found", form={"circle": circle, "name": name})
    assert not lobby.toast, lobby.toast
    return await lobby.follow()


def link_of(page):
    return re.search(r'class="link" value="([^"]+)"', page.html)[1]


async def join(browser, link, name):
    page = await browser.open(link)
    person = re.search(r'data-do="join"(?: data-value="([^"]*)")?', page.html)[1]
    await page.tap("join", person or "", form={"name": name})
    assert not page.toast, page.toast
    return page


async def pay(page, payer, payee, typed):
    """`payer` and `payee` count from the founder, in order of joining."""
    await page.tap("account", payee or payer)
    await page.tap("ask_payment", f"{payer} {payee} 0")
    await page.tap("mark_payment", form={"amount": typed})
    if page.offers("confirm_marking"):
        await page.tap("confirm_marking")


def balances_on(page):
    """In cents, by the number of the account."""
    rows = re.findall(r'id="account-(\d+)".*?dir="ltr">([^<]*)<', page.regions["ledger"])
    return {int(n): int(re.sub(r"[^-\d]", "", text.replace("−", "-"))) for n, text in rows}


async def open_table(page, game, **form):
    """Returns its path. The circle's page stays open."""
    page.sent_to = None
    await page.tap("play_again", game)
    await page.tap("open", form=form)
    assert not page.toast, page.toast
    await page.until(lambda: page.sent_to)
    return page.sent_to
