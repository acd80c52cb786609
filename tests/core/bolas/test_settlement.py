from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from core.bolas.agreement import Agreement
from core.bolas.settlement import Ending, Move, balances_after, settle
from core.circles.payments import Payment, fewest_payments


def cierre(remaining, moves, point=10):
    return settle(Agreement.read(len(remaining), {"point": point}), Ending.CIERRE, remaining, moves)


def points(settlement):
    return [sums.points for sums in settlement.sums]


def test_the_worked_example():
    moves = [Move(0, 2), Move(1, None), Move(1, None), Move(2, None), Move(3, 1)]
    hand = cierre(((5,), (4, 5), (5,), (5, 7)), moves).with_pot(70)
    assert hand.sums == (
        (-10, 0, 105, 0),
        (-10, -20, -90, 0),
        (-10, -10, 105, 0),
        (-10, 0, -120, 70),
    )
    assert list(map(sum, hand.sums)) == [95, -120, 85, -60]


def test_odd_cents_go_one_each_in_playing_order_from_the_mano():
    remaining = ((1,), (1,), (5,), (1,))
    assert points(cierre(remaining, [Move(0, 1)], point=1)) == [2, 2, -5, 1]
    assert points(cierre(remaining, [Move(1, 1)], point=1)) == [1, 2, -5, 2]
    assert points(cierre(remaining, [Move(2, 1), Move(1, 2)], point=1)) == [2, 1, -5, 2]


def test_if_everyone_ties_nobody_pays():
    assert points(cierre(((1, 2), (3,), (3,)), [Move(0, 7)])) == [0, 0, 0]


def test_debts_that_cancel_out_are_paid_directly():
    # Paying the largest creditor first would take four payments.
    assert sorted(fewest_payments([-4, -3, -3, 6, 4, 0])) == [
        Payment(0, 4, 4),
        Payment(1, 3, 3),
        Payment(2, 3, 3),
    ]


def test_the_groups_that_cancel_out_are_found_wherever_they_sit():
    for balances in permutations([-4, -3, -3, 6, 4]):
        assert len(fewest_payments(balances)) == 3


def test_three_pairs_are_preferred_to_two_trios():
    for balances in permutations([-3, -2, -1, 1, 2, 3]):
        assert len(fewest_payments(balances)) == 3


def test_the_balances_after_some_hands_add_up_their_sums():
    first = cierre(((1,), (3,)), [Move(0, 7)]).with_pot(20)
    second = cierre(((5,), (2,)), [Move(1, 7)]).with_pot(20)
    assert balances_after([first]) == [40, -40]
    assert balances_after([first, second]) == [-20, 20]


@given(st.lists(st.integers(-20, 20), min_size=1, max_size=5))
def test_the_payments_settle_every_balance(some):
    balances = [*some, -sum(some)]
    payments = fewest_payments(balances)
    for payer, payee, cents in payments:
        assert cents > 0
        balances[payer] += cents
        balances[payee] -= cents
    assert not any(balances)
    assert len(payments) < len(balances)
