"""Encryption (RFC 8291) and the server's token (RFC 8292), by the `webpush` library.

The library takes 10 MB, so this module is imported only once it is needed.
"""

import time

from pydantic import AnyHttpUrl
from webpush import WebPush
from webpush.types import WebPushKeys, WebPushSubscription
from webpush.vapid import VAPID

from core.basics.subscriber import PushKey, Subscription

# Apple takes a token that lasts a day at most, and asks for no more than one an hour.
_TOKEN_LIFE, _TOKEN_USE = 12 * 3600, 6 * 3600
_TOKENS_KEPT = 100
_BLOCK = 512


def new_key() -> PushKey:
    private, public, for_browsers = VAPID.generate_keys()
    return PushKey(private.decode(), public.decode(), for_browsers)


class Sealer:
    def __init__(self, key: PushKey, contact: str) -> None:
        pair = key.private_pem.encode(), key.public_pem.encode()
        self._library = WebPush(*pair, subscriber=contact, expiration=_TOKEN_LIFE)
        self._tokens: dict[str | None, tuple[float, str]] = {}

    def seal(self, subscription: Subscription, json: bytes) -> tuple[bytes, str]:
        """A body and its Authorization. Raises `ValueError` if the browser's keys are no keys."""
        endpoint = AnyHttpUrl(subscription.endpoint)
        keys = WebPushKeys(auth=subscription.auth, p256dh=subscription.p256dh)
        padded = json + b" " * (-len(json) % _BLOCK)  # or its length would tell what it says
        message = self._library.get(padded, WebPushSubscription(endpoint=endpoint, keys=keys))
        return message.encrypted, self._token(endpoint.host, message.headers["authorization"])

    def _token(self, host: str | None, fresh: str) -> str:
        now = time.time()
        made, token = self._tokens.get(host, (now, fresh))
        if not 0 <= now - made < _TOKEN_USE:
            made, token = now, fresh
        if len(self._tokens) >= _TOKENS_KEPT:
            self._tokens.clear()
        self._tokens[host] = made, token
        return token
