"""The sums at the end of a hand, and the payments at the end of a match. All in cents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import combinations
from typing import NamedTuple

from core.bolas.agreement import Agreement

Hands = tuple[tuple[int, ...], ...]


class Ending(StrEnum):
    PARTIDA = auto()
    CIERRE = auto()


class Move(NamedTuple):
    seat: int
    ball: int | None
    """None is a pass."""


class Sums(NamedTuple):
    """What one hand gave to one seat, or took from it."""

    ante: int
    passes: int
    points: int
    pot: int


@dataclass(frozen=True, slots=True)
class Settlement:
    ending: Ending
    last: Move
    remaining: Hands
    winners: tuple[int, ...]
    sums: tuple[Sums, ...]

    def with_pot(self, pot: int) -> "Settlement":
        """The same, with the pot going to whoever played the last ball."""
        sums = list(self.sums)
        sums[self.last.seat] = sums[self.last.seat]._replace(pot=pot)
        return replace(self, sums=tuple(sums))


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def settle(
    agreement: Agreement, ending: Ending, remaining: Hands, moves: Sequence[Move]
) -> Settlement:
    """Work out a hand, all but the pot. After a partida, the fewest points are none."""
    players, mano = agreement.players, moves[0].seat
    points = [sum(hand) for hand in remaining]
    playing_order = [(mano + step) % players for step in range(players)]
    winners = tuple(seat for seat in playing_order if points[seat] == min(points))
    paid = [0 if seat in winners else points[seat] * agreement.point for seat in range(players)]
    share, odd_cents = divmod(sum(paid), len(winners))
    won = {seat: share + (rank < odd_cents) for rank, seat in enumerate(winners)}
    sums = tuple(
        Sums(
            ante=-agreement.ante,
            passes=-agreement.pass_cost * moves.count(Move(seat, None)),
            points=won.get(seat, -paid[seat]),
            pot=0,
        )
        for seat in range(players)
    )
    return Settlement(ending, moves[-1], remaining, winners, sums)


def balances_after(settlements: Sequence[Settlement]) -> list[int]:
    by_seat = zip(*(settlement.sums for settlement in settlements), strict=True)
    return [sum(map(sum, hands)) for hands in by_seat]


def fewest_payments(balances: Sequence[int]) -> list[Payment]:
    """A group of n that adds up to zero needs n - 1 payments, so find the most such groups."""
    seats = tuple(seat for seat, balance in enumerate(balances) if balance)
    groups = _most_groups(seats, balances)
    return [payment for group in groups for payment in _pay_within(group, balances)]


def _most_groups(seats: tuple[int, ...], balances: Sequence[int]) -> list[tuple[int, ...]]:
    splits = (
        [group, *_most_groups(tuple(seat for seat in seats if seat not in group), balances)]
        for size in range(2, len(seats) + 1)
        for group in combinations(seats, size)
        if sum(balances[seat] for seat in group) == 0
    )
    return max(splits, key=len, default=[])


def _pay_within(group: tuple[int, ...], balances: Sequence[int]) -> list[Payment]:
    due = {seat: balances[seat] for seat in group}
    payments = []
    while any(due.values()):
        payer, payee = min(due, key=due.__getitem__), max(due, key=due.__getitem__)
        cents = min(-due[payer], due[payee])
        payments.append(Payment(payer, payee, cents))
        due[payer] += cents
        due[payee] -= cents
    return payments
