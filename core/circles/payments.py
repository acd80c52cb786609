"""Who pays whom, so that balances which add up to zero are settled. All in cents."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

EXACT = 12
"""Up to so many balances, the payments are the fewest. The search doubles with each further one."""

_Group = tuple[int, ...]


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def fewest_payments(balances: Sequence[int]) -> list[Payment]:
    """A group of n that adds up to zero needs n - 1 payments, so find the most such groups."""
    owing = [place for place, balance in enumerate(balances) if balance]
    # Two who cancel out are always best left to each other.
    pairs = list(_pairs(owing, balances)) if len(owing) > EXACT else []
    rest = tuple(place for place in owing if not any(place in pair for pair in pairs))
    groups = pairs + (_most_groups(rest, balances) if len(rest) <= EXACT else [rest])
    return [payment for group in groups for payment in _pay_within(group, balances)]


@lru_cache(64)
def list_for(balances: tuple[tuple[int, int], ...]) -> tuple[Payment, ...]:
    """The same, between the numbers that go with the balances, and in their order."""
    found = fewest_payments([cents for _, cents in balances])
    return tuple(sorted(Payment(balances[a][0], balances[b][0], cents) for a, b, cents in found))


def after(listed: Sequence[Payment], made: Payment) -> list[Payment]:
    """With that one line changed. A payment of less than nothing is an undoing."""
    due = Counter({each[:2]: each.cents for each in listed})
    due[made[:2]] -= made.cents
    return sorted(Payment(*pair, cents) for pair, cents in due.items() if cents)


def settles(listed: Sequence[Payment], balances: Mapping[int, int]) -> bool:
    """With one line for a pair, and nobody who both pays and is paid."""
    left = Counter(balances)
    for payer, payee, cents in listed:
        left.update({payer: cents})
        left.subtract({payee: cents})
    plain = all(balances[payer] < 0 < min(cents, balances[payee]) for payer, payee, cents in listed)
    return plain and len({each[:2] for each in listed}) == len(listed) and not any(left.values())


def _pairs(places: Sequence[int], balances: Sequence[int]) -> Iterator[_Group]:
    unmatched: dict[int, list[int]] = {}
    for place in places:
        if opposite := unmatched.get(-balances[place]):
            yield opposite.pop(), place
        else:
            unmatched.setdefault(balances[place], []).append(place)


def _most_groups(places: _Group, balances: Sequence[int]) -> list[_Group]:
    subsets = (group for size in range(len(places)) for group in combinations(places, size + 1))
    closed = [frozenset(group) for group in subsets if not sum(map(balances.__getitem__, group))]

    @cache
    def split(rest: frozenset[int]) -> list[_Group]:
        first = min(rest, default=None)
        within = (group for group in closed if first in group and group <= rest)
        return max(([(*sorted(g),), *split(rest - g)] for g in within), key=len, default=[])

    return split(frozenset(places))


def _pay_within(group: _Group, balances: Sequence[int]) -> list[Payment]:
    due = {place: balances[place] for place in group}
    payments = []
    while min(due.values(), default=0) < 0 < max(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        cents = min(-due[payer], due[payee])
        payments.append(Payment(payer, payee, cents))
        due[payer] += cents
        due[payee] -= cents
    return payments
