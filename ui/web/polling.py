"""Engine.IO's long polling, for a browser whose websockets hang or are blocked.

Each session is handed on as a websocket, so one gate counts, paces and screens both kinds.
Engine.IO's own polling would need a second gate, and does not notice a tab that has closed.
"""

import asyncio
import json
from collections import deque
from collections.abc import Callable

from nicegui import background_tasks
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core import limits

_SEPARATOR = "\x1e"
_CLOSE = "1"
_UPGRADE = {b"connection": b"upgrade", b"upgrade": b"websocket"}


class Polling:
    """A GET opens a session. Then a GET waits for our packets, and a POST brings the page's."""

    def __init__(self, serve_websocket: ASGIApp) -> None:
        self._serve_websocket = serve_websocket
        self._sessions: dict[str, _Session] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = await self._answer(Request(scope, receive))
        response = PlainTextResponse(answer, 200 if answer else 400, {"Cache-Control": "no-store"})
        await response(scope, receive, send)

    def end_all(self) -> None:
        for session in self._sessions.values():
            session.end()

    async def _answer(self, request: Request) -> str | None:
        query = request.query_params
        if query.get("transport") != "polling":
            return None
        if "sid" not in query:
            return await self._open(request) if request.method == "GET" else None
        session = self._sessions.get(query["sid"])
        return await session.answer(request) if session else None

    async def _open(self, request: Request) -> str | None:
        session = _Session()
        scope = _as_websocket(request.scope)
        serving = background_tasks.create(
            self._serve_websocket(scope, session.receive, session.send), name="polling"
        )
        serving.add_done_callback(lambda _: session.end())
        greeting = await session.answer(request)
        if not greeting or session.ended:
            return None
        sid = json.loads(greeting[1:])["sid"]
        self._sessions[sid] = session
        serving.add_done_callback(lambda _: self._sessions.pop(sid))
        return greeting


class _Session:
    """HTTP requests on the browser's side, and a websocket's `receive` and `send` on ours."""

    def __init__(self) -> None:
        self.ended = False
        self._incoming: deque[Message] = deque([{"type": "websocket.connect"}])
        self._outgoing: list[str] = []
        self._answering: set[str] = set()
        self._last_poll: str | None = None
        self._changed = asyncio.Event()
        self._countdown: asyncio.TimerHandle | None = None

    async def receive(self) -> Message:
        await self._until(lambda: bool(self._incoming))
        if not self._incoming:
            return {"type": "websocket.disconnect", "code": 1000}
        self._announce()
        return self._incoming.popleft()

    async def send(self, message: Message) -> None:
        if message["type"] == "websocket.close":
            self.end()
        elif message["type"] == "websocket.send":
            self._outgoing.append(message["text"])
            self._announce()

    async def answer(self, request: Request) -> str | None:
        # The protocol allows one GET and one POST at a time, which also bounds what is held.
        if request.method in self._answering or self._is_repeated(request):
            self.end()
            return None
        self._answering.add(request.method)
        try:
            return await (self._poll(request) if request.method == "GET" else self._post(request))
        finally:
            self._answering.remove(request.method)

    def end(self) -> None:
        self.ended = True
        self._announce()

    def _is_repeated(self, request: Request) -> bool:
        """A browser quietly asks again when an answer is lost. Only reconnecting recovers it."""
        stamp = request.query_params.get("t")
        return stamp is not None and stamp == self._last_poll

    async def _poll(self, request: Request) -> str:
        self._last_poll = request.query_params.get("t")
        if self._countdown:
            self._countdown.cancel()
        watching = asyncio.create_task(self._end_on_hang_up(request))
        try:
            await self._until(lambda: bool(self._outgoing))
        finally:
            watching.cancel()
        loop = asyncio.get_running_loop()
        self._countdown = loop.call_later(limits.SECONDS_BETWEEN_POLLS, self.end)
        packets, self._outgoing = self._outgoing, []
        return _SEPARATOR.join(packets) or _CLOSE

    async def _post(self, request: Request) -> str | None:
        """Answered once its packets have been read, so a page that floods is made to wait."""
        body = await _small_body(request)
        if body is None or self.ended:
            self.end()
            return None
        packets = body.decode(errors="replace").split(_SEPARATOR)
        self._incoming.extend({"type": "websocket.receive", "text": text} for text in packets)
        self._announce()
        await self._until(lambda: not self._incoming)
        if _CLOSE in packets:
            self.end()
        return "ok"

    async def _end_on_hang_up(self, request: Request) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        self.end()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not (condition() or self.ended):
            await self._changed.wait()

    def _announce(self) -> None:
        self._changed.set()
        self._changed.clear()


def _as_websocket(scope: Scope) -> Scope:
    return {
        **scope,
        "type": "websocket",
        "query_string": scope["query_string"].replace(b"transport=polling", b"transport=websocket"),
        "headers": list((dict(scope["headers"]) | _UPGRADE).items()),
    }


async def _small_body(request: Request) -> bytes | None:
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limits.MESSAGE_BYTES:
                return None
    except ClientDisconnect:
        return None
    return body
