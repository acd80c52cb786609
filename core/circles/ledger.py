"""Decisions on a circle's money. A mistake is undone by a further line, and nothing is erased."""

from collections.abc import Callable, Container, Iterable, Mapping
from datetime import datetime

from core import limits
from core.basics.tokens import new_id
from core.circles.circle import Circle
from core.circles.entries import Entry, MoneyEntry
from core.circles.log import MARKED_AT_HAND
from core.circles.view import Account, CircleView
from core.matches.log import terms_fields
from core.matches.summary import Summary, is_unfinished, terms_in
from core.matches.tallies import finishers_in
from core.refusal import Refusal, Why, require


def expect(circle: Circle, match_id: str, players: int) -> list[Entry]:
    """Before a table opens, so that no kill can leave one that says it counts and does not."""
    require(len(circle.expected) < limits.LIST_LENGTH, Why.CIRCLE_BUSY)
    require(len(circle.rows) + players <= limits.LIST_LENGTH, Why.LEDGER_FULL)
    require(circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
    return [{"do": "expect", "id": match_id}]


def count(
    circle: Circle,
    find: Callable[[str], Summary | None],
    is_in: Callable[[str], bool],
    opening: Container[str],
) -> list[Entry]:
    """Enter each expected table that has ended. `is_in` says whether a holder is a member."""
    entries: list[Entry] = []
    for match_id in circle.expected:
        summary = find(match_id)
        if _may_yet_end(summary) if summary else match_id in opening:
            continue
        if not (summary and (finishers := finishers_in(summary))):
            entries.append({"do": "drop", "id": match_id})
        elif match_id not in circle.adopted or all(is_in(each["holder"]) for each in finishers):
            entries.append(
                {
                    "do": "result",
                    "id": match_id,
                    "game": summary["game"],
                    "terms": terms_fields(terms_in(summary)),
                    "ended": summary["updated"],
                    "year": datetime.fromtimestamp(summary["updated"]).year,
                    "finishers": finishers,
                }
            )
    return entries


def pay(view: CircleView, payer: int, payee: int, cents: int, seen: int) -> list[Entry]:
    """`seen` is how many lines the log had on the screen: both parties may mark it at once."""
    giver, taker = view.account(payer), view.account(payee)
    require(giver != taker and cents in limits.LEDGER_CENTS, Why.MALFORMED)
    since = _marked_since(view.circle, seen)
    marked = ({view.by_holder[holder] for holder in entry["cents"]} for entry in since)
    require(not any({giver, taker} <= parties for parties in marked), Why.LEDGER_MOVED_ON)
    changes = {giver.holders[0]: cents, taker.holders[0]: -cents}
    by = _party(view, [giver, taker])
    return _with_room(view, {"do": "payment", "id": new_id(), "cents": changes, "by": by})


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
    by = _party(view, _parties(view, entry))
    return [{"do": "undo", "id": entry["id"], "cents": changes, "by": by}]


def mark_checked(view: CircleView) -> list[Entry]:
    """A member says that what the damage took has been entered again, or that it took nothing."""
    return [{"do": "checked"}] if view.circle.has_gap else []


def may_undo(view: CircleView, entry: MoneyEntry) -> bool:
    stands = entry["id"] not in view.circle.undone
    return stands and speaker_for(view, _parties(view, entry)) is not None


def speaker_for(view: CircleView, parties: Iterable[Account]) -> Account | None:
    """One of them who is at this browser. The founder speaks where none of them is a member."""
    inside = [party for party in parties if party.is_member] or [view.founder]
    return next((party for party in inside if party.is_mine), None)


def _may_yet_end(table: Summary) -> bool:
    """A damaged one may be mended."""
    return is_unfinished(table) or ("damaged" in table and not table["winners"])


def _marked_since(circle: Circle, seen: int) -> list[MoneyEntry]:
    since = [each.entry for each in circle.marked if each.line >= seen]
    require(len(since) < MARKED_AT_HAND, Why.LEDGER_MOVED_ON)
    return since


def _parties(view: CircleView, entry: MoneyEntry) -> list[Account]:
    return [view.by_holder[holder] for holder in (*entry["cents"], entry["by"])]


def _party(view: CircleView, parties: Iterable[Account]) -> str:
    if (speaker := speaker_for(view, parties)) is None:
        raise Refusal(Why.NOT_A_PARTY)
    return speaker.holders[0]


def _with_room(view: CircleView, entry: MoneyEntry) -> list[Entry]:
    require(view.circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
    return [entry]
