"""A ledger always adds up to zero, and is what its matches and payments say."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from core import limits
from core.circles import ledger, results
from core.circles.log import MARKED_AT_HAND, fold
from core.game import Level
from core.games import GAMES
from core.host.deleting import delete_match
from core.matches import seating
from core.matches.match import Status, Terms
from core.refusal import Refusal, Why
from tests.core.circles.evenings import (
    balances,
    lay,
    number_of,
    pay,
    play,
    view,
    winnings_at,
)
from tests.core.tables import Screen, act, finish_the_hand, guest, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def notebook(club, circle, by="ana", **cents):
    numbered = {number_of(club, circle, name): value for name, value in cents.items()}
    seen = club.lobby.circles.get(circle).lines
    await club.lobby.circles.do(circle, by, ledger.enter_notebook, numbered, seen)
    return club.lobby.circles.get(circle).marked[-1].entry


async def test_a_part_payment_leaves_the_rest_and_either_party_undoes_it_once(club, circle):
    await notebook(club, circle, ana=-250, biel=250)
    payment = await pay(club, circle, "ana", "biel", 100)
    assert view(club, circle).payments == [(0, 1, 150)]
    with refused(Why.NOT_A_PARTY):
        await club.lobby.circles.do(circle, "carme", ledger.undo, payment)
    await club.lobby.circles.do(circle, "biel", ledger.undo, payment)
    with refused(Why.LEDGER_MOVED_ON):
        await club.lobby.circles.do(circle, "ana", ledger.undo, payment)
    history = await club.lobby.circles.latest(circle, lambda item: True, 9)
    assert [item.entry["do"] for item in history] == ["undo", "payment", "notebook"]
    assert balances(club, circle) == {"ana": -250, "biel": 250}


async def test_a_payment_that_both_mark_at_once_counts_once_and_holds_up_no_other(club, circle):
    seen = club.lobby.circles.get(circle).lines
    marks = [pay(club, circle, "ana", "biel", 100, by=by, seen=seen) for by in ("ana", "biel")]
    marks.append(pay(club, circle, "carme", "biel", 7, seen=seen))
    results = await asyncio.gather(*marks, return_exceptions=True)
    assert [r.code for r in results if isinstance(r, Refusal)] == [Why.LEDGER_MOVED_ON]
    assert balances(club, circle) == {"ana": 100, "biel": -107, "carme": 7}


async def test_a_form_left_open_through_many_payments_is_refused(club, circle):
    seen = club.lobby.circles.get(circle).lines
    await pay(club, circle, "ana", "biel", 100)
    for _ in range(MARKED_AT_HAND):
        await pay(club, circle, "carme", "biel", 1)
    with refused(Why.LEDGER_MOVED_ON):
        await pay(club, circle, "ana", "biel", 100, seen=seen)


async def test_a_party_marks_a_payment_and_so_does_the_founder_between_any_two(club, circle):
    await play(club, circle, "biel", "dani", "eva")
    with refused(Why.NOT_A_PARTY):
        await pay(club, circle, "dani", "eva", 5, by="biel")
    assert (await pay(club, circle, "dani", "biel", 5, by="biel"))["by"] == "biel"
    marked = await pay(club, circle, "carme", "biel", 5, by="ana")
    assert marked["by"] == "ana"
    await club.lobby.circles.do(circle, "carme", ledger.undo, marked)


async def test_abandoned_matches_never_stop_a_circle_opening_another(club, circle, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 6)
    for _ in range(8):
        await lay(club, circle, "ana", "biel")
    assert len(club.lobby.circles.get(circle).expected) == 8


@pytest.mark.parametrize(
    ("payee", "cents"), [("ana", 5), ("biel", 0), ("biel", -5), ("biel", 10**6)]
)
async def test_a_payment_to_oneself_or_of_no_sensible_amount_is_refused(club, circle, payee, cents):
    with refused(Why.MALFORMED):
        await pay(club, circle, "ana", payee, cents)


async def test_a_notebook_must_add_up_and_is_entered_once_by_two_at_once(club, circle):
    with pytest.raises(Refusal, match=r"does not add up \(cents: 50\)"):
        await notebook(club, circle, ana=-250, biel=200)
    with refused(Why.NOT_AN_AMOUNT):
        await notebook(club, circle, ana=0)
    both = (notebook(club, circle, by, ana=-3, biel=1, carme=2) for by in ("ana", "biel"))
    await asyncio.gather(*both, return_exceptions=True)
    assert balances(club, circle) == {"ana": -3, "biel": 1, "carme": 2}


async def test_a_result_that_a_kill_or_a_full_disk_kept_out_is_entered_once(club, circle):
    table = await lay(club, circle, "ana", "dani")
    club.circles.full = True
    await finish_the_hand(table)
    await club.wait(0)
    assert balances(club, circle) == {}
    club.circles.full = False
    for _ in range(2):
        await club.kill()
        assert balances(club, circle) == winnings_at(table)


async def test_no_table_opens_that_its_circle_could_not_expect(club, circle, monkeypatch):
    club.circles.full = True
    with refused(Why.NOT_SAVED):
        await lay(club, circle, "ana", "biel")
    club.circles.full = False
    for limit, most, why in (
        ("LIST_LENGTH", 4, Why.LEDGER_FULL),
        ("LEDGER_LINES", 3, Why.LEDGER_FULL),
    ):
        with monkeypatch.context() as patch, refused(why):
            patch.setattr(limits, limit, most)
            await lay(club, circle, "ana", "biel")
    assert club.logs.lines == {}


async def test_a_full_ledger_takes_no_payment_but_can_still_undo_one(club, circle, monkeypatch):
    payment = await pay(club, circle, "ana", "biel", 5)
    monkeypatch.setattr(limits, "LEDGER_LINES", 4)
    with refused(Why.LEDGER_FULL):
        await pay(club, circle, "ana", "biel", 5)
    await club.lobby.circles.do(circle, "ana", ledger.undo, payment)
    assert balances(club, circle) == {}


async def test_a_table_that_never_opened_is_awaited_only_while_it_is_being_written(club, circle):
    club.logs.full = True
    with refused(Why.NOT_SAVED):
        await lay(club, circle, "ana", "biel")
    waiting = club.lobby.circles.get(circle)
    (match_id,) = waiting.expected
    soon, later = (results.count(waiting, {}.get, opening) for opening in ({match_id}, ()))
    assert (soon, later) == ([], [{"do": "drop", "id": match_id}])


async def test_a_match_with_a_computer_does_not_count(club, circle):
    terms = Terms(2, {"hands": 1})
    table = await club.lobby.open(
        visitor("ana"), GAMES["bolas"], terms, guest("ana"), circle=circle
    )
    await table.do(seating.fill_with_computers, "ana", Level.EASY, table.match.terms)
    Screen(table, "ana")
    await act(table, table.match.seats_of("ana")[0], "leave")
    await club.wait(90)
    after = club.lobby.circles.get(circle)
    assert (table.match.status, after.expected, after.matches) == (Status.OVER, {}, 0)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: lines.append(lines[-1]),
        lambda lines: lines.append(lines[-3]),
        lambda lines: lines[-2]["entries"][0]["cents"].update(ana=1),
        lambda lines: lines[-3]["entries"][0]["finishers"].pop(),
    ],
    ids=["undone twice", "counted twice", "an uneven payment", "an uneven result"],
)
async def test_a_log_that_would_not_add_up_cannot_be_folded(club, circle, spoil):
    await play(club, circle, "ana", "biel")
    await club.lobby.circles.do(
        circle, "ana", ledger.undo, await pay(club, circle, "ana", "biel", 5)
    )
    spoil(club.circles.lines[circle])
    with refused(Why.DAMAGED):
        fold(club.circles.lines[circle])


async def test_a_match_is_not_deleted_while_its_ledger_cannot_take_the_result(club, circle):
    table = await lay(club, circle, "ana", "biel")
    club.circles.full = True
    await finish_the_hand(table)
    with refused(Why.NOT_SAVED):
        await delete_match(club.lobby, AsyncMock(), table.match.id)
    club.circles.full = False
    await delete_match(club.lobby, AsyncMock(), table.match.id)
    assert (balances(club, circle), club.logs.lines) == (winnings_at(table), {})


async def test_a_match_whose_lost_log_is_put_back_counts_after_all(club, circle):
    table = await lay(club, circle, "ana", "biel")
    index = club.services.index
    playing = index.get(table.match.id)
    index.note({**playing, "status": "cancelled"})  # as a start with no log leaves it
    await club.kill()
    assert club.lobby.circles.get(circle).expected == {}
    index.note(playing)
    await club.kill()
    await finish_the_hand(table := await club.lobby.table(playing["id"]))
    await club.wait(0)
    assert balances(club, circle) == winnings_at(table)

    index.note(playing)  # from a backup that read its log just before the end
    await club.kill()
    assert club.lobby.circles.get(circle).expected == {}
