"""Work in a second thread slows every move that it meets, so it begins between moves."""

import asyncio
import time

_GLANCE = 0.02
_QUIET = 0.05
"""Of a core."""


async def lull(latest: float) -> None:
    """Returns once the process is quiet, or at this time of the event loop if it never is."""
    now = asyncio.get_running_loop().time
    while (began := now()) < latest:
        used = time.process_time()
        await asyncio.sleep(_GLANCE)
        if time.process_time() - used < _QUIET * (now() - began):
            return
