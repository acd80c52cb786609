"""Decisions on who is in a circle. Each returns the entries to log, or raises `Refusal`."""

import hmac
from typing import Literal

from core import limits
from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.basics.tokens import new_id, new_secret
from core.circles.circle import Circle
from core.circles.entries import Entry
from core.circles.log import with_entries
from core.circles.view import Account, CircleView
from core.matches.log import FORMAT
from core.refusal import Refusal, Why, require


def circle_name(typed: str) -> str:
    name = clean_name(typed)
    require(name, Why.CIRCLE_NAME_MISSING)
    return name


def first_entry(circle_id: str) -> Entry:
    return {
        "do": "found",
        "format": FORMAT,
        "id": circle_id,
        "name": "",
        "secret": new_secret(),
        "invited": [],
    }


def founding(ledger: Circle, name: str, founder: Person, pending: list[Entry]) -> list[Entry]:
    """It makes a circle of a ledger. `pending` is what that lacks of its evening."""
    entries: list[Entry] = [
        {"do": "rename", "name": name},
        {"do": "join", "holder": founder.id, "name": founder.name},
        *pending,
    ]
    for holder in with_entries(ledger, pending).rows:
        entries.append({"do": "invite", "holder": holder})
    return entries


def may_join(circle: Circle, person: Person | None, secret: str) -> bool:
    """With its link, or as one of those whose evening it was made from, or who last left it."""
    ids = set(person.ids if person else ())
    if not circle.members:
        return circle.founder in ids
    by_link = hmac.compare_digest(secret.encode(errors="replace"), circle.secret.encode())
    return by_link or not ids.isdisjoint(circle.invited)


def join(view: CircleView, person: Person, secret: str, row: int | None = None) -> list[Entry]:
    """`row` is one that the founder added by name, and which they say is theirs."""
    circle, members = view.circle, view.members
    if set(person.ids).intersection(circle.members):
        return []
    require(may_join(circle, person, secret), Why.NO_SUCH_CIRCLE)
    require(person.name, Why.NAME_MISSING)
    taken = {identity(member.name) for member in members} if person.nickname else ()
    require(identity(person.name) not in taken, Why.NAME_IN_CIRCLE, name=person.name)
    has_row = person.id in circle.rows or len(circle.rows) < limits.LIST_LENGTH
    require(has_row, Why.CIRCLE_FULL)
    _require_room(circle)
    entries: list[Entry] = [{"do": "join", "holder": person.id, "name": person.name}]
    if row is not None:
        require((taken_row := view.account(row)).is_unclaimed, Why.LEDGER_MOVED_ON)
        entries.append(_merging(taken_row.holders[0], person.id, by=person.id))
    return entries


def add_by_name(view: CircleView, typed: str) -> list[Entry]:
    _require_founder(view)
    _require_room(view.circle)
    require(identity(name := clean_name(typed)), Why.NAME_MISSING)
    require(not view.called(name), Why.NAME_HAS_A_ROW, name=name)
    require(len(view.circle.rows) < limits.LIST_LENGTH, Why.CIRCLE_FULL)
    return [{"do": "row", "holder": new_id(), "name": name}]


def leave(view: CircleView, number: int) -> list[Entry]:
    account = view.account(number)
    require(account.is_mine, Why.NOT_A_MEMBER)
    return _leaving(view, account, "leave")


def remove(view: CircleView, number: int) -> list[Entry]:
    """The link is replaced too, or they could walk straight back in."""
    account = view.account(number)
    require(not account.is_mine and (account.is_member or account.is_awaited), Why.LEDGER_MOVED_ON)
    _require_founder(view)
    if account.is_unclaimed:
        return _leaving(view, account, "leave")
    return [{"do": "link", "secret": new_secret()}, *_leaving(view, account, "remove")]


def rename(view: CircleView, name: str) -> list[Entry]:
    _require_founder(view)
    _require_room(view.circle)
    return [{"do": "rename", "name": circle_name(name)}]


def replace_link(view: CircleView) -> list[Entry]:
    _require_founder(view)
    _require_room(view.circle)
    return [{"do": "link", "secret": new_secret()}]


def hand_over(view: CircleView, number: int) -> list[Entry]:
    _require_founder(view)
    _require_room(view.circle)
    account = view.account(number)
    require(account.is_member, Why.LEDGER_MOVED_ON)
    return [{"do": "founder", "holder": _as_member(view, account)}]


def merge(view: CircleView, number: int, into: int) -> list[Entry]:
    """Only their rows: a founder's word lets no device into anyone's matches."""
    _require_founder(view)
    _require_room(view.circle)
    gone, kept = view.account(number), view.account(into)
    require(gone != kept, Why.LEDGER_MOVED_ON)
    require(not have_met(view, gone, kept), Why.TWO_PEOPLE)
    if kept.is_unclaimed:
        gone, kept = kept, gone
    return [_merging(gone.holders[0], kept.holders[0], by=_require_founder(view))]


def unmerge(view: CircleView, merge_id: str) -> list[Entry]:
    by = _require_founder(view)
    require(merge_id in view.circle.merged, Why.LEDGER_MOVED_ON)
    return [{**view.circle.merged[merge_id], "do": "unmerge", "by": by}]


def have_met(view: CircleView, one: Account, other: Account) -> bool:
    tallies = (view.tally(one, game, view.circle.all_time) for game in view.circle.last_played)
    return any(tally and other.holders[0] in tally["against"] for tally in tallies)


def _merging(holder: str, into: str, *, by: str) -> Entry:
    return {"do": "merge", "id": new_id(), "holder": holder, "into": into, "by": by}


def _leaving(view: CircleView, account: Account, how: Literal["leave", "remove"]) -> list[Entry]:
    """A founder who leaves and comes back is a member like any other, unless they were the last."""
    going = (each for each in account.ids if each in view.circle.members + view.circle.invited)
    entries: list[Entry] = [{"do": how, "holder": holder} for holder in going]
    if account == view.founder:
        heir = next((member for member in view.members if member != account), account)
        entries.append({"do": "founder", "holder": _as_member(view, heir)})
    return entries


def _as_member(view: CircleView, account: Account) -> str:
    return next(holder for holder in view.circle.members if holder in account.holders)


def _require_founder(view: CircleView) -> str:
    """Their holder."""
    if not ((founder := view.founder) and founder.is_mine):
        raise Refusal(Why.NOT_THE_FOUNDER)
    return founder.holders[0]


def _require_room(circle: Circle) -> None:
    require(circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
