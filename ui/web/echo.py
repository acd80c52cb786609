"""Middleware that shows a request to its sender: `sobremesa check`, or a page trying its cookie."""

import contextlib

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from ui.site.echo import ECHO_PATH, Echo
from ui.site.site import Site
from ui.site.visit import PREFIX, SECRET_COOKIE, Visit
from ui.web import internals

_SOCKET_PATH = f"{internals.SOCKET_PATH}mirror"
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class EchoRequests:
    """It stands before any proxy is believed, so it still sees who connected."""

    def __init__(self, app: ASGIApp, site: Site, folder_id: str) -> None:
        self._app = app
        self._site = site
        self._folder_id = folder_id

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] == ECHO_PATH:
            await self._echo(Request(scope))(scope, receive, send)
        elif scope["type"] == "websocket" and scope["path"] == _SOCKET_PATH:
            socket = WebSocket(scope, receive, send)
            with contextlib.suppress(WebSocketDisconnect):
                await socket.accept()
                await socket.send_text(self._site.run)
                await socket.close()
        else:
            await self._app(scope, receive, send)

    def _echo(self, request: Request) -> JSONResponse:
        peer = request.client.host if request.client else ""
        trusted = bool(peer) and self._site.address.trusts(peer)
        proto = request.headers.get("x-forwarded-proto", "")
        as_pages_see_it = {
            **request.scope,
            "scheme": "https" if trusted and proto == "https" else "http",
            PREFIX: internals.forwarded_prefix(request),
        }
        visit = Visit(self._site, Request(as_pages_see_it))
        hops = ",".join(request.headers.getlist("x-forwarded-for")).replace(",", " ").split()
        echo = Echo(
            run=self._site.run,
            folder=self._folder_id,
            socket_path=_SOCKET_PATH,
            prefix=visit.prefix,
            secure=visit.cookies.secure,
            cookie=visit.brought_cookie,
            mark=visit.mark,
            peer=peer,
            trusted=trusted,
            forwarded_for=hops,
            forwarded_proto=proto,
        )
        response = JSONResponse(echo._asdict(), headers=_HEADERS)
        if visit.brought_cookie:  # a new secret has come back, so it is this browser's for good
            response.headers.append("Set-Cookie", visit.cookie(SECRET_COOKIE, visit.secret))
        return response
