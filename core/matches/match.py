"""A match at one moment: its terms, who sits at it, and all that has happened."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from core.fields import Json
from core.game import AnyGame, Event, Feat, Figures, Level, Outcome
from core.matches.entries import Follows, Latecomer, Offer
from core.matches.record import Record
from core.refusal import Refusal, Why, require

OPENER = 0
"""The id of the chair of whoever opens a table."""
ELSEWHERE = -1
"""The chair of a message that was written at the match before."""


class Status(StrEnum):
    SEATING = auto()
    PLAYING = auto()
    OVER = auto()
    CANCELLED = auto()


class Terms(NamedTuple):
    """What everyone accepts by sitting down."""

    players: int
    settings: Json
    clock: int | None = None


@dataclass(frozen=True, slots=True)
class Chair:
    """Someone's place at the table. Its id is for good; its seat number comes from the draw."""

    id: int
    name: str = ""
    player: str | None = None
    """In a game with keys, the id of the person who gave one."""
    computer: Level | None = None
    browsers: tuple[str, ...] = ()
    """The fingerprints of the browsers that hold it, oldest first."""
    agreed: bool = True
    handed_over: bool = False
    """By the host's link, after which not even its player's key holds it."""
    holders: tuple[str, ...] = ()
    """At a table, where `People` has made `browsers` the devices of today: whom the log names."""

    @property
    def logged(self) -> tuple[str, ...]:
        """Its holders, with the owner first."""
        return self.holders or self.browsers

    @property
    def owner(self) -> str | None:
        """The holder for whom it counts. None for a computer."""
        return (None if self.handed_over else self.player) or next(iter(self.logged), None)


class Message(NamedTuple):
    chair: Chair
    text: str


class PlayedFor(NamedTuple):
    """A turn that the computer took for a person: their time ran out, they were away, or left."""

    turn_number: int
    deal: int
    seat: int
    event: Event


class Seated:
    """Who sits where."""

    __slots__ = ()
    chairs: tuple[Chair, ...]
    opener: int

    def seats_of(self, browser: str) -> list[int]:
        return [seat for seat, chair in enumerate(self.chairs) if browser in chair.browsers]

    def is_opener(self, browser: str) -> bool:
        return browser in self.chair(self.opener).browsers

    def chair(self, chair_id: int) -> Chair:
        for chair in self.chairs:
            if chair.id == chair_id:
                return chair
        raise Refusal(Why.TOO_LATE)

    def seat_of(self, chair_id: int) -> int:
        return self.chairs.index(self.chair(chair_id))

    def own_chair(self, browser: str, chair_id: int) -> Chair:
        chair = self.chair(chair_id)
        require(browser in chair.browsers, Why.NOT_ALLOWED)
        return chair


@dataclass(frozen=True, slots=True)
class Match(Seated):
    id: str
    game: AnyGame
    opened: int
    updated: int
    terms: Terms
    revision: int = 0
    """How often the terms have changed, so that nobody accepts terms that they did not see."""
    status: Status = Status.SEATING
    chairs: tuple[Chair, ...] = ()
    """In order of arrival, and in seat order once the match has started."""
    next_chair: int = OPENER
    listed: bool = False
    state: Any = None
    events: Sequence[Event] = ()
    chat: tuple[Message, ...] = ()
    paused: bool = False
    put_away: frozenset[int] = frozenset()
    """The chairs whose players have taken this match off their lists."""
    rematch: str | None = None
    lines: int = 0
    moved: int | None = None
    """When the latest event was. `updated` is when anything at all was logged."""
    read: Mapping[int, int] = field(default_factory=dict)
    """By chair: how many of the chat's messages its player has read."""
    offer: Offer | None = None
    """Why seats were kept for people who had not asked for them."""
    declined: tuple[Chair, ...] = ()
    """Those who have turned the offer down, until someone else sits."""
    paused_by: int | None = None
    """A chair, if the log says."""
    dealt_at: int = 0
    """The turn number just after the latest deal."""
    played_for: Sequence[PlayedFor] = ()
    abandoned: bool = False
    """It was cancelled by a server of format 2 or 3, to make room."""
    opener: int = OPENER
    """The chair that may change the terms. At a rematch it passes on when its player goes."""
    follows: Follows | None = None
    queue: tuple[Latecomer, ...] = ()
    """Those who have asked to play the next match."""
    circle: str | None = None
    """In whose ledger and standings it counts."""
    sharing_chat: frozenset[int] = frozenset()
    """The chairs whose players let those who watch read the chat. It takes all of them."""
    autoplaying: frozenset[int] = frozenset()
    """The chairs whose players have the table make each move that leaves no choice."""
    warners: frozenset[int] = frozenset()
    """The chairs whose players want the awaited one put out, unless that one moves."""
    warned: int | None = None
    """When the first of them said so."""

    @property
    def chat_is_public(self) -> bool:
        return all(chair.computer or chair.id in self.sharing_chat for chair in self.chairs)

    @property
    def evening(self) -> str:
        """The id of its evening's first match."""
        return self.follows["evening"] if self.follows else self.id

    @property
    def number(self) -> int:
        """In its evening, from 1."""
        return self.follows["number"] if self.follows else 1

    @property
    def turn_number(self) -> int:
        """Goes up with every event, so a move can name the position that it was meant for."""
        return len(self.events)

    @property
    def turn_began(self) -> int:
        """The turn number at which this turn began: someone else's leaving starts no new one."""
        number = self.turn_number
        while number and self.events[number - 1]["type"] in self.game.exits:
            number -= 1
        return number

    @property
    def deals(self) -> int:
        return 0 if self.state is None else self.game.deals(self.state)

    @property
    def turns_played_for(self) -> list[int]:
        """By seat."""
        counts = Counter(played.seat for played in self.played_for)
        return [counts[seat] for seat in range(len(self.chairs))]

    @property
    def turn(self) -> int | None:
        return self.game.turn(self.state) if self.status is Status.PLAYING else None

    @property
    def resting(self) -> bool:
        return self.status is Status.PLAYING and self.game.resting(self.state)

    @property
    def outcome(self) -> Outcome | None:
        played = self.status in (Status.PLAYING, Status.OVER)
        return self.game.outcome(self.state) if played else None

    @property
    def free_seats(self) -> int:
        return self.terms.players - len(self.chairs) if self.status is Status.SEATING else 0

    @property
    def awaited(self) -> list[int]:
        """The seats that could move the match on."""
        if self.status is Status.SEATING:
            return [seat for seat, chair in enumerate(self.chairs) if not chair.agreed]
        if self.resting:
            return list(range(len(self.chairs)))
        return [] if self.turn is None or self.turn in self.left else [self.turn]

    @property
    def left(self) -> frozenset[int]:
        return self.game.left(self.state) if self.status is Status.PLAYING else frozenset()

    @property
    def chooser(self) -> int | None:
        """The seat whose player has something to decide. Not one that the table plays for."""
        seat = self.turn
        return None if seat is None or seat in self.left or self.forced else seat

    @property
    def forced(self) -> Event | None:
        """The move that the table makes by itself."""
        if (seat := self.turn) is None:
            return None
        has_asked = self.chairs[seat].id in self.autoplaying
        return self.game.forced(self.state) or (
            self.game.only_move(self.state) if has_asked else None
        )

    @property
    def has_computer(self) -> bool:
        return any(chair.computer for chair in self.chairs)

    @property
    def figures(self) -> Figures:
        return self.game.figures(self.view(None)) if self.outcome else {"last": None, "best": []}

    @property
    def pending(self) -> Feat | None:
        return self.game.pending(self.view(None)) if self.status is Status.PLAYING else None

    @property
    def unread(self) -> list[int]:
        """How many messages, by seat."""
        return [len(self.chat) - self.read.get(chair.id, 0) for chair in self.chairs]

    @property
    def record(self) -> Record:
        arrivals = sorted(chair.id for chair in self.chairs)  # as the screen numbers them
        names = tuple(chair.name or f"#{arrivals.index(chair.id) + 1}" for chair in self.chairs)
        return Record(self.game, names, self.terms.settings, self.events)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)
