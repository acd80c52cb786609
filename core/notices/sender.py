"""What notices ask of whoever words them and carries them to a push service."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from core.basics.subscriber import Subscription
from core.notices.news import AnyNotice


class Answer(Enum):
    TAKEN = auto()
    """By the push service, which is not yet the device."""
    GONE = auto()
    BUSY = auto()
    REFUSED = auto()
    UNREACHABLE = auto()


class Receipt(NamedTuple):
    answer: Answer
    wait: float = 0
    """The seconds for which the service has asked to be left alone."""


class Push(NamedTuple):
    subscription: Subscription
    language: str
    notice: AnyNotice | None
    """None for a test."""
    waiting: int
    """How many matches wait for this browser."""


class PushSender(Protocol):
    @property
    def public_key(self) -> str | None:
        """None until `make_key`."""

    async def make_key(self) -> None:
        """Unless there is one."""

    def accepts(self, subscription: Subscription) -> bool: ...

    async def deliver(self, push: Push) -> Receipt: ...

    async def close(self) -> None: ...
