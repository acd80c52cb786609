"""Bounds that NiceGUI lacks. They lean on its internals, so pyproject.toml pins its version."""

import asyncio
import contextlib
import sys
from collections import Counter
from types import SimpleNamespace
from typing import Any

from nicegui import Client, app, core, outbox

from core import limits
from ui.site.visit import visit_of


def drop_unconnected_pages() -> None:
    """A GET holds a page for a minute, and a closed socket for half of one, whoever comes back."""
    if len(Client.instances) <= min(limits.UNCONNECTED_PAGES, limits.DISCONNECTED_PAGES):
        return
    idle = [client for client in Client.instances.values() if not client.has_socket_connection]
    # Counted apart, so that a flood of GETs costs nothing to a phone that is asleep.
    _drop_beyond(limits.UNCONNECTED_PAGES, [page for page in idle if page.environ is None])
    _drop_beyond(limits.DISCONNECTED_PAGES, [page for page in idle if page.environ is not None])


def guard_sockets() -> None:
    """Small messages, over websockets only, and nothing kept for a tab that has gone."""
    core.sio.eio.max_http_buffer_size = limits.MESSAGE_BYTES
    core.sio.eio.transports = app.config.socket_io_js_transports = ["websocket"]
    app.storage.max_tab_storage_age = 0
    _allow_open_files(4 * limits.CONNECTIONS_IN_ALL)
    deliver = core.sio.handlers["/"]["event"]

    def deliver_if_heard(socket_id: str, event: dict[str, Any]) -> None:
        with contextlib.suppress(KeyError):  # for a listener that the page does not have
            deliver(socket_id, event)

    core.sio.on("event", deliver_if_heard)


def _allow_open_files(wanted: int) -> None:
    """With the usual 1,024, sockets within our limits would leave no file for saving a move."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 < soft < allowed:
            with contextlib.suppress(ValueError, OSError):  # macOS has a ceiling of its own
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def let_idle_pages_sleep() -> None:
    """Each page's outbox wakes every second to no purpose: whatever it waits for also wakes it."""
    patient = {"wait_for": lambda waiting, timeout: waiting}
    vars(outbox)["asyncio"] = SimpleNamespace(**vars(asyncio) | patient)


def _drop_beyond(most: int, pages: list[Client]) -> None:
    """The busiest address loses its oldest first, so a slow phone gets in during a flood."""
    while len(pages) > most:
        addresses = [visit_of(app.state.site, page.request).visitor.address for page in pages]
        busiest = Counter(addresses).most_common(1)[0][0]
        oldest = pages.pop(addresses.index(busiest))
        for countdown in oldest._delete_tasks.values():
            countdown.cancel()
        oldest.delete()
