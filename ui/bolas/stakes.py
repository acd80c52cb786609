"""Amounts at a table: cents, or chips where it is played for fun."""

from collections.abc import Callable
from typing import NamedTuple

from core.bolas.agreement import Agreement
from ui.kit.language import euros, ngettext, signed_euros


class Unit(NamedTuple):
    plain: Callable[[int], str]
    signed: Callable[[int], str]


def _chips(count: int) -> str:
    return ngettext("{count} chip", "{count} chips", count)


def _signed_chips(count: int) -> str:
    return ("+" if count > 0 else "−" if count else "") + _chips(abs(count))


CENTS, CHIPS = Unit(euros, signed_euros), Unit(_chips, _signed_chips)


def unit_of(agreement: Agreement) -> Unit:
    return CHIPS if agreement.chips else CENTS
