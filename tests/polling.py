"""Long polling for tests/client.py, in the shape of aiohttp's websocket."""

import asyncio
import contextlib
import json
from collections import deque

import aiohttp
import pytest
from yarl import URL

SEPARATOR = "\x1e"

on_either_transport = pytest.mark.parametrize("transport", ["websocket", "polling"])


class PolledSocket:
    def __init__(self, session, url):
        self.url = URL(url)
        self._session = session
        self._packets = deque()
        self._posting = asyncio.Lock()

    @classmethod
    async def connect(cls, session, url):
        socket = cls(session, url)
        await socket._poll()
        socket.url = socket.url.update_query(sid=json.loads(socket._packets[0][1:])["sid"])
        return socket

    def __aiter__(self):
        return self

    async def __anext__(self):
        if not self._packets:
            await self._poll()
        if (packet := self._packets.popleft()) == "1":
            raise StopAsyncIteration
        return aiohttp.WSMessage(aiohttp.WSMsgType.TEXT, packet, None)

    receive = __anext__

    async def send_str(self, text):
        await self.send_bytes(text.encode())

    async def send_bytes(self, body):
        async with self._posting:
            await self._request("POST", body)

    async def close(self):
        with contextlib.suppress(aiohttp.ClientError):
            await self.send_str("1")

    async def _poll(self):
        self._packets.extend((await self._request("GET")).split(SEPARATOR))

    async def _request(self, method, body=None):
        request = self._session.request(method, self.url, data=body, raise_for_status=True)
        async with request as response:
            return await response.text()
