"""Posting a notice to a push service (RFC 8030), and reading its answer."""

import asyncio
import hmac
import json
import logging
import re
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import aiohttp
from yarl import URL

from core import limits
from core.basics.subscriber import PushKey, Subscription
from core.basics.throttle import Throttle
from core.notices.news import AnyNotice, Asking, News, Notice
from core.notices.sender import Answer, Push, Receipt
from core.store import PushStore
from ui.push import addresses
from ui.push.wording import message_for
from ui.site.address import Reach, reach

if TYPE_CHECKING:
    from ui.push.encryption import Sealer

PATIENCE = 10.0
_CONNECTIONS_A_SERVICE = 8
_LONGEST_REASON = 200
_MINUTE, _HOUR, _WEEK = 60, 3600, 7 * 24 * 3600
# In base64url, a point on P-256 and a secret of 16 bytes.
_POINT, _SECRET = re.compile(r"[\w-]{87}=?", re.ASCII), re.compile(r"[\w-]{22}(==)?", re.ASCII)
_DOMAIN = re.compile(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]+")
_ANSWERS: dict[int, Answer] = {
    HTTPStatus.NOT_FOUND: Answer.GONE,
    HTTPStatus.GONE: Answer.GONE,
    HTTPStatus.TOO_MANY_REQUESTS: Answer.BUSY,
    HTTPStatus.NOT_ACCEPTABLE: Answer.BUSY,  # Microsoft's word for it
}

logger = logging.getLogger(__name__)


class WebPushSender:
    def __init__(self, store: PushStore, public_url: str | None) -> None:
        self._store = store
        self._key = store.key()
        self._making_key = asyncio.Lock()
        self._contact = _contact(public_url)
        self._session: aiohttp.ClientSession | None = None
        self._complaints = Throttle(limits.REQUESTS)

    @property
    def public_key(self) -> str | None:
        return self._key.for_browsers if self._key else None

    async def make_key(self) -> None:
        async with self._making_key:
            if self._key is None:
                key = await asyncio.to_thread(_new_key)
                await self._store.save_key(key)
                self._key = key

    def accepts(self, subscription: Subscription) -> bool:
        if not addresses.is_push_service(subscription.endpoint):
            host = addresses.host_of(subscription.endpoint)
            self._complain(None, f"Refused to send notices to {host}: not a known push service")
            return False
        return bool(_POINT.fullmatch(subscription.p256dh) and _SECRET.fullmatch(subscription.auth))

    async def deliver(self, push: Push) -> Receipt:
        subscription = push.subscription
        # Checked again, since a subscription may also come out of a backup.
        if self._key is None or not self.accepts(subscription):
            return Receipt(Answer.GONE)
        text = json.dumps(message_for(push), ensure_ascii=False).encode()
        try:
            body, token = await asyncio.to_thread(lambda: self._sealer.seal(subscription, text))
        except ValueError:
            self._failed(subscription, "was sent nothing, since the keys are not valid")
            return Receipt(Answer.GONE)
        headers = {"Authorization": token, **_headers(push.notice, self._key)}
        try:
            return await self._post(subscription, body, headers)
        except (aiohttp.ClientError, TimeoutError) as error:
            # Only the error's kind: its words may quote the endpoint.
            self._failed(subscription, f"could not be reached ({type(error).__name__})")
            return Receipt(Answer.UNREACHABLE)

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    @cached_property
    def _sealer(self) -> "Sealer":
        from ui.push.encryption import Sealer

        assert self._key is not None
        return Sealer(self._key, self._contact)

    async def _post(self, to: Subscription, body: bytes, headers: dict[str, str]) -> Receipt:
        self._session = self._session or aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit_per_host=_CONNECTIONS_A_SERVICE),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(total=PATIENCE),
        )
        url = URL(to.endpoint, encoded=True)
        async with self._session.post(
            url, data=body, headers=headers, allow_redirects=False
        ) as response:
            if response.status // 100 == 2:
                return Receipt(Answer.TAKEN)
            said = (await response.content.read(_LONGEST_REASON)).decode("latin-1")
        said = said or response.headers.get("X-WNS-Error-Description", "")
        reason = re.sub("[^ -~]+", " ", said[:_LONGEST_REASON])
        if "BadWebPushTopic" in reason and "Topic" in headers:  # Apple has refused sound ones
            del headers["Topic"]
            return await self._post(to, body, headers)
        reason = reason.replace(url.raw_path, "…")
        self._failed(to, f"answered {response.status} {reason}".strip())
        otherwise = Answer.UNREACHABLE if response.status >= 500 else Answer.REFUSED
        wait = _seconds(response.headers.get("Retry-After", ""))
        return Receipt(_ANSWERS.get(response.status, otherwise), wait)

    def _failed(self, subscription: Subscription, how: str) -> None:
        host = addresses.host_of(subscription.endpoint)
        self._complain(host, f"The push service at {host} {how}")

    def _complain(self, about: str | None, line: str) -> None:
        if self._complaints.take(about):
            logger.warning("%s", line)


def _new_key() -> PushKey:
    from ui.push.encryption import new_key

    return new_key()


def _contact(public_url: str | None) -> str:
    """A token must name one, and Apple refuses any at a name that is not public."""
    host = urlsplit(public_url or "").hostname or ""
    if public_url and reach(public_url) is Reach.ANYWHERE and _DOMAIN.fullmatch(host):
        return f"sobremesa@{host}"
    return "sobremesa@example.org"


def _headers(notice: AnyNotice | None, key: PushKey) -> dict[str, str]:
    # A topic is not encrypted, and a match's id is its link.
    subject = notice.subject if notice else ""
    topic = hmac.digest(key.private_pem.encode(), subject.encode(), "sha256")
    can_wait = isinstance(notice, Notice) and notice.news in (News.CHAT, News.END, News.REMINDER)
    return {
        "Content-Encoding": "aes128gcm",
        "TTL": str(_life(notice)),
        "Topic": urlsafe_b64encode(topic[:24]).decode(),
        "Urgency": "normal" if can_wait else "high",
    }


def _life(notice: AnyNotice | None) -> int:
    if notice is None:
        return _MINUTE
    if not isinstance(notice, Notice):
        return _HOUR if isinstance(notice, Asking) else _WEEK
    return _HOUR if notice.news is News.TURN and notice.match.game.clocks else _WEEK


def _seconds(retry_after: str) -> float:
    """It is a number of seconds, or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
