"""A circle's page on the real server: amounts as they are typed, its CSV, and whom it lets in."""

import csv
import io
import re

import pytest

from tests.circles import balances_on, found, join, link_of, open_table, pay
from tests.server import sobremesa

pytestmark = pytest.mark.anyio

FORMULA, MARKUP = "=1+1", '<b>"Íñigo"</b>;x'
AMOUNT = "Write an amount such as"


@pytest.fixture
async def pages(browser):
    """The founder's, and one other member's."""
    founder = await found(browser(), "<i>Thursdays</i>", FORMULA)
    return founder, await join(browser(), link_of(founder), MARKUP)


async def test_an_amount_is_typed_either_way_and_anything_else_keeps_the_form(pages):
    founder, other = pages
    for typed in ("2,50", "2.50", "2,50 €", " 2,5"):
        await pay(founder, 0, 1, typed)
    await other.until(lambda: balances_on(other) == {0: 1000, 1: -1000})
    await pay(founder, 0, 1, "two")
    for typed in ("", "0", "-2,50", "2,505", "1.000,00", "1e3", "10000", "\uff12", "2,50 $"):
        await founder.tap("pay", form={"amount": typed})
        assert (AMOUNT in founder.toast, founder.offers("pay")) == (True, True), typed
    assert balances_on(founder)[0] == 1000


async def test_a_payment_tapped_twice_and_on_two_devices_counts_once_and_can_be_undone(pages):
    founder, other = pages
    await founder.tap("notebook")
    form = {"amount-0": "3", "side-0": "owes", "amount-1": "2,50", "side-1": "owed"}
    await founder.tap("enter_notebook", form=form)
    assert "They are out by €0.50" in founder.toast
    await founder.tap("enter_notebook", form=form | {"amount-1": "3.00"})
    await other.until(lambda: other.offers("mark"))
    for page in pages:
        await page.tap("mark", page.value_of("mark"))
    for page in (founder, founder, other):
        await page.tap("pay", form={"amount": "1"})
    assert ("just changed that" in other.toast, balances_on(other)) == (True, {0: -200, 1: 200})
    await other.tap("ask_undo", other.value_of("ask_undo"))
    await other.tap("undo")
    await founder.sees("Undone:")
    assert balances_on(founder) == {0: -300, 1: 300}


@pytest.mark.parametrize(
    ("language", "delimiter", "heading", "amount"),
    [("es", ";", "Importe (€)", "12,05"), ("en", ",", "Amount (€)", "12.05")],
)
async def test_the_csv_suits_its_spreadsheet_and_a_name_stays_text(
    pages, language, delimiter, heading, amount
):
    founder, _ = pages
    await pay(founder, 0, 1, "12,05")
    response, text = await founder.browser.get(
        re.search(f"/ledger/\\w+/{language}", founder.html)[0]
    )
    assert (text[0], response.content_type) == ("\N{BYTE ORDER MARK}", "text/csv")
    rows = list(csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter))
    cells = [(list(row.values())[3], row[heading]) for row in rows]
    assert cells == [(f"'{FORMULA}", amount), (f"'{MARKUP}", f"-{amount}")]
    assert not re.search('<b>"|<i>Thursdays', "".join(founder.browser.received[:-1]))


async def test_nobody_but_a_member_is_sent_anything_from_inside(server, pages, browser):
    founder, removed = pages
    inside, link, stranger, invited = founder.link, link_of(founder), browser(), browser()
    waiting = await invited.open(link)
    await removed.tap("everything")
    await founder.tap("member", 1)
    await founder.tap("remove")
    await removed.until(lambda: not removed.offers("account"))
    await waiting.sees("There is no circle at this link")
    removed.browser.received.clear()

    await join(browser(), link_of(founder), "Newest")
    await pay(founder, 0, 2, "43,21")
    path = await open_table(founder, "apalabrados", name=FORMULA)
    for tap in (
        "sync",
        "join",
        "everything",
        "further_back",
        "account",
        "qr",
        "mark",
        "play_again",
    ):
        for page in (removed, waiting):
            await page.tap(tap, "0", form={"name": "Back again"})
    csv_path = inside.replace("/c/", "/ledger/") + "/en"
    for outsider in (stranger, invited, removed.browser):
        await outsider.open()
        statuses = [(await outsider.get(path))[0].status for path in (inside, link, csv_path)]
        assert statuses == [200, 200, 403]
        secrets = ["Newest", "43.21", FORMULA, link_of(founder)[-32:], path[3:]]
        assert [each for each in secrets if each in "".join(outsider.received)] == []
    assert all(each in "".join(founder.browser.received) for each in secrets)
    assert link[-32:] not in server.output


async def test_a_guest_at_its_table_is_told_that_it_counts_and_nothing_else(pages, browser):
    founder, _ = pages
    path = await open_table(founder, "apalabrados", name=FORMULA)
    guest = browser()
    table = await guest.open(path)
    assert "This match counts in the circle <i>Thursdays</i>." in table.text
    await table.tap("sit", table.value_of("sit"), form={"name": "Guest"})
    for tap in ("menu", "ask_resign", "resign"):
        await table.tap(tap)
    await founder.sees("Guest")
    assert not re.search("Íñigo|/c/\\w{20}", "".join(guest.received))


async def test_no_value_that_a_page_would_not_send_changes_a_circle_or_breaks_its_page(
    server, pages
):
    founder, _ = pages
    await pay(founder, 0, 1, "1")
    log = server.data / "circles" / f"{founder.link[-20:]}.jsonl"
    before = log.read_bytes()
    offered = set(re.findall(r'data-do="(\w+)"', founder.html))
    assert len(offered) > 10
    for do in offered:
        for value in ("", "x", "-1", "9", "0 0 0", "9 9 9", "1" * 30):
            await founder.tap(do, value)
            assert "went wrong" not in founder.toast, (do, value)
            await founder.tap("close")
    assert log.read_bytes() == before


async def test_the_host_lists_circles_without_their_links(server, browser):
    founder = await found(browser(), "For the list", "Ana")
    await join(browser(), link_of(founder), "Biel")
    await pay(founder, 0, 1, "2,50")
    listed = sobremesa("circles", "--data", server.data).stdout
    assert re.search(r"For the list +Ana +2 +0 +2.50", listed)
    assert link_of(founder)[-32:] not in listed
