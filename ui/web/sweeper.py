"""Freeing a page that has gone without a full garbage collection, which stalls every table.

That takes there being no cycle of references. A page's parts know it only weakly, and so do a
table's. The cycles that run through NiceGUI and its sockets are cut here.
"""

import asyncio
import contextlib
import gc
from typing import Any

from engineio.async_drivers.asgi import WebSocket
from nicegui import Client, app, core


class _Socket(WebSocket):  # type: ignore[misc]
    async def __call__(self, environ: dict[str, Any]) -> Any:
        # Each socket gets a new class, a cycle, for a body that it never has. Let that die young.
        environ.pop("wsgi.input", None)
        return await super().__call__(environ)

    async def wait(self) -> Any:
        """None also says that it has closed. The error's traceback would hold its own task."""
        with contextlib.suppress(OSError):
            return await super().wait()


def free_pages_as_they_go() -> None:
    core.sio.eio._async = core.sio.eio._async | {"websocket": _Socket}
    app.on_delete(_let_go)
    gc.freeze()
    # Python's own rule is fooled by each page's timers, and sweeps a full house every minute.
    gc.set_threshold(700, 10, 1_000)


def _let_go(client: Client) -> None:
    """The page's own handlers have run by now."""
    for handlers in (client.connect_handlers, client.disconnect_handlers, client.delete_handlers):
        handlers.clear()
    if len(Client.instances) == 1:
        # Nobody is left to stall, so take whatever faults and broken connections left behind.
        asyncio.get_running_loop().call_soon(gc.collect)
