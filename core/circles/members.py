"""Decisions on who is in a circle. Each returns the entries to log, or raises `Refusal`."""

import hmac

from core import limits
from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.basics.tokens import new_id, new_secret
from core.circles.circle import Circle
from core.circles.entries import Entry
from core.circles.view import Account, CircleView
from core.refusal import Why, require


def circle_name(typed: str) -> str:
    name = clean_name(typed)
    require(name, Why.CIRCLE_NAME_MISSING)
    return name


def may_join(circle: Circle, person: Person | None, secret: str) -> bool:
    """With its link, or as one of those whose evening it was made from."""
    invited = bool(person and set(person.ids).intersection(circle.invited))
    by_link = hmac.compare_digest(secret.encode(errors="replace"), circle.secret.encode())
    return bool(circle.members) and (invited or by_link)


def join(view: CircleView, person: Person, secret: str) -> list[Entry]:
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
    return [{"do": "join", "holder": person.id, "name": person.name}]


def leave(view: CircleView, number: int) -> list[Entry]:
    account = view.account(number)
    require(account.is_mine, Why.NOT_A_MEMBER)
    return _leaving(view, account)


def remove(view: CircleView, number: int) -> list[Entry]:
    """The link is replaced too, or they could walk straight back in."""
    account = view.account(number)
    require(not account.is_mine and account.is_member, Why.LEDGER_MOVED_ON)
    _require_founder(view)
    return [{"do": "link", "secret": new_secret()}, *_leaving(view, account)]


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
    return [{"do": "founder", "holder": account.holders[0]}]


def merge(view: CircleView, number: int, into: int) -> list[Entry]:
    """Only their rows: a founder's word lets no device into anyone's matches."""
    _require_founder(view)
    _require_room(view.circle)
    gone, kept = view.account(number), view.account(into)
    require(gone != kept, Why.LEDGER_MOVED_ON)
    require(not have_met(view, gone, kept), Why.TWO_PEOPLE)
    holder, to, by = (each.holders[0] for each in (gone, kept, view.founder))
    return [{"do": "merge", "id": new_id(), "holder": holder, "into": to, "by": by}]


def unmerge(view: CircleView, merge_id: str) -> list[Entry]:
    _require_founder(view)
    require(merge_id in view.circle.merged, Why.LEDGER_MOVED_ON)
    return [{**view.circle.merged[merge_id], "do": "unmerge", "by": view.founder.holders[0]}]


def have_met(view: CircleView, one: Account, other: Account) -> bool:
    tallies = (view.tally(one, game, None) for game in view.circle.last_played)
    return any(tally and other.holders[0] in tally["against"] for tally in tallies)


def _leaving(view: CircleView, account: Account) -> list[Entry]:
    """A founder who leaves and comes back is a member like any other."""
    going = (each for each in account.ids if each in view.circle.members + view.circle.invited)
    entries: list[Entry] = [{"do": "leave", "holder": holder} for holder in going]
    others = [member for member in view.members if member != account]
    if account == view.founder and others:
        entries.append({"do": "founder", "holder": others[0].holders[0]})
    return entries


def _require_founder(view: CircleView) -> None:
    require(view.founder.is_mine, Why.NOT_THE_FOUNDER)


def _require_room(circle: Circle) -> None:
    require(circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
