"""What a commit means to each seat."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Literal, NamedTuple

from core.basics.person import Arrival
from core.matches.match import ELSEWHERE, Match, Status
from core.matches.view import MatchView


class News(Enum):
    OFFER = auto()
    """An invitation or a rematch."""
    NEW_TERMS = auto()
    START = auto()
    TURN = auto()
    REMINDER = auto()
    WARNING = auto()
    """Of being put out."""
    CHAT = auto()
    END = auto()

    @property
    def asks_for_an_answer(self) -> bool:
        return self not in (News.START, News.CHAT, News.END)


class Notice(NamedTuple):
    news: News
    match: MatchView
    """As a stranger sees it but for its chat, so that no wording can give a piece away."""
    seat: int

    @property
    def subject(self) -> str:
        return self.match.id


class Asking(NamedTuple):
    """A browser asks to be someone."""

    subject: str
    name: str
    agent: str
    digits: str
    for_the_host: bool


class Arrived(NamedTuple):
    subject: str
    name: str
    arrival: Arrival


class Alert(NamedTuple):
    """For the host."""

    subject: Literal["backup", "damage"]


AnyNotice = Notice | Asking | Arrived | Alert
"""A later one with the same `subject` takes an earlier one's place."""


def news_of(before: Match, after: Match) -> Iterator[tuple[int, News]]:
    for seat, chair in enumerate(after.chairs):
        if not chair.computer and (news := _news_for(seat, before, after)):
            yield seat, news


def has_to_act(match: Match, seat: int) -> bool:
    """Not for a pass that the table makes by itself."""
    return seat in match.awaited and match.turn in (None, match.chooser)


def _news_for(seat: int, before: Match, after: Match) -> News | None:
    if len(after.chat) > len(before.chat) and after.chat[-1].chair.id != ELSEWHERE:
        return None if after.chat[-1].chair.id == after.chairs[seat].id else News.CHAT
    if after.status is Status.SEATING:
        return _before_the_start(seat, before, after)
    if before.status is Status.SEATING and after.status is Status.PLAYING:
        was_waiting = any(c.id == after.chairs[seat].id and c.agreed for c in before.chairs)
        return News.START if was_waiting else None
    if after.warners and not before.warners:
        return News.WARNING if seat == after.chooser else None
    events = after.events[before.turn_number :]
    # With `by`, the table or a stand-in made the move for them.
    own = any(event.get("seat") == seat and "by" not in event for event in events[:1])
    if not events or own:
        return None
    if after.status is Status.OVER:
        return News.END
    return News.TURN if has_to_act(after, seat) and seat not in after.left else None


def _before_the_start(seat: int, before: Match, after: Match) -> News | None:
    if seat not in after.awaited:
        return None
    if all(chair.id != after.chairs[seat].id for chair in before.chairs):
        return News.OFFER
    return News.NEW_TERMS if after.revision > before.revision else None
