"""When to run a full garbage collection, which stalls every table for as long as it takes."""

import asyncio
import gc

from nicegui import Client, app

_FEWEST_PAGES = 50


def sweep_after_departures() -> None:
    """Nearly all old garbage is pages that have gone, so wait for as many as there are left.

    Python's own rule is fooled by each page's timers, and sweeps a full house every minute.
    """
    gone = 0

    def count() -> None:
        nonlocal gone
        gone += 1
        if gone >= max(_FEWEST_PAGES, len(Client.instances)):
            gone = 0
            asyncio.get_running_loop().call_soon(gc.collect)

    gc.freeze()
    gc.set_threshold(700, 10, 1_000)
    app.on_delete(count)
