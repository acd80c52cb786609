import asyncio
import time

import pytest

from core.lull import lull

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
