"""Making a listed payment, whole or part, changes no other line."""

from hypothesis import example, given
from hypothesis import strategies as st

from core.circles import ledger
from core.circles.circle import Circle, Row
from core.circles.log import fold
from core.circles.payments import fewest_payments
from core.circles.view import as_anyone

BALANCES = st.lists(st.integers(-12, 12), min_size=1, max_size=11).map(lambda b: [*b, -sum(b)])
STEPS = st.lists(st.tuples(st.integers(0, 99), st.integers(1, 20)), min_size=1, max_size=12)


def with_balances(balances):
    rows = {str(number): Row("", cents) for number, cents in enumerate(balances)}
    return as_anyone(Circle("c", "", "", rows=rows), rows, {}.get)


def after(view, entries):
    return as_anyone(fold([{"at": 0, "entries": entries}], view.circle), view.circle.rows, {}.get)


@given(BALANCES, STEPS)
@example([-8, -9, 3, 7, 7], [(0, 20)])
def test_it_holds_still_in_any_order_and_begins_as_short_as_can_be(balances, steps):
    view = with_balances(balances)
    assert len(view.payments) == len(fewest_payments(balances))
    for choice, most in steps:
        if listed := view.payments:
            line = listed[choice % len(listed)]
            cents = min(most, line.cents)
            view = after(view, ledger.pay(view, line.payer, line.payee, cents, view.circle.lines))
            less = (each._replace(cents=each.cents - cents * (each == line)) for each in listed)
            assert view.payments == [each for each in less if each.cents]


@given(BALANCES.filter(any), st.integers(1, 20))
def test_undoing_a_payment_puts_its_line_back(balances, most):
    before = with_balances(balances)
    payer, payee, cents = before.payments[0]
    paid = after(before, entries := ledger.pay(before, payer, payee, min(most, cents), 0))
    assert after(paid, ledger.undo(paid, entries[0])).payments == before.payments


def test_any_other_payment_gives_a_list_that_settles_what_is_left():
    view = with_balances([-5, -3, 8])
    assert after(view, ledger.pay(view, 0, 2, 9, 0)).payments == [(1, 0, 3), (2, 0, 1)]
