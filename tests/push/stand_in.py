"""A push service on loopback, as strict as RFC 8030, RFC 8292 and Apple's notes.

It shares no code with the sender's library: only the primitives of `cryptography`.
"""

import asyncio
import hmac
import json
import os
import queue
import re
import threading
import time
import uuid
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from aiohttp import web
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

PATIENCE = 30
HANG = "hang"
P256 = ec.SECP256R1()


def decode(text):
    return urlsafe_b64decode(text + "==")


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def point_of(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, private_key, auth):
    """RFC 8291, section 3.4."""
    salt, record_size, sender, record = body[:16], body[16:20], body[21:86], body[86:]
    assert body[20] == len(sender)
    assert len(record) < int.from_bytes(record_size)

    def derive(salt, secret, info):
        return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")

    theirs = ec.EllipticCurvePublicKey.from_encoded_point(P256, sender)
    shared = private_key.exchange(ec.ECDH(), theirs)
    material = derive(auth, shared, b"WebPush: info\0" + point_of(private_key) + sender)
    key = derive(salt, material, b"Content-Encoding: aes128gcm\0")[:16]
    nonce = derive(salt, material, b"Content-Encoding: nonce\0")[:12]
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def token_is_valid(authorization, key, viewers, now):
    """RFC 8292, section 4.2, and Apple's wish for a contact that is not this computer."""
    found = re.fullmatch(r"vapid t=(([\w-]+)\.([\w-]+))\.([\w-]+), ?k=([\w-]+)", authorization)
    if not found or found[5] != key:
        return False
    header, claims, pair = (
        json.loads(decode(found[2])),
        json.loads(decode(found[3])),
        decode(found[4]),
    )
    signature = utils.encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:]))
    signer = ec.EllipticCurvePublicKey.from_encoded_point(P256, decode(key))
    try:
        signer.verify(signature, found[1].encode(), ec.ECDSA(SHA256()))
    except InvalidSignature:
        return False
    return (
        header["alg"] == "ES256"
        and claims["aud"] == viewers
        and now < claims["exp"] <= now + 24 * 3600
        and bool(re.fullmatch(r"mailto:\w+@[\w-]+(\.[\w-]+)+", claims["sub"]))
    )


class Push(NamedTuple):
    headers: dict
    body: bytes
    message: dict | None
    """None where a real browser holds the keys."""


class Channel:
    """One subscription. `answers` are given in turn, each a status with its headers, or `HANG`."""

    def __init__(self, endpoint, server_key, forward=None):
        self.endpoint, self.server_key, self.forward = endpoint, server_key, forward
        self.answers = []
        self.takes_topics = True
        self.pushes = queue.Queue()
        self.private_key, self.auth = ec.generate_private_key(P256), os.urandom(16)

    @property
    def as_json(self):
        keys = {"p256dh": encode(point_of(self.private_key)), "auth": encode(self.auth)}
        return {"endpoint": self.endpoint, "keys": keys}

    def next(self):
        return self.pushes.get(timeout=PATIENCE)


class StandIn:
    """It has a thread of its own, since Playwright and Selenium block theirs."""

    def __init__(self):
        self.channels = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        app = web.Application()
        app.add_routes([web.post("/push/{name}", self._push), web.get("/", self._firefox)])
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)

    def __enter__(self):
        self._thread.start()
        self._run(self._runner.setup())
        self._run(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/"
        return self

    def __exit__(self, *_):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def prelude(self):
        """Makes it the one push service that a server knows, in place of all the real ones."""
        return (
            "import ui.push.addresses\n"
            f"ui.push.addresses.is_push_service = lambda url: url.startswith({self.url!r})\n"
        )

    def subscribe(self, server_key, forward=None):
        name = uuid.uuid4().hex
        self.channels[name] = Channel(f"{self.url}push/{name}", server_key, forward)
        return self.channels[name]

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    async def _push(self, request):
        headers, body = request.headers, await request.read()
        if (channel := self.channels.get(request.match_info["name"])) is None:
            return web.Response(status=404)
        # Without the port: the library leaves it out, and no real service has one.
        viewers, token = "http://127.0.0.1", headers.get("Authorization", "")
        if not token_is_valid(token, channel.server_key, viewers, time.time()):
            return web.json_response({"reason": "BadJwtToken"}, status=403)
        if "Topic" in headers and not channel.takes_topics:
            return web.json_response({"reason": "BadWebPushTopic"}, status=400)
        if len(body) > 4096 or not _has_sound_headers(headers):
            return web.Response(status=400)
        if channel.forward:
            await channel.forward(body)
        text = None if channel.forward else decrypt(body, channel.private_key, channel.auth)
        answer = channel.answers.pop(0) if channel.answers else (201, {})
        channel.pushes.put(Push(dict(headers), body, text and json.loads(text)))
        if answer == HANG:
            await asyncio.Event().wait()
        return web.Response(status=answer[0], headers=answer[1])

    async def _firefox(self, request):
        """The side that Firefox speaks to, at `dom.push.serverURL`."""
        socket = web.WebSocketResponse(protocols=["push-notification"])
        await socket.prepare(request)
        async for frame in socket:
            asked = frame.json()
            answer = {key: asked.get(key) for key in ("messageType", "channelID")} | {"status": 200}
            if answer["messageType"] == "hello":
                await socket.send_json(answer | {"uaid": uuid.uuid4().hex, "use_webpush": True})
            elif answer["messageType"] == "register":
                forward = _forwarder(socket, asked["channelID"])
                channel = self.subscribe(asked.get("key", "").rstrip("="), forward)
                await socket.send_json(answer | {"pushEndpoint": channel.endpoint})
            elif answer["messageType"] == "unregister":
                await socket.send_json(answer)
        return socket


def _has_sound_headers(headers):
    return (
        re.fullmatch("[1-9][0-9]*", headers.get("TTL", ""))
        and re.fullmatch(r"([\w-]{4}){0,8}", headers.get("Topic", ""), re.ASCII)  # Apple decodes it
        and headers.get("Urgency") in ("very-low", "low", "normal", "high")
        and headers.get("Content-Encoding") == "aes128gcm"
    )


def _forwarder(socket, channel_id):
    async def forward(body):
        about = {
            "messageType": "notification",
            "channelID": channel_id,
            "version": uuid.uuid4().hex,
        }
        await socket.send_json(about | {"data": encode(body), "headers": {"encoding": "aes128gcm"}})

    return forward
