"""Whose an account is, what may be undone in it, and which pages hear that it has changed."""

from dataclasses import replace

import pytest

from core.basics.person import Person
from core.circles import ledger, members
from core.circles.log import fold
from core.games import GAMES
from core.matches.match import Terms
from core.refusal import Refusal, Why
from tests.core.circles.evenings import balances, lay, number_of, pay, play, view
from tests.core.tables import guest, sit, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


class Page(list):
    def refresh(self):
        self.append("drawn")


async def test_undoing_is_offered_to_a_party_and_the_founder_once_and_an_undoing_cannot_be_undone(
    club, circle
):
    def offered():
        names = ("ana", "biel", "carme")
        return [name for name in names if ledger.may_undo(view(club, circle, name), payment)]

    circles, payment = club.lobby.circles, await pay(club, circle, "biel", "carme", 5)
    assert offered() == ["ana", "biel", "carme"]
    await circles.do(circle, "carme", ledger.undo, payment)
    assert offered() == []
    with refused(Why.LEDGER_MOVED_ON):
        await circles.do(circle, "carme", ledger.undo, circles.get(circle).marked[-1].entry)


async def test_an_account_has_todays_name_and_a_deleted_persons_keeps_only_its_debt(club, circle):
    people = club.services.people
    await pay(club, circle, "biel", "carme", 5)
    await people.save(Person("biel", "Gabriel", "a hash", ("biel",)))
    await people.save(Person("carme", "", None, nickname=True))  # the host's deletion
    accounts = [(each.name, each.balance, each.is_member) for each in view(club, circle).accounts]
    assert accounts == [("ana", 0, True), ("Gabriel", 5, True), ("", -5, False)]
    with refused(Why.MALFORMED):
        view(club, circle).account(3)


async def test_two_rows_that_became_one_person_are_paid_ranked_and_leave_as_one(club, circle):
    people, circles = club.services.people, club.lobby.circles
    for pair in (("biel", "dani"), ("ana", "dani"), ("ana", "biel")):
        await play(club, circle, *pair)
    await people.save(people.get("biel").taking_in(people.get("dani")))
    seen, before = view(club, circle), balances(club, circle)
    biel, dani = (number_of(club, circle, name) for name in ("biel", "dani"))
    assert list(seen.tally(seen.account(dani), "bolas", seen.circle.all_time)["against"]) == ["ana"]
    assert list(seen.tally(seen.me, "bolas", seen.circle.all_time)["against"]) == ["biel"]
    with refused(Why.MALFORMED):
        await pay(club, circle, "biel", "dani", 5)
    notebook = {0: -7, biel: 3, dani: 4}
    await circles.do(circle, "ana", ledger.enter_notebook, notebook, seen.circle.lines)
    due = before.get("biel", 0) + before.get("dani", 0) + 7
    assert view(club, circle).account(biel).balance == due
    await circles.do(circle, "dani", members.leave, dani)
    assert [member.name for member in view(club, circle).members] == ["ana", "carme"]


async def test_its_page_and_its_members_lobbies_hear_of_a_change(club, circle):
    page, lobbies = Page(), {name: Page() for name in ("ana", "carme", "dani")}
    club.lobby.viewers.watch(circle, page)
    for name, lobby in lobbies.items():
        club.services.inbox.watch(name, lobby.refresh)
    await club.lobby.circles.do(circle, "ana", members.remove, 2)
    assert (len(page), [len(lobby) for lobby in lobbies.values()]) == (1, [1, 1, 0])


async def test_its_page_hears_that_a_table_has_filled(club, circle):
    ana, terms, page = visitor("ana"), Terms(2, {}), Page()
    table = await club.lobby.open(ana, GAMES["bolas"], terms, guest("ana"), circle=circle)
    await club.wait(0)
    club.lobby.viewers.watch(circle, page)
    await sit(table, "biel")
    await club.wait(0)
    assert page


async def test_a_newcomer_is_saved_before_joining_or_founding_and_only_if_let_in(club, circle):
    circles, dani, saved = club.lobby.circles, club.services.people.get("dani"), []

    async def save():
        saved.append(circles.of("dani"))

    async def fail():
        raise Refusal(Why.NOT_SAVED)

    with refused(Why.NO_SUCH_CIRCLE):
        await circles.join(circle, dani, "a guess", further_write=save)
    with refused(Why.NOT_SAVED):
        await circles.found(visitor("dani"), "Mine", dani, further_write=fail)
    await circles.join(circle, dani, circles.get(circle).secret, further_write=save)
    assert (saved, len(circles.of("dani"))) == ([[]], 1)


async def test_a_log_that_has_lost_its_beginning_is_damaged(club, circle):
    for lines in ([], club.circles.lines[circle][1:]):
        with refused(Why.DAMAGED):
            fold(lines)


async def test_the_ledger_lists_members_and_only_those_others_who_have_a_balance(club, circle):
    await pay(club, circle, "ana", "biel", 5)
    for number in (1, 2):
        await club.lobby.circles.do(circle, "ana", members.remove, number)
    await club.lobby.circles.join(
        circle, club.services.people.get("eva"), view(club, circle).circle.secret
    )
    assert [each.name for each in view(club, circle).listed] == ["ana", "biel", "eva"]


async def test_a_notebook_leaves_out_zeros_and_one_of_zeros_alone_is_refused(club, circle):
    circles = club.lobby.circles
    with refused(Why.NOT_AN_AMOUNT):
        await circles.do(circle, "ana", ledger.enter_notebook, {0: 0, 1: 0}, 99)
    await circles.do(circle, "ana", ledger.enter_notebook, {0: 4, 1: 0, 2: -4}, 99)
    assert circles.get(circle).marked[-1].entry["cents"] == {"ana": 4, "carme": -4}


async def test_a_word_match_moves_no_money_and_the_last_game_played_comes_last(club, circle):
    circles = club.lobby.circles
    await play(club, circle, "ana", "biel")
    before, table = (
        balances(club, circle),
        await lay(club, circle, "ana", "biel", game="apalabrados"),
    )
    summary = club.services.index.get(table.match.id)
    club.services.index.note({**summary, "status": "over", "scores": [30, 20], "winners": [0]})
    assert circles.tables(circles.get(circle)) == []
    await circles.count(circle)
    assert (circles.get(circle).matches, balances(club, circle)) == (2, before)
    assert list(circles.get(circle).all_time.curves) == ["bolas"]
    await play(club, circle, "ana", "biel")
    assert list(circles.get(circle).last_played) == ["apalabrados", "bolas"]


async def test_a_member_is_one_under_any_of_their_ids_and_a_new_name_is_news(club, circle):
    people, circles, page = club.services.people, club.lobby.circles, Page()
    await people.save(people.get("dani").taking_in(people.get("biel")))
    assert [circles.is_in(circles.get(circle), who) for who in ("dani", "nobody")] == [True, False]
    club.lobby.viewers.watch(circle, page)
    await people.change("dani", lambda dani: dani.turning_out("a guest"))
    assert page == []
    await people.change("dani", lambda dani: replace(dani, name="Daniel"))
    assert page == ["drawn"]


async def test_free_seats_are_those_of_tables_where_this_browser_has_none(club, circle):
    circles, terms = club.lobby.circles, Terms(4, {})
    await lay(club, circle, "biel", "carme")
    await club.lobby.open(visitor("ana"), GAMES["bolas"], terms, guest("ana"), circle=circle)
    assert [circles.free_seats(circles.get(circle), who) for who in ("ana", "biel")] == [0, 3]


async def test_no_stranger_is_awaited_and_a_key_joins_under_a_nicknames_name(club, circle):
    people, circles = club.services.people, club.lobby.circles
    secret = circles.get(circle).secret
    assert circles.awaited_at(circles.get(circle), "dani") == []
    await circles.join(circle, await people.save(Person("n", "dani", None, ("n",), True)), secret)
    await circles.join(circle, people.get("dani"), secret)
    assert [each.name for each in view(club, circle).members][-2:] == ["dani", "dani"]
