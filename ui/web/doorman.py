"""Middleware that every request passes: cookies, headers, and the limits on connections."""

from collections import Counter

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core import limits
from core.refusal import Refusal, Why
from ui.web.guards import drop_unconnected_pages
from ui.web.plain import refusal_page
from ui.web.site import Site
from ui.web.visit import address_of, visit_of

_HEADERS = {
    # NiceGUI needs inline scripts and eval. What this forbids is framing, and other hosts.
    "Content-Security-Policy": (
        "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; connect-src 'self' ws: wss:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_ALWAYS_SERVED = ("/healthz", "/static/", "/_nicegui/")
_TRY_AGAIN_LATER = 1013


class Doorman:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._sockets: Counter[str] = Counter()
        self._sockets_in_all = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(Request(scope), receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _request(self, request: Request, receive: Receive, send: Send) -> None:
        scope, app = request.scope, self._app
        if self._is_full(address_of(request)) and not scope["path"].startswith(_ALWAYS_SERVED):
            app = refusal_page(visit_of(self._site, request), Refusal(Why.SERVER_FULL))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if "x-nicegui-content" in headers:
                    for cookie in visit_of(self._site, request).renewed_cookies:
                        headers.append("Set-Cookie", cookie)
                    drop_unconnected_pages()
            await send(message)

        await app(scope, receive, send_with_headers)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(HTTPConnection(scope))
        if self._is_full(address):
            await send({"type": "websocket.close", "code": _TRY_AGAIN_LATER})
            return
        self._sockets[address] += 1
        self._sockets_in_all += 1
        try:
            await self._app(scope, receive, send)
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
