"""Running the site until it is told to stop."""

import asyncio
import contextlib
import gc
import logging
import math
from collections.abc import Callable, Coroutine, Iterable
from functools import cache, partial
from typing import Any

from nicegui import app, background_tasks, binding, ui
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from core import limits
from core.refusal import Refusal
from ui.kit.assets import FILES
from ui.site.site import Site
from ui.web import circle_routes, internals, new_address, routes  # noqa: F401 - they register pages
from ui.web.echo import EchoRequests
from ui.web.page_limits import guard_sockets
from ui.web.redirects import Redirects
from ui.web.request_guard import RequestGuard

Chore = Callable[[], Coroutine[Any, Any, None]]

_HOUR = 60 * 60
# Caddy reuses an idle connection for 2 minutes, and a POST is lost if we close it just then.
_IDLE_SECONDS, _IDLE_SECONDS_BEHIND_A_PROXY = 5, 130

logger = logging.getLogger(__name__)


def serve(
    site: Site,
    chores: Iterable[Chore],
    on_ready: Callable[[], None],
    on_stop: Callable[[], None],
    folder_id: str,
) -> None:
    """`chores` run beside the pages; `on_stop` is called once the last action is on disk."""
    app.state.site = site
    app.add_middleware(RequestGuard, site=site)
    if proxied := site.address.trusted_proxy:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=proxied)
    # Each stands in front of those added before it.
    app.add_middleware(Redirects, address=site.address)
    app.add_middleware(EchoRequests, site=site, folder_id=folder_id)
    guard_sockets()
    internals.let_pages_load_light()
    internals.start_no_process_pool()
    binding.MAX_PROPAGATION_TIME = math.inf  # or any pause of a busy Pi is logged as a slow binding
    for chore in chores:
        app.on_startup(partial(_start, chore))
    app.on_startup(partial(_start, partial(_clear_unstarted, site)))
    app.on_startup(site.lobby.circles.catch_up_all)
    app.on_shutdown(site.lobby.close)
    if site.notices:
        app.on_startup(partial(_start, site.notices.keep_reminding))
        app.on_shutdown(site.notices.close)
    # With the libraries in it, a full collection stops a quarter of a core for 0.7 s.
    app.on_startup(gc.freeze)
    app.on_shutdown(on_stop)
    app.on_shutdown(lambda: logger.info("Stopped"))
    ui.run(
        host=site.address.host,
        port=site.address.port,
        title="Sobremesa",
        favicon=FILES["icon-192.png"],
        dark=None,
        reload=False,
        show=False,
        show_welcome_message=False,
        tailwind=False,
        reconnect_timeout=30,
        message_history_length=20,
        gzip_middleware_factory=partial(GZipMiddleware, compresslevel=5),
        ws_per_message_deflate=False,
        ws_ping_interval=None,  # Engine.IO has pings of its own
        ws_max_size=limits.MESSAGE_BYTES,
        proxy_headers=False,
        server_header=False,
        uvicorn_logging_level="error",  # its warnings are about strangers' malformed requests
        callback_notify=_on_first_heartbeat(on_ready),
        timeout_graceful_shutdown=1,
        timeout_keep_alive=_IDLE_SECONDS_BEHIND_A_PROXY if proxied else _IDLE_SECONDS,
    )


def _on_first_heartbeat(callback: Callable[[], None]) -> Chore:
    """Start-up handlers run before the port is open. Uvicorn's heartbeat begins just after."""
    once = cache(callback)

    async def heartbeat() -> None:
        once()

    return heartbeat


def _start(chore: Chore) -> None:
    background_tasks.create(chore())


async def _clear_unstarted(site: Site) -> None:
    while True:
        await asyncio.sleep(_HOUR)
        with contextlib.suppress(Refusal):  # storage has logged it, and the next hour tries again
            await site.lobby.clear_unstarted()
