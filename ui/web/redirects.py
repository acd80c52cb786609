"""Middleware that keeps every redirect right behind a proxy."""

from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.site.address import Address


class Redirects:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        self._address = address
        self._public = urlsplit(address.url if address.public_url else "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
        elif self._should_be_https(Request(scope)):
            query = scope["query_string"].decode("latin-1")
            secure = self._address.url + quote(scope["path"]) + (query and f"?{query}")
            # Temporary, since a browser would remember a permanent one if the host gave up HTTPS.
            await RedirectResponse(secure, 307)(scope, receive, send)
        else:
            await self._app(scope, receive, _with_rooted_location(send))

    def _should_be_https(self, request: Request) -> bool:
        """Over HTTP a browser refuses the public name's cookie. Another name has its own."""
        return (
            self._public.scheme == "https"
            and request.headers.get("x-forwarded-proto") == "http"
            and request.url.hostname == self._public.hostname
            and request.client is not None
            and self._address.trusts(request.client.host)
        )


def _with_rooted_location(send: Send) -> Send:
    """Starlette's 307 is to a whole URL. As a bare path, NiceGUI gives it the prefix."""

    async def send_rooted(message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 307:
            headers = MutableHeaders(scope=message)
            target = urlsplit(headers["Location"])
            path = "/" + target.path.lstrip("/")
            headers["Location"] = target._replace(scheme="", netloc="", path=path).geturl()
        await send(message)

    return send_rooted
