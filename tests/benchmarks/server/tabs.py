"""Light clients that acknowledge messages as a browser does, and note what they see and when."""

import asyncio
import contextlib
from itertools import count
from time import perf_counter

from tests.client import Browser, Tab
from ui.site.visit import SECRET_COOKIE

LANGUAGE = "es"
ACK_EVERY = 3

_homes = count()


class AckingTab(Tab):
    async def connect(self):
        await super().connect()
        self._acks = asyncio.create_task(self._acknowledge())

    async def disconnect(self):
        self._acks.cancel()
        await super().disconnect()

    async def _acknowledge(self):
        acked = 0
        with contextlib.suppress(ConnectionError):
            while True:
                await asyncio.sleep(ACK_EVERY)
                if acked < self._next_message:
                    acked = self._next_message
                    await self.emit("ack", {"client_id": self.client_id, "next_message_id": acked})


class TimedTab(AckingTab):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.turns_seen = {}
        """When each turn number arrived."""

    async def tap(self, do, *arguments, **options):
        await super().tap(do, *arguments, **options)
        assert not self.toast, f"{do} was refused: {self.toast}"

    def first_saw_beyond(self, turn):
        return min(at for seen, at in self.turns_seen.items() if seen > turn)

    async def _receive(self, data):
        now, turn = perf_counter(), self.turn
        await super()._receive(data)
        if self.turn != turn:
            self.turns_seen[self.turn] = now


class BareTab(AckingTab):
    async def click(self):
        """Returns once the label has changed."""
        before = self._label
        await self.emit("event", {**self._button, "client_id": self.client_id, "args": []})
        await self.until(lambda: self._label != before)

    def _update(self, elements):
        for key, element in elements.items():
            if element["tag"] == "q-btn":
                self._button = {"id": int(key), "listener_id": element["events"][0]["listener_id"]}
            elif "text" in element:
                self._label = element["text"]


class Home(Browser):
    """A browser at a loopback address of its own, so that the server's limits stay as they are."""

    def __init__(self, server, secret=None, tab=TimedTab):
        high, low = divmod(next(_homes), 250)
        super().__init__(server.url, LANGUAGE, source=f"127.0.{high + 1}.{low + 1}", record=False)
        self._tab = tab
        if secret:
            self.session.cookie_jar.update_cookies({SECRET_COOKIE: secret})

    def new_tab(self, link, page):
        return self._tab(self, link, page)


async def visit(server, path="/", secret=None):
    return await Home(server, secret).open(path)


async def visit_bare(server):
    return await Home(server, tab=BareTab).open()


async def leave(*tabs):
    for tab in tabs:
        await tab.browser.close()
