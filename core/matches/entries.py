"""What a log may hold, exactly as it is stored. See docs/contributors/storage.md.

A field that a log may lack is `NotRequired`, and has its default where `log.py` reads it.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from core.fields import Json
from core.game import Event, Level


class TermsFields(TypedDict):
    players: int
    settings: Json
    clock: NotRequired[int | None]


class OpenEntry(TermsFields):
    do: Literal["open"]
    format: int
    id: str
    game: str


class TermsEntry(TermsFields):
    do: Literal["terms"]


class SitEntry(TypedDict):
    do: Literal["sit"]
    chair: int
    name: str
    player: NotRequired[str | None]
    computer: NotRequired[Level | None]
    browsers: list[str]
    agreed: NotRequired[bool]


class ChairEntry(TypedDict):
    do: Literal[
        "agree",
        "decline",
        "stand",
        "put_away",
        "bring_back",
        "opener",
        "share_chat",
        "hide_chat",
        "autoplay",
        "by_hand",
        "warn",
    ]
    chair: int


class ListEntry(TypedDict):
    do: Literal["list"]
    listed: bool


class StartEntry(TypedDict):
    do: Literal["start"]
    order: list[int]


class EventEntry(TypedDict):
    do: Literal["event"]
    event: Event


class PauseEntry(TypedDict):
    do: Literal["pause"]
    paused: bool
    chair: NotRequired[int]


class ChatEntry(TypedDict):
    do: Literal["chat"]
    chair: int
    text: str


class ReadEntry(TypedDict):
    do: Literal["read"]
    chair: int
    messages: int


class BrowserEntry(TypedDict):
    do: Literal["admit", "trust", "revoke", "hand_over"]
    chair: int
    browser: str


class CancelEntry(TypedDict):
    do: Literal["cancel"]
    abandoned: NotRequired[bool]


class RematchEntry(TypedDict):
    do: Literal["rematch"]
    id: str


class CircleEntry(TypedDict):
    do: Literal["circle"]
    id: str


class Offer(TypedDict):
    kind: Literal["invitation", "rematch"]
    chair: int
    """Of whoever made it."""
    after: str | None
    """The match that a rematch follows."""


class OfferEntry(TypedDict):
    do: Literal["offer"]
    offer: Offer


class Follows(TypedDict):
    """Where a rematch stands in its evening."""

    after: str
    evening: str
    """The id of the evening's first match."""
    number: int
    until: NotRequired[int]
    """In format 3: if it starts later than this, it is the first of another evening."""


class FollowEntry(TypedDict):
    do: Literal["follow"]
    follows: Follows


class HeardEntry(TypedDict):
    do: Literal["heard"]
    name: str
    text: str


class Latecomer(TypedDict):
    holder: str
    name: str
    player: str | None


class QueueEntry(TypedDict):
    do: Literal["queue", "unqueue"]
    who: Latecomer


Entry = (
    OpenEntry
    | TermsEntry
    | SitEntry
    | ChairEntry
    | ListEntry
    | StartEntry
    | EventEntry
    | PauseEntry
    | ChatEntry
    | ReadEntry
    | BrowserEntry
    | CancelEntry
    | RematchEntry
    | OfferEntry
    | FollowEntry
    | HeardEntry
    | QueueEntry
    | CircleEntry
)
