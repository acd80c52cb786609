import asyncio

import pytest

from ui.kit import turnstile

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def own_turnstile(monkeypatch):
    """A lock belongs to the first event loop that waits for it."""
    monkeypatch.setattr(turnstile, "_one_at_a_time", asyncio.Lock())


async def test_a_move_gets_through_between_two_arrivals_who_keep_their_order():
    done, first_is_in = [], asyncio.Event()

    async def arrive(name):
        await turnstile.let_moves_pass()
        done.append(name)
        first_is_in.set()

    async def move():
        await first_is_in.wait()
        for _ in range(8):
            await asyncio.sleep(0)
        done.append("move")

    await asyncio.gather(arrive("ana"), arrive("biel"), arrive("cris"), move())
    assert done == ["ana", "move", "biel", "cris"]


async def test_a_visitor_who_gives_up_holds_up_nobody():
    first, second = (asyncio.create_task(turnstile.let_moves_pass()) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert first.cancelled()
