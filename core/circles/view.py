"""A circle as one browser sees it. Someone who is not a member is shown only their own money."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from core.basics.person import Person
from core.basics.text import likeness
from core.circles.circle import Circle
from core.circles.payments import Payment, list_for, settles
from core.circles.standings import Standings
from core.matches.tallies import Tally, add_up, by_opponent
from core.refusal import Refusal, Why, require

Lookup = Callable[[str], Person | None]


class Account(NamedTuple):
    """One person's rows: several, if they turned out to be someone else too."""

    number: int
    """What pages call it. It never changes, and a holder is never shown."""
    holders: tuple[str, ...]
    name: str
    """Today's. None is left of someone whom the host has deleted."""
    balance: int
    is_member: bool
    is_mine: bool
    ids: tuple[str, ...]
    """Its holders, and any others of that person's, under which they may have been invited."""
    is_awaited: bool
    """They have yet to join."""
    is_unclaimed: bool
    """Only a name so far, which whoever joins can take."""
    is_removed: bool


@dataclass(frozen=True, slots=True)
class CircleView:
    circle: Circle
    accounts: tuple[Account, ...]
    by_holder: Mapping[str, Account]

    @property
    def members(self) -> list[Account]:
        """In order of joining."""
        joined = dict.fromkeys(map(self.by_holder.__getitem__, self.circle.members))
        return [account for account in joined if account.is_member]

    @property
    def listed(self) -> list[Account]:
        """Whom the ledger shows: its members, those awaited, and anyone who has a balance."""
        return [each for each in self.accounts if each.is_member or each.is_awaited or each.balance]

    @property
    def own(self) -> list[Account]:
        """Those at this browser, members or not."""
        return [account for account in self.accounts if account.is_mine]

    @property
    def sees_all(self) -> bool:
        """An evening's ledger is as open as its table."""
        return bool(self.mine) or not self.circle.founder

    @property
    def mine(self) -> list[Account]:
        """The members at this browser."""
        return [account for account in self.members if account.is_mine]

    @property
    def me(self) -> Account:
        return self.mine[0]

    @property
    def founder(self) -> Account | None:
        """If they have gone, it falls to whoever has been a member longest."""
        founder = self.by_holder.get(self.circle.founder)
        return founder if founder and founder.is_member else next(iter(self.members), None)

    @property
    def i_am_founder(self) -> bool:
        return bool((founder := self.founder) and founder.is_mine)

    @property
    def balances(self) -> dict[int, int]:
        return {account.number: account.balance for account in self.accounts}

    @property
    def payments(self) -> list[Payment]:
        """Between the numbers of accounts. The list that people are paying by, while it holds."""
        balances, of = self.balances, self.by_holder
        due = self.circle.due
        kept = [Payment(of[d["payer"]].number, of[d["payee"]].number, d["cents"]) for d in due]
        return kept if settles(kept, balances) else list(list_for(tuple(balances.items())))

    def owed(self, payer: Account, payee: Account) -> int:
        """What the list asks for between these two, or else all that the payer owes."""
        listed = (each.cents for each in self.payments if each[:2] == (payer.number, payee.number))
        return next(listed, max(0, -payer.balance))

    def held_by(self, number: int) -> "CircleView":
        """At a shared device, once one of its members has said that they are holding it."""
        accounts = tuple(
            each._replace(is_mine=each.is_mine and each.number == number) for each in self.accounts
        )
        return CircleView(self.circle, accounts, {h: a for a in accounts for h in a.holders})

    def called(self, name: str) -> list[Account]:
        return [
            each for each in self.accounts if each.name and likeness(each.name) == likeness(name)
        ]

    def account(self, number: int) -> Account:
        holders = list(self.circle.rows)
        require(number < len(holders), Why.MALFORMED)
        return self.by_holder[holders[number]]

    def tally(self, account: Account, game: str, standings: Standings) -> Tally | None:
        """With one record against each other account, under the first of its holders."""
        tallies = standings.tallies
        tally = add_up(tallies.get(holder, {}) for holder in account.holders).get(game)
        if tally is None:
            return None
        records = tally["against"].items()
        against = by_opponent((self.by_holder[holder].holders[0], r) for holder, r in records)
        against.pop(account.holders[0], None)
        return {**tally, "against": against}


def view_of(circle: Circle, own: Collection[str], person: Lookup) -> CircleView:
    """`own` are the holders that a browser stands for."""
    view = as_anyone(circle, own, person)
    if not any(each in own and view.by_holder[each].is_member for each in circle.members):
        raise Refusal(Why.NOT_A_MEMBER)
    return view


def as_anyone(circle: Circle, own: Collection[str], person: Lookup) -> CircleView:
    """Whether or not anyone at this browser is a member."""

    def id_of(holder: str) -> str:
        return known.id if (known := person(holder)) else holder

    rows_of: dict[str, dict[str, int]] = {}
    for number, holder in enumerate(circle.rows):
        rows_of.setdefault(id_of(holder), {})[holder] = number
    for merge in circle.merged.values():
        key_of = {holder: key for key, rows in rows_of.items() for holder in rows}
        if (gone := key_of[merge["holder"]]) != (kept := key_of[merge["into"]]):
            rows_of[kept] |= rows_of.pop(gone)
    accounts = tuple(_account(circle, rows, own, person(key)) for key, rows in rows_of.items())
    return CircleView(circle, accounts, {h: each for each in accounts for h in each.holders})


def _account(
    circle: Circle, numbers: Mapping[str, int], own: Collection[str], person: Person | None
) -> Account:
    rows = [circle.rows[holder] for holder in numbers]
    deleted = person is not None and person.is_deleted
    ids = tuple(dict.fromkeys((*numbers, *(person.ids if person else ()))))
    is_member = not deleted and any(holder in circle.members for holder in numbers)
    is_awaited = not (deleted or is_member) and any(each in circle.invited for each in ids)
    return Account(
        number=min(numbers.values()),
        holders=tuple(numbers),
        name="" if deleted else (person and person.name) or rows[-1].name,
        balance=sum(row.balance for row in rows),
        is_member=is_member,
        is_mine=any(holder in own for holder in numbers),
        ids=ids,
        is_awaited=is_awaited,
        is_unclaimed=is_awaited and person is None,
        is_removed=not is_member and not circle.removed.isdisjoint(ids),
    )
