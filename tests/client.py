"""A light stand-in for a browser: it speaks the pages' protocol, and sees only what they see."""

import asyncio
import contextlib
import html
import json
import re
import uuid
from urllib.parse import urlencode

import aiohttp

from tests.placements import free_line
from tests.polling import PolledSocket

PATIENCE = 30


class Browser:
    """A cookie jar. `received` has all that the server ever sent to it."""

    def __init__(
        self, url, language="en", *, headers=None, source=None, record=True, transport="websocket"
    ):
        self.url = url
        self.transport = transport
        self.received = [] if record else None
        self.tabs = []
        self.session = aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            headers={"Accept-Language": language, **(headers or {})},
            connector=aiohttp.TCPConnector(local_addr=source and (source, 0), force_close=True),
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.close()

    async def close(self):
        for tab in list(self.tabs):
            await tab.close()
        await self.session.close()

    @property
    def secret(self):
        cookies = {cookie.key: cookie.value for cookie in self.session.cookie_jar}
        return cookies.get("sobremesa") or cookies["sobremesa_first"]

    async def get(self, path, **options):
        async with self.session.get(self.url + path.removeprefix(self.url), **options) as response:
            text = await response.text()
        if self.received is not None:
            self.received.append(f"{response.headers}\n{text}")
        return response, text

    async def open(self, path="/"):
        response, text = await self.get(path)
        assert response.status == 200, f"{path} answered {response.status}"
        tab = self.new_tab(str(response.url), text)
        await tab.connect()
        self.tabs.append(tab)
        return tab

    async def connect(self, url):
        if self.transport == "polling":
            return await PolledSocket.connect(self.session, url)
        return await self.session.ws_connect(url)

    def new_tab(self, link, page):
        return Tab(self, link, page)

    async def open_table(self, game, **form):
        lobby = await self.open()
        await lobby.tap("new", game)
        defaults = {
            "players": "4" if game.startswith("bolas") else "2",
            "model": "28",
            "category": "B",
            "closure": "others",
        }
        await lobby.tap("open", form={**defaults, "key": "a key", "level": "easy", **form})
        assert not lobby.toast, lobby.toast
        return await lobby.follow()

    async def sit(self, link, name, key="a key"):
        tab = await self.open(link)
        await tab.tap("sit", tab.value_of("sit"), form={"name": name, "key": key})
        return tab


class Tab:
    def __init__(self, browser, link, page):
        self.browser = browser
        self.link = link
        self.regions = {}
        self.confirmed = 0
        self.sent_to = None
        self.bytes_received = 0
        self.closed = False
        self.client_id = re.search(r"'client_id': '([^']+)'", page)[1]
        elements = json.loads(re.search(r"String\.raw`(.*?)`", page, re.S)[1])
        events = elements["0"].get("events", ())
        self._listeners = {event["type"]: event["listener_id"] for event in events}
        self.listener = self._listeners.get("tap")
        self._identity = {"tab_id": str(uuid.uuid4()), "document_id": str(uuid.uuid4())}
        self._serial = self._next_message = 0
        self._changed = asyncio.Event()
        self._update(elements)

    async def connect(self):
        query = {"client_id": self.client_id, "next_message_id": self._next_message, "EIO": 4}
        query |= {"implicit_handshake": "true", "transport": self.browser.transport}
        query |= self._identity
        url = f"{self.browser.url}/_nicegui_ws/socket.io/?{urlencode(query)}"
        self.socket = await self.browser.connect(url)
        greeting = (await self.socket.receive()).data
        if not isinstance(greeting, str):
            raise ConnectionResetError("The server closed the connection")
        self.greeting = json.loads(greeting[1:])
        await self.socket.send_str("40")
        self.closed, self._joined = False, False
        self._reader = asyncio.create_task(self._read())
        await self.until(lambda: self._joined)

    async def disconnect(self):
        await self.socket.close()
        await self._reader

    async def close(self):
        self.browser.tabs.remove(self)
        await self.disconnect()

    async def emit(self, name, message):
        await self.socket.send_str("42" + json.dumps([name, message]))

    async def send(self, argument):
        event = {"id": 0, "client_id": self.client_id, "listener_id": self.listener}
        await self.emit("event", {**event, "args": [json.dumps(argument)]})

    async def report(self, what):
        """As static/notices/notices.js does. Nothing answers it."""
        event = {"id": 0, "client_id": self.client_id, "listener_id": self._listeners["receiver"]}
        await self.emit("event", {**event, "args": [json.dumps(what)]})

    async def subscribe(self, push_service):
        """To notices, as static/notices/notices.js does. Returns its channel at that stand-in."""

        def key():
            return re.search(r'data-key="([^"]+)"', self.regions["signals"])

        await self.report({"state": "off", "offered": True, "subscription": None})
        await self.until(key)
        channel = push_service.subscribe(key()[1])
        await self.report({"state": "on", "offered": True, "subscription": channel.as_json})
        await self.until(lambda: "data-subscribed" in self.html)
        return channel

    async def tap(self, do, value="", *, form=None, turn=None):
        """Returns once the server has answered."""
        self._serial = serial = self._serial + 1
        turn = self.turn if turn is None else turn
        tap = {"serial": serial, "do": do, "value": str(value), "form": form or {}, "turn": turn}
        await self.send(tap)
        await self.until(lambda: self.confirmed >= serial)

    async def come_back(self, name, key=None):
        """With no key it asks for a yes."""
        await self.tap("played_before")
        await self.tap("give_name", form={"name": name})
        if self.offers("give_key"):
            await self.tap("give_key" if key else "ask_for_a_yes", form={"key": key or ""})

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self.closed:
                    raise ConnectionResetError("The server closed the connection")
                self._changed.clear()
                await self._changed.wait()

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def follow(self):
        """Go where the server has said to go."""
        await self.until(lambda: self.sent_to)
        await self.close()
        return await self.browser.open(self.sent_to)

    @property
    def html(self):
        return "".join(self.regions.values())

    @property
    def text(self):
        return _text(self.html)

    @property
    def toast(self):
        found = re.search(r'class="toast-text"[^>]*>(.*?)</p>', self.html)
        return _text(found[1]) if found else ""

    @property
    def shown_link(self):
        return re.search(r'class="link" value="([^"]+)"', self.regions["sheet"])[1]

    @property
    def rack(self):
        return "".join(re.findall(r'data-tile="\d+"[^>]*>([^<]+)<', self.regions["rack"]))

    @property
    def turn(self):
        found = re.search(r'data-turn="(\d+)"', self.regions["signals"])
        return int(found[1]) if found else 0

    @property
    def called(self):
        return "data-calling" in self.regions["signals"]

    @property
    def over(self):
        return "/replay/" in self.regions["room"] + self.regions.get("actions", "")

    def offers(self, do):
        return any(f'data-do="{do}"' in region for region in self.regions.values())

    def value_of(self, do):
        return re.search(rf'data-do="{do}" data-value="([^"]*)"', self.html)[1]

    @property
    def can_move(self):
        return self.called or self.offers("go_on")

    async def move(self, rng, tiles=4):
        """One legal step of either game, chosen from what is on the screen."""
        if self.offers("go_on"):
            await self.tap("go_on", self.value_of("go_on"))
        elif "hand" in self.regions:
            balls = re.findall(r'playable[^>]*data-value="(\d+)"', self.regions["hand"])
            await self.tap("play", rng.choice(balls))
        elif self.offers("accept"):
            await self.tap("accept")
        elif "<b>0</b>" in self.regions["scoreboard"]:
            await self.pass_the_turn()
        else:
            await self.lay_out(rng, tiles)
            await self.tap("place")

    async def pass_the_turn(self):
        await self.tap("ask_pass")
        await self.tap("pass")

    async def lay_out(self, rng, tiles):
        areas = re.findall(r"grid-area:(\d+)/(\d+)", self.regions["tiles"] + self.regions["later"])
        occupied = {(int(row) - 1, int(column) - 1) for row, column in areas}
        if self.regions["trial"]:
            await self.tap("recall")
        rack = re.findall(r'data-tile="(\d+)"', self.regions["rack"])[:tiles]
        for tile, (row, column) in zip(rack, free_line(occupied, len(rack), rng), strict=False):
            await self.tap("put", f"{tile} {row * 15 + column}")

    async def play_out(self, rng):
        while True:
            await self.until(lambda: self.over or self.can_move)
            if self.over:
                return
            await self.move(rng)

    async def _read(self):
        with contextlib.suppress(aiohttp.ClientError, ConnectionError):
            async for message in self.socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    await self._receive(message.data)
                    self._changed.set()
        self.closed = True
        self._changed.set()

    async def _receive(self, data):
        self.bytes_received += len(data.encode())
        if self.browser.received is not None:
            self.browser.received.append(data)
        if data == "2":
            await self.socket.send_str("3")
        elif data.startswith("40"):
            self._joined = True
        elif data.startswith("44"):
            raise ConnectionRefusedError(data)
        elif data.startswith("42"):
            name, body = json.loads(data[2:])
            self._next_message = body.pop("_id") + 1
            if name == "update":
                self._update(body)
            elif name == "open":
                self.sent_to = body["path"]

    def _update(self, elements):
        for element in elements.values():
            if element and element["tag"].endswith("region"):
                props = element.get("props", {})
                self.regions[element["class"][0]] = props.get("html", "")
                self.confirmed = props.get("serial", self.confirmed)


def _text(markup):
    return html.unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</?bdi[^>]*>", "", markup)))
