"""The requests that `sobremesa check` makes. None follows a redirect, or carries a secret."""

import asyncio
import os
import socket
import ssl
from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple, TypeVar

import aiohttp
from pydantic import TypeAdapter

from ui.site.echo import ECHO_PATH, Echo

T = TypeVar("T")
PATIENCE = 10
_LONGEST_ANSWER = 10_000
_AGENT = {"User-Agent": "sobremesa-check"}  # Cloudflare refuses some libraries' own


class NoAnswer(Exception):
    def __init__(self, why: str, status: int = 0) -> None:
        """`status` is that of an answer which was not the one wanted."""
        super().__init__(why)
        self.status = status


class Answer(NamedTuple):
    status: int
    location: str
    body: bytes


def get(url: str, headers: Mapping[str, str] | None = None) -> Answer:
    async def ask(session: aiohttp.ClientSession) -> Answer:
        async with session.get(url, headers=headers, allow_redirects=False) as response:
            body = b""
            while len(body) < _LONGEST_ANSWER and (more := await response.content.readany()):
                body += more
            return Answer(response.status, response.headers.get("Location", ""), body)

    return _run(ask)


def reflect(lobby: str, headers: Mapping[str, str] | None = None) -> Echo:
    answer = get(lobby + ECHO_PATH, headers)
    try:
        return TypeAdapter(Echo).validate_json(answer.body)
    except ValueError as error:
        raise NoAnswer(f"HTTP {answer.status}", answer.status) from error


def first_message(url: str) -> object:
    async def ask(session: aiohttp.ClientSession) -> object:
        async with session.ws_connect(url) as websocket:
            return (await websocket.receive()).data

    return _run(ask)


def own_address_towards(host: str, port: int) -> str:
    """Raises `OSError`."""
    with socket.create_connection((host, port), PATIENCE) as connection:
        return str(connection.getsockname()[0])


def certificate_life(host: str, port: int) -> tuple[float, float]:
    """When it began and when it ends. Raises `OSError`, also if it is not to be trusted."""
    with (
        socket.create_connection((host, port), PATIENCE) as plain,
        ssl.create_default_context().wrap_socket(plain, server_hostname=host) as secured,
    ):
        fields = secured.getpeercert() or {}
    began, ends = (ssl.cert_time_to_seconds(str(fields[key])) for key in ("notBefore", "notAfter"))
    return began, ends


def _run(ask: Callable[[aiohttp.ClientSession], Awaitable[T]]) -> T:
    async def in_a_session() -> T:
        # The certificate has a line of its own, and a bad one should not hide the other faults.
        connector = aiohttp.TCPConnector(ssl=False)
        async with aiohttp.ClientSession(connector=connector, headers=_AGENT) as session:
            return await asyncio.wait_for(ask(session), PATIENCE)

    try:
        return asyncio.run(in_a_session())
    except TimeoutError as error:
        raise NoAnswer(f"no answer in {PATIENCE} s") from error
    except aiohttp.WSServerHandshakeError as error:
        raise NoAnswer(f"HTTP {error.status}", error.status) from error
    except aiohttp.ClientConnectorError as error:
        raise NoAnswer(reason_of(error.os_error)) from error
    except aiohttp.ClientError as error:
        raise NoAnswer("what came back was not HTTP") from error


def reason_of(error: OSError) -> str:
    if isinstance(error, socket.gaierror):
        return "the name is unknown"
    if isinstance(error, ssl.SSLCertVerificationError):
        return error.verify_message.rstrip(".")
    if isinstance(error, ssl.SSLError):
        return "the TLS handshake failed"
    return os.strerror(error.errno).lower() if error.errno else "no connection"
