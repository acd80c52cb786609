"""A circle's standings, its chart, and the payments that settle many balances."""

from functools import partial
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.circles.log import fold
from core.circles.payments import EXACT, fewest_payments
from core.circles.seasons import champions_of, close, places_in, seasons_of
from core.circles.standings import POINTS, Curve
from core.circles.view import view_of
from core.refusal import Why
from tests.refusals import refused


def result(number, year, **scores):
    best = max(scores.values())
    finishers = [
        {
            "holder": name,
            "name": name,
            "score": score,
            "won": score == best,
            "best": {"seat": 0, "kind": "hand", "text": "1", "score": score} if score > 0 else None,
        }
        for name, score in scores.items()
    ]
    terms = {"players": len(scores), "settings": {}}
    ended = {"do": "result", "id": str(number), "game": "bolas", "terms": terms, "ended": number}
    return [{"do": "expect", "id": str(number)}, {**ended, "year": year, "finishers": finishers}]


def circle_with(*results):
    found = {"do": "found", "format": 3, "id": "c", "name": "C", "secret": "s", "invited": []}
    first = [found, {"do": "join", "holder": "ana", "name": "ana"}]
    circle = fold({"at": 0, "entries": entries} for entries in (first, *results))
    return view_of(circle, ["ana"], {}.get)


def totals(view, this_year):
    """Ana's, in each season."""
    tallies = (
        view.tally(view.me, "bolas", s.standings) for s in seasons_of(view.circle, this_year)
    )
    return [tally and tally["total"] for tally in tallies]


def champions(view, season):
    return [each.name for each in champions_of(view, season)["bolas"]]


def test_every_year_can_be_opened_and_one_that_has_yet_to_come_counts_in_this():
    view = circle_with(
        *(result(y, y, ana=y - 2020, biel=2020 - y) for y in (2024, 2025, 2026, 2031))
    )
    assert (totals(view, 2026), totals(view, 2032)) == ([4, 5, 17], [4, 5, 6, 11, None])


def test_a_closed_season_keeps_its_standings_and_champion_and_the_next_outlasts_the_year():
    first = [result(1, 2026, ana=-30, biel=30)]
    closing = close(circle_with(*first), 2027, 1)  # on the first of January
    later = [result(2, 2026, ana=70, biel=-70), result(3, 2027, ana=5, biel=-5)]
    view = circle_with(*first, closing, *later)
    assert (totals(view, 2028), view.me.balance) == ([-30, 75], 45)
    assert [champions(view, each) for each in seasons_of(view.circle, 2028)] == [["biel"], ["ana"]]
    for stale in (
        partial(close, view, 2028, 2),
        partial(close, circle_with(*first, closing), 2027, 1),
    ):
        with refused(Why.LEDGER_MOVED_ON):
            stale()


def test_equals_share_a_position():
    view = circle_with(result(1, 2026, ana=-10, biel=5, carme=5))
    places = places_in(view, view.circle.all_time, "bolas")
    assert [(each.position, each.account.name) for each in places] == [
        (1, "biel"),
        (1, "carme"),
        (3, "ana"),
    ]


def test_this_year_starts_afresh_and_a_result_that_comes_late_counts_for_all_time_alone():
    view = circle_with(
        result(1, 2025, ana=30, biel=-30),
        result(2, 2026, ana=-10, biel=-5, carme=15),
        result(3, 2025, ana=50, biel=-50),
    )
    this_year, all_time = (
        view.tally(view.me, "bolas", each)
        for each in (view.circle.years[2026], view.circle.all_time)
    )
    assert (this_year["matches"], this_year["wins"], this_year["total"]) == (1, 0, -10)
    assert (all_time["matches"], all_time["wins"], all_time["total"]) == (3, 2, 70)
    assert all_time["best_feat"]["score"] == 50
    assert all_time["against"]["biel"] == {"name": "biel", "won": 2, "drawn": 0, "lost": 1}
    assert view.circle.all_time.curves["bolas"].points == ((30, -30), (20, -35, 15), (70, -85, 15))


@pytest.mark.parametrize("matches", [1, POINTS, POINTS + 1, 5_000])
def test_a_curve_stays_short_and_each_point_is_true(matches):
    sums = [(total,) for total in accumulate(n % 7 - 3 for n in range(matches))]
    *_, curve = accumulate(sums, Curve.after_another, initial=Curve())
    assert list(curve.points) == sums[curve.stride - 1 :: curve.stride]
    assert min(matches, POINTS // 2) <= len(curve.points) <= POINTS


@given(st.lists(st.integers(-40, 40), min_size=1, max_size=60))
def test_any_number_of_balances_is_settled_in_at_most_one_payment_fewer(some):
    left = [*some, -sum(some)]
    payments = fewest_payments(left)
    assert len(payments) <= max(0, sum(map(bool, left)) - 1)
    for payer, payee, cents in payments:
        assert left[payer] <= -cents < 0 < cents <= left[payee]
        left[payer] += cents
        left[payee] -= cents
    assert not any(left)


def test_the_payments_are_the_fewest_up_to_the_stated_number_and_past_it_pairs_are_found():
    threes = [cents * 10**n for n in range(EXACT // 3) for cents in (-3, -4, 7)]
    assert len(fewest_payments(threes)) == 2 * EXACT // 3
    assert len(fewest_payments([*threes, 55, -55, 66, -66])) == 2 * EXACT // 3 + 2


def test_a_member_who_has_not_played_is_at_nothing_on_the_curve():
    view = circle_with(result(1, 2026, biel=5, carme=-5))
    assert view.circle.years[2026].curves["bolas"].points == ((0, 5, -5),)
