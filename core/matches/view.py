"""What one browser may know of a match. It holds no state and no other seat's events."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from core.game import AnyGame, Event, Figures, Outcome
from core.matches.entries import Follows, Latecomer, Offer
from core.matches.match import Chair, Match, Message, PlayedFor, Seated, Status, Terms
from core.matches.seating import can_call_off
from core.matches.stalling import Stall, stall_in
from core.refusal import Why, require

_PUBLIC_KEYS = ("type", "seat", "by")


@dataclass(frozen=True, slots=True)
class MatchView(Seated):
    """A field with no words here is the same as `Match`'s."""

    id: str
    game: AnyGame
    terms: Terms
    revision: int
    status: Status
    chairs: tuple[Chair, ...]
    free_seats: int
    has_computer: bool
    listed: bool
    chat: tuple[Message, ...]
    """Empty for whoever only watches, unless it is public."""
    sharing_chat: frozenset[int]
    chat_is_public: bool
    paused: bool
    paused_by: int | None
    rematch: str | None
    offer: Offer | None
    declined: tuple[Chair, ...]
    unread: list[int]
    turn_number: int
    deals: int
    turns_played_for: list[int]
    turn: int | None
    chooser: int | None
    awaited: list[int]
    resting: bool
    left: frozenset[int]
    outcome: Outcome | None
    opener: int
    follows: Follows | None
    evening: str
    number: int
    queue: tuple[Latecomer, ...]
    circle: str | None
    abandoned: bool
    can_call_off: bool
    stall: Stall | None
    autoplaying: frozenset[int]
    """Only of the chairs that this browser holds."""
    latest: Event
    """Of the latest event, only its type, its seat and who made it."""
    played_for_me: tuple[PlayedFor, ...]
    """Only for the seats that this browser holds."""
    views: Mapping[int | None, Any]
    """The game's own: a spectator's, and one for each seat that this browser holds."""

    def view(self, seat: int | None) -> Any:
        require(seat in self.views, Why.NOT_ALLOWED)
        return self.views[seat]

    @property
    def figures(self) -> Figures:
        return self.game.figures(self.view(None))


def view_of(match: Match, browser: str, public: MatchView | None = None) -> MatchView:
    """`public` is this match's `public_view`, which a table works out once for all its pages."""
    public = public or public_view(match)
    if not (seats := match.seats_of(browser)):
        return public
    if match.state is None:
        return replace(public, chat=match.chat)
    return replace(
        public,
        chat=match.chat,
        autoplaying=match.autoplaying.intersection(match.chairs[seat].id for seat in seats),
        played_for_me=tuple(played for played in match.played_for if played.seat in seats),
        views={**public.views, **{seat: match.view(seat) for seat in seats}},
    )


def public_view(match: Match) -> MatchView:
    latest = match.events[-1] if match.events else {}
    own: dict[str, Any] = {
        "can_call_off": can_call_off(match),
        "stall": stall_in(match),
        "autoplaying": frozenset(),
        "latest": {key: latest[key] for key in _PUBLIC_KEYS if key in latest},
        "chat": match.chat if match.chat_is_public else (),
        "played_for_me": (),
        "views": {} if match.state is None else {None: match.view(None)},
    }
    fields = MatchView.__dataclass_fields__
    return MatchView(*[own[name] if name in own else getattr(match, name) for name in fields])
