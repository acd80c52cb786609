"""What is no move goes through here, so that a move waits for one such thing and not for all.

The event loop is fair: between a move's every two steps, it would take one of everyone else's.
"""

import asyncio

STEPS = 12
"""More rounds of the loop than a move takes, from its socket to its opponents'."""

_one_at_a_time = asyncio.Lock()


async def let_moves_pass() -> None:
    """It costs nothing on an idle server. The caller has the loop until it next waits."""
    async with _one_at_a_time:
        for _ in range(STEPS):
            await asyncio.sleep(0)
