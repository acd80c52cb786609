"""Freeing a page that has gone without a full garbage collection, which stalls every table.

That takes there being no cycle of references. A page's parts know it only weakly, and so do a
table's. The cycles that run through NiceGUI and its sockets are cut from here.
"""

import asyncio
import gc

from nicegui import Client, app

from ui.web import internals

_SWEEP_EVERY, _FULL_SWEEP_EVERY = 0.1, 3600
"""In seconds. A full sweep also waits until a quarter of all objects are new."""


def free_pages_as_they_go() -> None:
    internals.cut_socket_cycles()
    app.on_delete(_let_go)
    gc.freeze()
    gc.enable()  # main.py starts without it
    # Python's own rule is fooled by each page's timers, and sweeps a full house every minute.
    gc.set_threshold(700, 10, round(_FULL_SWEEP_EVERY / _SWEEP_EVERY))
    app.on_startup(_sweep_the_young)


async def _sweep_the_young() -> None:
    """Python waits until more is made than freed. On a busy server that is one long stall."""
    while True:
        await asyncio.sleep(_SWEEP_EVERY)
        gc.collect(1)


def _let_go(page: Client) -> None:
    """The page's own handlers have run by now."""
    internals.cut_page_cycles(page)
    if all(other is page for other in app.clients()):
        # Nobody is left to stall, so take whatever faults and broken connections left behind.
        asyncio.get_running_loop().call_soon(gc.collect)
