from types import SimpleNamespace

import pytest

from core.basics import throttle
from core.basics.throttle import Throttle
from core.limits import Rate


@pytest.fixture
def clock(monkeypatch):
    """It has no wall clock, so a throttle that looked at one would fail."""
    clock = SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr(throttle, "time", clock)
    return clock


def allowed(limit, key="Ana"):
    return sum(limit.take(key) for _ in range(20))


def test_a_burst_is_allowed_and_then_one_for_each_wait(clock):
    limit = Throttle(Rate(burst=3, every=10))
    counts = []
    for wait in (0, 9, 1, 20, 10_000):
        clock.now += wait
        counts.append(allowed(limit))
    assert counts == [3, 0, 1, 2, 3]


def test_each_key_has_its_own_allowance(clock):
    limit = Throttle(Rate(burst=3, every=10))
    assert [allowed(limit, key) for key in ("Ana", "Biel", "Ana")] == [3, 3, 0]


def test_what_is_given_back_was_never_used(clock):
    limit = Throttle(Rate(burst=3, every=10))
    limit.take("Ana")
    assert not limit.is_clear("Ana")
    limit.give_back("Ana")
    assert limit.is_clear("Ana")
    assert allowed(limit) == 3


def test_a_rate_with_no_wait_allows_everything(clock):
    assert allowed(Throttle(Rate(burst=1, every=0))) == 20


def test_only_so_many_keys_are_remembered(clock):
    limit = Throttle(Rate(burst=1, every=10))
    for key in range(10_001):
        limit.take(key)
    assert (limit.is_clear(0), limit.is_clear(1)) == (True, False)
