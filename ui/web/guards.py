"""Bounds that NiceGUI lacks. They lean on its internals, so pyproject.toml pins its version."""

import contextlib
from collections import Counter
from collections.abc import Callable
from typing import Any

from nicegui import Client, app, core

from core import limits

_Handler = Callable[[str, Any], None]


def drop_unconnected_pages() -> None:
    """Every GET holds a client for a minute, whether or not a browser ever connects to it.

    The busiest address loses its oldest first, so a slow phone gets in during a flood.
    """
    if len(Client.instances) <= limits.UNCONNECTED_PAGES:
        return
    # Not `has_socket_connection`, which would also catch a phone that is asleep.
    waiting = [client for client in Client.instances.values() if client.environ is None]
    while len(waiting) > limits.UNCONNECTED_PAGES:
        busiest = Counter(client.ip for client in waiting).most_common(1)[0][0]
        oldest = next(client for client in waiting if client.ip == busiest)
        waiting.remove(oldest)
        oldest.delete()


def guard_sockets() -> None:
    """Small messages, over websockets only, and none that can write to the server's log."""
    core.sio.eio.max_http_buffer_size = limits.MESSAGE_BYTES
    core.sio.eio.transports = app.config.socket_io_js_transports = ["websocket"]
    handlers: dict[str, _Handler] = core.sio.handlers["/"]
    del handlers["log"], handlers["javascript_response"]
    for name in ("event", "ack"):
        handlers[name] = _ignoring_nonsense(handlers[name])


def _ignoring_nonsense(handler: _Handler) -> Callable[..., None]:
    def guarded(socket_id: str, message: Any = None, *more: Any) -> None:
        with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError):
            handler(socket_id, message)

    return guarded
