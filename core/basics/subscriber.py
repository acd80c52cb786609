"""A browser that has asked to be told of its matches while its pages are closed."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Subscription:
    """As the browser gave it: where to post, and the keys to encrypt with."""

    endpoint: str
    p256dh: str
    auth: str


@dataclass(frozen=True, slots=True)
class Subscriber:
    browser: str
    language: str
    subscription: Subscription | None = None
    """None once its push service has dropped it. The choices below wait for the next one."""
    chat: bool = True
    muted: tuple[str, ...] = ()
    """The ids of matches."""
    reminded: Mapping[str, int] = field(default_factory=dict)
    """For each match, the turn of which it has been reminded."""


@dataclass(frozen=True, slots=True)
class PushKey:
    """The pair by which push services know this server."""

    private_pem: str = field(repr=False)
    public_pem: str
    for_browsers: str
    """The public half, as a browser takes it."""
