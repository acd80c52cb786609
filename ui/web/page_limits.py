"""Bounds that NiceGUI lacks."""

import contextlib
import sys
from collections import Counter

from nicegui import Client, app

from core import limits
from ui.site.visit import visit_of
from ui.web import internals


def drop_unconnected_pages() -> None:
    """A GET holds a page for a minute, and a table's closed socket for half an hour."""
    idle = [page for page in app.clients() if not page.has_socket_connection]
    # Counted apart, so that a flood of GETs costs nothing to a phone that is asleep.
    unconnected = [page for page in idle if not internals.has_ever_connected(page)]
    disconnected = [page for page in idle if internals.has_ever_connected(page)]
    _drop_beyond(limits.WAITING_PAGES, unconnected)
    _drop_beyond(limits.WAITING_PAGES, disconnected)


def guard_sockets() -> None:
    """Small messages, and nothing kept for a tab that has gone."""
    internals.limit_messages(limits.MESSAGE_BYTES)
    internals.ignore_unknown_listeners()
    app.storage.max_tab_storage_age = 0
    _allow_open_files(4 * limits.CONNECTIONS_IN_ALL)


def _allow_open_files(wanted: int) -> None:
    """With the usual 1,024, sockets within our limits would leave no file for saving a move."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 < soft < allowed:
            with contextlib.suppress(ValueError, OSError):  # macOS has a ceiling of its own
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _drop_beyond(most: int, pages: list[Client]) -> None:
    """The busiest address loses its oldest first, so a slow phone gets in during a flood."""
    while len(pages) > most:
        addresses = [visit_of(app.state.site, page.request).visitor.address for page in pages]
        busiest = Counter(addresses).most_common(1)[0][0]
        internals.drop_page(pages.pop(addresses.index(busiest)))
