"""Middleware that every request passes: cookies, headers, and the limits on connections."""

import asyncio
import logging
from collections import Counter

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core import limits
from core.basics.throttle import Throttle
from core.refusal import Refusal, Why
from ui.site.paths import SUBSCRIPTION_PATH
from ui.site.site import Site
from ui.site.visit import HEAD_ONLY, PREFIX, address_of, visit_of
from ui.web import internals
from ui.web.page_limits import drop_unconnected_pages
from ui.web.polling import Polling
from ui.web.static_pages import failure_page, refusal_page

# NiceGUI needs inline scripts and eval. What this forbids is framing, and other hosts.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; connect-src 'self' ws: wss:{own}; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
)
_HEADERS = {
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_ALWAYS_SERVED = ("/healthz", "/static/", "/_nicegui/")

logger = logging.getLogger(__name__)


class RequestGuard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        own = f" {site.address.lasting_url}/healthz" if site.address.lasting_url else ""
        self._headers = {**_HEADERS, "Content-Security-Policy": _POLICY.format(own=own)}
        self._sockets: Counter[str] = Counter()
        self._sockets_in_all = 0
        self._pages = Throttle(limits.PAGES)
        self._polling = Polling(self._socket)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            # Some chat apps try a link with HEAD first. The web server leaves the body out.
            if scope["method"] == "HEAD":
                scope = {**scope, "method": "GET", HEAD_ONLY: True}
            await self._request(Request(scope), receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:  # the server's lifespan
            internals.before_shutdown(self._polling.end_all)
            await self._app(scope, receive, send)

    async def _request(self, request: Request, receive: Receive, send: Send) -> None:
        request.scope[PREFIX] = internals.forwarded_prefix(request)
        answering = False

        async def send_with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                headers = MutableHeaders(scope=message)
                headers.update(self._headers)
                # Told nothing, Chromium keeps a 410 for ever, and Cloudflare a script for hours.
                headers.setdefault("Cache-Control", "private, no-cache")
                if internals.is_live_page(headers):
                    for cookie in visit_of(self._site, request).renewed_cookies:
                        headers.append("Set-Cookie", cookie)
                    drop_unconnected_pages()
            await send(message)

        try:
            await self._answerer(request)(request.scope, receive, send_with_headers)
        except Exception:
            if answering:
                raise
            # Not NiceGUI's own page, which shows the exception. Nor the path, which may be secret.
            logger.exception("A request failed")
            drop_unconnected_pages()
            page = failure_page(visit_of(self._site, request))
            await page(request.scope, receive, send_with_headers)

    def _answerer(self, request: Request) -> ASGIApp:
        path = request.scope["path"]
        if path.startswith(internals.SOCKET_PATH) and request.method in ("GET", "POST"):
            return self._polling
        if request.method != "GET" and (request.method, path) != ("POST", SUBSCRIPTION_PATH):
            return Response(status_code=405, headers={"Allow": "GET, HEAD"})
        if "\0" in path:
            return refusal_page(visit_of(self._site, request), Refusal(Why.NO_SUCH_TABLE))
        if path.startswith(_ALWAYS_SERVED):
            return self._app
        if self._is_full(address_of(request)):
            return refusal_page(visit_of(self._site, request), Refusal(Why.SERVER_FULL))
        if not self._pages.take(address_of(request)):
            return refusal_page(visit_of(self._site, request), Refusal(Why.TOO_FAST))
        return self._app

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A websocket, or a session of polling in the shape of one."""
        address = address_of(HTTPConnection(scope))
        if self._is_full(address) or not internals.is_page_socket(scope):
            await send({"type": "websocket.close"})
            return
        self._sockets[address] += 1
        self._sockets_in_all += 1
        try:
            await self._app(scope, _screened(receive), send)
        finally:
            self._sockets_in_all -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def _is_full(self, address: str) -> bool:
        return (
            self._sockets_in_all >= limits.CONNECTIONS_IN_ALL
            or self._sockets[address] >= limits.CONNECTIONS_AN_ADDRESS
        )


def _screened(receive: Receive) -> Receive:
    """Only what a page would send. A socket that floods is read slowly, to spare the rest."""
    pace = Throttle(limits.MESSAGES)

    async def next_message() -> Message:
        while True:
            while not pace.take(None):  # noqa: ASYNC110 - it waits for time, not for an event
                await asyncio.sleep(limits.MESSAGES.every)
            message = await receive()
            is_frame = message["type"] == "websocket.receive"
            if not is_frame or internals.is_page_message(message.get("text")):
                return message

    return next_message
