"""Decisions on a circle's money. A mistake is undone by a further line, and nothing is erased."""

from collections.abc import Iterable, Mapping

from core import limits
from core.basics.tokens import new_id
from core.circles.circle import Circle, Marked
from core.circles.entries import Entry, MoneyEntry
from core.circles.log import MARKED_AT_HAND
from core.circles.payments import Payment, after, list_for, settles
from core.circles.view import Account, CircleView
from core.refusal import Refusal, Why, require


def pay(view: CircleView, payer: int, payee: int, cents: int, seen: int) -> list[Entry]:
    """`seen` is how many lines the log had on the screen: both parties may mark it at once."""
    giver, taker = view.account(payer), view.account(payee)
    require(giver != taker and cents in limits.LEDGER_CENTS, Why.MALFORMED)
    require(may_mark(view, giver, taker), Why.NOT_A_PARTY)
    since = _marked_since(view.circle, seen)
    require(not any({giver, taker} <= parties_to(view, e) for e in since), Why.LEDGER_MOVED_ON)
    changes = {giver.holders[0]: cents, taker.holders[0]: -cents}
    by = _party(view, [giver, taker])
    entry: MoneyEntry = {"do": "payment", "id": new_id(), "cents": changes, "by": by}
    return _with_room(view, _holding_the_list(view, entry))


def may_mark(view: CircleView, payer: Account, payee: Account) -> bool:
    """Someone outside a circle knows only of their own lines in its list."""
    is_listed = any(each[:2] == (payer.number, payee.number) for each in view.payments)
    return speaker_for(view, [payer, payee]) is not None and (view.sees_all or is_listed)


def repeated_by(view: CircleView, payment: Payment, seen: int) -> Marked | None:
    """The last payment between these two, if this may be that one again."""
    payer, payee = map(view.account, payment[:2])
    for each in reversed(standing_payments(view)):
        if parties_to(view, each.entry) == {payer, payee}:
            paid = sum(each.entry["cents"].get(holder, 0) for holder in payer.holders)
            return each if each.line >= seen or paid == payment.cents else None
    return None


def standing_payments(view: CircleView) -> list[Marked]:
    """Of the latest few."""
    payments = (each for each in view.circle.marked if each.entry["do"] == "payment")
    return [each for each in payments if each.entry["id"] not in view.circle.undone]


def is_far_beyond(cents: int, owed: int) -> bool:
    """More than rounding up to the next coin would explain."""
    return cents >= 2 * owed + 100


def enter_notebook(view: CircleView, balances: Mapping[int, int], seen: int) -> list[Entry]:
    """Cents by the number of an account. They are added to what the ledger has."""
    changes: dict[str, int] = {}
    for number, cents in balances.items():
        holder = view.account(number).holders[0]
        changes[holder] = changes.get(holder, 0) + cents
    changes = {holder: cents for holder, cents in changes.items() if cents}
    require(changes, Why.NOT_AN_AMOUNT)
    require(not (gap := sum(changes.values())), Why.DOES_NOT_ADD_UP, cents=abs(gap))
    since = (entry["do"] for entry in _marked_since(view.circle, seen))
    require("notebook" not in since, Why.LEDGER_MOVED_ON)
    by = view.me.holders[0]
    return _with_room(view, {"do": "notebook", "id": new_id(), "cents": changes, "by": by})


def undo(view: CircleView, entry: MoneyEntry) -> list[Entry]:
    require(entry["do"] != "undo" and entry["id"] not in view.circle.undone, Why.LEDGER_MOVED_ON)
    changes = {holder: -cents for holder, cents in entry["cents"].items()}
    by = _party(view, _concerned(view, entry))
    undoing: MoneyEntry = {"do": "undo", "id": entry["id"], "cents": changes, "by": by}
    return [_holding_the_list(view, undoing) if entry["do"] == "payment" else undoing]


def mark_checked(view: CircleView) -> list[Entry]:
    """Someone says that what the damage took has been entered again, or that it took nothing."""
    require(view.sees_all and view.own, Why.NOT_A_PARTY)
    return [{"do": "checked"}] if view.circle.has_gap else []


def may_undo(view: CircleView, entry: MoneyEntry) -> bool:
    stands = entry["do"] != "undo" and entry["id"] not in view.circle.undone
    return stands and speaker_for(view, _concerned(view, entry)) is not None


def speaker_for(view: CircleView, parties: Iterable[Account]) -> Account | None:
    """One of them who is at this browser, or else the founder, as treasurer."""
    return next((each for each in (*parties, view.founder) if each and each.is_mine), None)


def parties_to(view: CircleView, entry: MoneyEntry) -> set[Account]:
    return {view.by_holder[holder] for holder in entry["cents"]}


def _holding_the_list(view: CircleView, entry: MoneyEntry) -> MoneyEntry:
    """It keeps the other lines, if those and this one still settle everything."""
    (payer, cents), (payee, _) = ((view.by_holder[h].number, c) for h, c in entry["cents"].items())
    listed, balances = view.payments, view.balances
    balances[payer] += cents
    balances[payee] -= cents
    rest = after(listed, Payment(payer, payee, cents))
    is_short = len(rest) <= len(listed) or len(rest) <= len(list_for(tuple(balances.items())))
    if not (is_short and settles(rest, balances)):
        return entry
    holder = {account.number: account.holders[0] for account in view.accounts}
    return {
        **entry,
        "rest": [{"payer": holder[a], "payee": holder[b], "cents": c} for a, b, c in rest],
    }


def _concerned(view: CircleView, entry: MoneyEntry) -> list[Account]:
    """A notebook tells of others' money, so it is for members alone."""
    named = (view.by_holder[holder] for holder in (*entry["cents"], entry["by"]))
    return [each for each in named if each.is_member or entry["do"] == "payment"]


def _marked_since(circle: Circle, seen: int) -> list[MoneyEntry]:
    since = [each.entry for each in circle.marked if each.line >= seen]
    require(len(since) < MARKED_AT_HAND, Why.LEDGER_MOVED_ON)
    return since


def _party(view: CircleView, parties: Iterable[Account]) -> str:
    if (speaker := speaker_for(view, parties)) is None:
        raise Refusal(Why.NOT_A_PARTY)
    return speaker.holders[0]


def _with_room(view: CircleView, entry: MoneyEntry) -> list[Entry]:
    require(view.circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
    return [entry]
