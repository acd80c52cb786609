"""A circle's page on the real server: amounts as they are typed, its CSV, and whom it lets in."""

import csv
import html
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
    for typed in ("", "0", "2,5055", "1e3", "10000", "2,50 $"):
        await founder.tap("mark_payment", form={"amount": typed})
        assert (AMOUNT in founder.toast, founder.offers("mark_payment")) == (True, True), typed
    await founder.tap("mark_payment", form={"amount": "1.250"})
    assert founder.toast == "Do you mean €1.25 or €1,250.00? Write it that way."
    assert balances_on(founder)[0] == 1000


async def notebook(page, owes, owed):
    await page.tap("notebook")
    form = {"amount-0": owes, "side-0": "owes", "amount-1": owed, "side-1": "owed"}
    await page.tap("enter_notebook", form=form)


def words_in(page, region):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.regions[region])).split())


async def test_a_notebook_shows_what_it_changes_and_points_out_a_repeat_or_a_slip(pages):
    founder, _ = pages
    await notebook(founder, "3", "2,50")
    assert "They are out by €0.50" in founder.toast
    await notebook(founder, "3", "3.00")
    assert ("€0.00 −€3.00" in words_in(founder, "sheet"), "warning" in founder.html) == (
        True,
        False,
    )
    assert balances_on(founder) == {0: 0, 1: 0}
    await founder.tap("confirm_marking")
    assert "You owe €3.00." in words_in(founder, "own-money")
    await notebook(founder, "150", "150")
    for warning in ("A notebook has already been entered.", "€150.00 is a lot."):
        assert warning in founder.text


async def test_a_part_payment_that_both_mark_is_shown_to_the_second_and_can_be_undone(pages):
    founder, other = pages
    await notebook(founder, "3", "3")
    await founder.tap("confirm_marking")
    await other.until(lambda: other.offers("ask_payment"))
    for page in pages:
        await page.tap("ask_payment", page.value_of("ask_payment"))
        await page.tap("mark_payment", form={"amount": "1"})
        assert "warning" not in page.html
    for page in (founder, founder, other):
        await page.tap("confirm_marking")
    assert ("has already marked this" in other.text, balances_on(other)[1]) == (True, 200)
    await other.tap("close")
    await other.tap("ask_payment", other.value_of("ask_payment"))
    await other.tap("mark_payment", form={"amount": "1"})
    assert "has already marked this" in other.text
    await other.tap("ask_undo", other.value_of("ask_undo"))
    await other.tap("confirm_marking")
    await founder.tap("everything")
    assert re.search(r'class="undone">.*€1.00.*undone by', founder.regions["sheet"])
    assert balances_on(founder) == {0: -300, 1: 300}


async def test_an_amount_far_beyond_the_debt_is_pointed_out_and_the_listed_one_is_not(pages):
    founder, _ = pages
    await notebook(founder, "1,50", "1,50")
    await founder.tap("confirm_marking")
    for typed, is_asked in (("150", True), ("1,50 euros", False)):
        await founder.tap("close")
        await founder.tap("ask_payment", founder.value_of("ask_payment"))
        await founder.tap("mark_payment", form={"amount": typed})
        assert ("far more than the €1.50 that is owed" in founder.text) == is_asked
    assert "You are all square." in founder.text


async def test_a_treasurer_adds_a_name_and_marks_for_others_who_see_it(pages, browser):
    founder, other = pages
    await founder.tap("ask_add")
    await founder.tap("add", form={"name": "Abuela"})
    await founder.tap("any_payment")
    await founder.tap("choose_parties", form={"payer": "2", "payee": "1"})
    await founder.tap("mark_payment", form={"amount": "2"})
    await founder.tap("confirm_marking")
    await other.sees(f"marked by {FORMULA}")
    abuela = await browser().open(link_of(founder))
    assert "€" not in abuela.text
    await abuela.tap("join_as_row", abuela.value_of("join_as_row"))
    assert ("You are owed €2.00." in abuela.text, abuela.offers("ask_undo")) == (True, True)


async def test_someone_with_another_name_is_asked_whether_a_waiting_row_is_theirs(pages, browser):
    founder, _ = pages
    await founder.tap("ask_add")
    await founder.tap("add", form={"name": "Abuela"})
    for name, row, rows in (("Pau", "", 4), ("Montse", "2", 4)):
        page = await join(browser(), link_of(founder), name)
        await page.tap("take_row", row)
        assert len(balances_on(page)) == rows


async def test_a_removed_member_is_told_sees_only_their_own_money_and_cannot_sit(pages, browser):
    founder, removed = pages
    await join(browser(), link_of(founder), "Third")
    await pay(founder, 0, 1, "2,50")
    await founder.tap("member", 1)
    await founder.tap("remove")
    await removed.sees("The founder has removed you")
    assert "You owe €2.50." in removed.text
    assert "You have been removed" in (await removed.browser.open()).text
    await removed.tap("ask_payment", "1 2 5")
    assert (bool(removed.toast), "Third" in removed.text) == (True, False)
    table = await removed.browser.sit(
        await open_table(founder, "apalabrados", name=FORMULA), MARKUP
    )
    assert "You were removed" in table.toast
    await removed.tap("ask_payment", removed.value_of("ask_payment"))
    await removed.tap("mark_payment", form={"amount": "2,50"})
    await founder.tap("everything")
    assert founder.regions["sheet"].count("€2.50") == 2


async def test_the_last_member_is_warned_before_leaving(browser):
    page = await found(browser(), "Alone", "Ana")
    await page.tap("ask_leave", 0)
    assert "You are its last member." in page.text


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
        "ask_payment",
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
