import asyncio
import time

import pytest

from core.lull import Lulls, lull
from core.pauses import may_pause

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("shares", "patience", "glances"),
    [([0], 1, 1), ([1, 0.5, 0.1, 0.01], 1, 4), ([1] * 99, 0.09, 5), ([1], 0, 0)],
)
async def test_it_waits_until_the_process_is_quiet_but_not_for_ever(
    monkeypatch, shares, patience, glances
):
    slept, used = [], []

    async def sleep(seconds):
        used.append(seconds * shares[len(slept)])
        slept.append(seconds)

    with monkeypatch.context() as patched:
        patched.setattr(asyncio, "sleep", sleep)
        patched.setattr(asyncio.get_running_loop(), "time", lambda: sum(slept))
        patched.setattr(time, "process_time", lambda: sum(used))
        await lull(patience)
    assert len(slept) == glances


class Process:
    """Clocks for one thread that works, and for others that are busy until a given time."""

    def __init__(self, monkeypatch, busy_until):
        self.now = self._own = self._others = 0
        self._busy_until = busy_until
        monkeypatch.setattr(time, "sleep", self._pass)
        monkeypatch.setattr(time, "thread_time", lambda: self._own)
        monkeypatch.setattr(time, "process_time", lambda: self._own + self._others)

    def work(self, steps=100, each=0.002):
        for _ in range(steps):
            self._own += each
            self._pass(each)
            may_pause()
        return "done"

    def _pass(self, seconds):
        self._others += max(0, min(seconds, self._busy_until - self.now))
        self.now += seconds


@pytest.mark.parametrize(
    ("busy_until", "patience", "least", "most"),
    [(0, 9, 0, 0), (1, 9, 0.95, 1.1), (99, 2, 2, 2.05), (99, 0, 0, 0)],
    ids=["alone", "until the others are done", "but not for ever", "or not at all"],
)
def test_work_in_a_thread_naps_while_others_are_busy(
    monkeypatch, busy_until, patience, least, most
):
    process, lulls = Process(monkeypatch, busy_until), Lulls(patience)
    assert lulls.run(process.work) == "done"
    assert least <= lulls.napped <= most
    assert process.now == pytest.approx(0.2 + lulls.napped)


def test_a_short_piece_of_work_ends_on_a_busy_server_with_patience_to_spare(monkeypatch):
    process, lulls = Process(monkeypatch, busy_until=99), Lulls(patience=9)
    lulls.run(lambda: process.work(steps=40, each=0.0001))
    assert 0 < lulls.napped < 1


def test_work_that_nobody_runs_in_lulls_never_naps_even_after_some_that_failed(monkeypatch):
    process = Process(monkeypatch, busy_until=99)
    with pytest.raises(ZeroDivisionError):
        Lulls(patience=9).run(lambda: 1 / 0)
    process.work()
    assert process.now == pytest.approx(0.2)
