"""A circle as a member sees it. Nobody else can be given one."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from core.basics.person import Person
from core.basics.text import likeness
from core.circles.circle import Circle
from core.circles.payments import Payment, fewest_payments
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
        """Whom the ledger shows: its members, and anyone else who has a balance."""
        return [account for account in self.accounts if account.is_member or account.balance]

    @property
    def mine(self) -> list[Account]:
        """The members at this browser."""
        return [account for account in self.members if account.is_mine]

    @property
    def me(self) -> Account:
        return self.mine[0]

    @property
    def founder(self) -> Account:
        """If they have gone, it falls to whoever has been a member longest."""
        founder = self.by_holder[self.circle.founder]
        return founder if founder.is_member else self.members[0]

    @property
    def payments(self) -> list[Payment]:
        """Between the numbers of accounts."""
        accounts = self.accounts
        return [
            Payment(accounts[payer].number, accounts[payee].number, cents)
            for payer, payee, cents in fewest_payments([each.balance for each in accounts])
        ]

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

    def standings(self, year: int | None) -> Standings:
        if year is None:
            return self.circle.all_time
        # A year that has yet to come was a wrong clock's, so its matches count in this one.
        parts = (self.circle.years[each] for each in sorted(self.circle.years) if each >= year)
        return reduce(Standings.followed_by, parts, Standings())

    def tally(self, account: Account, game: str, year: int | None) -> Tally | None:
        """With one record against each other account, under the first of its holders."""
        tallies = self.standings(year).tallies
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
    """For the host's list, and for deciding on someone who has yet to join."""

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
    return Account(
        number=min(numbers.values()),
        holders=tuple(numbers),
        name="" if deleted else (person and person.name) or rows[-1].name,
        balance=sum(row.balance for row in rows),
        is_member=not deleted and any(holder in circle.members for holder in numbers),
        is_mine=any(holder in own for holder in numbers),
        ids=tuple(dict.fromkeys((*numbers, *(person.ids if person else ())))),
    )
