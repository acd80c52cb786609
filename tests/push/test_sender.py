"""The sender, against the stand-in. No other address is ever tried."""

import time
from dataclasses import replace
from email.utils import formatdate
from unittest.mock import AsyncMock

import pytest

from core import limits
from core.basics.subscriber import Subscription
from core.matches.view import view_of
from core.notices.news import News, Notice
from core.notices.sender import Answer, Push, Receipt
from storage.push import PushFile
from tests.push.matches import match_of
from tests.push.stand_in import HANG, decode, encode
from ui.push import addresses
from ui.push.sender import WebPushSender, _contact

pytestmark = pytest.mark.anyio

REFUSED = [
    "http://fcm.googleapis.com/send/a",
    "https://fcm.googleapis.com:8443/send/a",
    "https://fcm.googleapis.com.example.org/a",
    "https://fcm.googleapis.com@example.org/a",
    "https://example.org/fcm.googleapis.com/a",
    "https://example.org\\.push.apple.com/a",
    "https://example.org#.push.apple.com/a",
    "https://notpush.apple.com/a",
    "https://web.push.apple.com/a\r\nHost: example.org",
    "https://web.push.apple.com/" + "a" * 3000,
    "https://localhost/a",
    "https://192.0.2.1/a",
    "",
]


@pytest.fixture
async def sender(service, tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "is_push_service", lambda url: url.startswith(service.url))
    sender = WebPushSender(PushFile(tmp_path), "https://games.example.org/play")
    await sender.make_key()
    yield sender
    await sender.close()


@pytest.fixture
def channel(service, sender):
    return service.subscribe(sender.public_key)


def parcel(channel, notice=None, **changes):
    subscription = Subscription(channel.endpoint, **channel.as_json["keys"])
    return Push(replace(subscription, **changes), "en", notice, 3)


def call(match_id, news=News.START):
    return Notice(news, view_of(match_of(match_id), ""), 0)


@pytest.mark.parametrize("host", addresses.HOSTS)
def test_the_browsers_own_services_are_known(host):
    assert addresses.is_push_service(f"https://{host.replace('*', 'wns2-par02p')}/w/?token=a%2Bb")


@pytest.mark.parametrize("endpoint", REFUSED, ids=lambda endpoint: endpoint[:50])
async def test_any_other_address_is_refused_with_no_connection(
    service, tmp_path, monkeypatch, caplog, endpoint
):
    post = AsyncMock()
    monkeypatch.setattr(WebPushSender, "_post", post)
    sender = WebPushSender(PushFile(tmp_path), None)
    await sender.make_key()
    refused = parcel(service.subscribe(sender.public_key), endpoint=endpoint)
    assert not sender.accepts(refused.subscription)
    assert (await sender.deliver(refused)).answer is Answer.GONE
    post.assert_not_called()
    assert f"Refused to send notices to {addresses.host_of(endpoint)}:" in caplog.messages[0]
    assert "/" not in caplog.messages[0]


async def test_a_notice_is_signed_encrypted_and_shows_the_service_nothing(sender, channel):
    first, second = "a" * 20, "b" * 20
    for notice in (call(first), call(first, News.REMINDER), call(second)):
        assert await sender.deliver(parcel(channel, notice)) == Receipt(Answer.TAKEN)
    start, reminder, other = (channel.next() for _ in range(3))
    assert start.message == {
        "title": "Apalabrados · biel",
        "body": "Your match with biel has begun.",
        "lang": "en",
        "path": f"/t/{first}",
        "waiting": 3,
    }
    assert start.headers["Topic"] == reminder.headers["Topic"] != other.headers["Topic"]
    assert (start.headers["Urgency"], reminder.headers["Urgency"]) == ("high", "normal")
    assert start.headers["TTL"] == str(7 * 24 * 3600)
    assert len(start.body) == len(reminder.body)
    assert first not in str(start.headers)


async def test_a_token_is_used_for_hours_and_renewed_if_the_clock_goes_back(
    sender, channel, monkeypatch
):
    tokens, now = [], time.time()
    for hours in (0, 5, 7, -20):
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        await sender.deliver(parcel(channel))
        tokens.append(channel.next().headers["Authorization"])
    assert [tokens.index(token) for token in tokens] == [0, 0, 2, 3]
    assert b'"mailto:sobremesa@games.example.org"' in decode(tokens[0].split(".")[1])


@pytest.mark.parametrize(
    ("status", "headers", "receipt"),
    [
        (404, {}, Receipt(Answer.GONE)),
        (410, {}, Receipt(Answer.GONE)),
        (429, {"Retry-After": "120"}, Receipt(Answer.BUSY, 120)),
        (429, {"Retry-After": "soon"}, Receipt(Answer.BUSY)),
        (406, {"Retry-After": "900"}, Receipt(Answer.BUSY, 900)),
        (503, {}, Receipt(Answer.UNREACHABLE)),
        (413, {}, Receipt(Answer.REFUSED)),
    ],
)
async def test_each_failure_is_understood_and_is_one_line(
    sender, channel, caplog, status, headers, receipt
):
    channel.answers.append((status, headers))
    assert await sender.deliver(parcel(channel)) == receipt
    [line] = caplog.messages
    assert line.endswith(f"answered {status}")
    assert channel.endpoint.rpartition("/")[2] not in line


async def test_a_wait_may_be_given_as_a_date(sender, channel, monkeypatch):
    now = int(time.time())
    monkeypatch.setattr(time, "time", lambda: now)
    channel.answers.append((429, {"Retry-After": formatdate(now + 90, usegmt=True)}))
    assert (await sender.deliver(parcel(channel))).wait == 90


async def test_a_service_that_refuses_is_quoted_but_cannot_fill_the_log(service, sender, caplog):
    of_another_server = service.subscribe("another key")
    for _ in range(20):
        assert (await sender.deliver(parcel(of_another_server))).answer is Answer.REFUSED
    assert len(caplog.messages) == limits.REQUESTS.burst
    assert caplog.messages[0].endswith('answered 403 {"reason": "BadJwtToken"}')


async def test_microsofts_reason_is_read_from_its_header(sender, channel, caplog):
    channel.answers.append((400, {"X-WNS-Error-Description": "Ttl value conflicts"}))
    await sender.deliver(parcel(channel))
    assert caplog.messages[0].endswith("answered 400 Ttl value conflicts")


async def test_a_notice_whose_topic_is_refused_goes_without_one(sender, channel, caplog):
    channel.takes_topics = False
    assert (await sender.deliver(parcel(channel))).answer is Answer.TAKEN
    assert "Topic" not in channel.next().headers
    assert caplog.messages == []


@pytest.mark.parametrize("host", ["pi.local", "192.88.99.1", "[2620:4f:8000::1]"])
def test_the_contact_is_always_at_a_public_name(host):
    assert _contact(f"https://{host}") == "sobremesa@example.org"


async def test_a_redirect_is_not_followed(service, sender, channel):
    elsewhere = service.subscribe(sender.public_key)
    channel.answers.append((307, {"Location": elsewhere.endpoint}))
    assert (await sender.deliver(parcel(channel))).answer is Answer.REFUSED
    assert elsewhere.pushes.empty()


async def test_a_service_that_hangs_is_given_up(sender, channel, monkeypatch, caplog):
    monkeypatch.setattr("ui.push.sender.PATIENCE", 0.05)
    channel.answers.append(HANG)
    assert (await sender.deliver(parcel(channel))).answer is Answer.UNREACHABLE
    assert caplog.messages[0].endswith("could not be reached (TimeoutError)")


async def test_keys_that_are_no_keys_are_dropped_unsent(sender, channel):
    assert not sender.accepts(parcel(channel, auth="short").subscription)
    off_the_curve = parcel(channel, p256dh=encode(b"\4" + bytes(64)))
    assert (await sender.deliver(off_the_curve)).answer is Answer.GONE
    assert channel.pushes.empty()


async def test_the_longest_message_fits(sender, channel):
    match = match_of("a" * 20, names=("🂡" * 24, "🂮" * 24), said="🂡" * 300)
    notice = Notice(News.CHAT, view_of(match, match.chairs[0].name), 0)
    assert (await sender.deliver(parcel(channel, notice))).answer is Answer.TAKEN
