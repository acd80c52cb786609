"""What a game offers a table: pure functions over a frozen state."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum, auto
from random import Random
from typing import Any, Generic, TypeVar

from typing_extensions import TypedDict

from core.fields import Json

State = TypeVar("State")
View = TypeVar("View")

Event = Json
"""One step of a match, exactly as a record writes it."""

Installed = Any
"""What the host has installed for computer players to consult. Only a game knows its type."""


class Level(StrEnum):
    EASY = auto()
    FAIR = auto()
    STRONG = auto()
    EVEN = auto()
    """Adapts to its opponent. Only a game that lists it is ever asked for it."""


FIXED_LEVELS = (Level.EASY, Level.FAIR, Level.STRONG)


@dataclass(frozen=True, slots=True)
class Outcome:
    over: bool
    scores: tuple[int, ...]
    """One for each seat, even in a game that keeps no score."""
    winners: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Advice:
    """What the strong player would have done on a turn, and by how many points it is better."""

    best: Event
    gain: float
    _: KW_ONLY
    noise: bool = False
    """The gain is an estimate, and too small to tell from chance."""
    grounds: Any = field(default=None, compare=False)
    """Whatever else the game's `Face` needs to explain it."""


class Feat(TypedDict):
    """Something that a seat did. The game's `Face` puts it into words."""

    seat: int
    kind: str
    text: str
    score: int


class Figures(TypedDict):
    """What a list, a notice or the standings say of a match, beside its scores."""

    last: Feat | None
    best: list[Feat]
    """At most one for each seat."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, View]):
    name: str

    settings: Callable[[int, Json], Json]
    """Check a number of players and their settings, and fill in the defaults."""
    start: Callable[[int, Json], State]
    apply: Callable[[State, Event], State]
    """The state after an event. Raises `Refusal`."""
    turn: Callable[[State], int | None]
    """The seat that the match is waiting for."""
    view: Callable[[State, int | None], View]
    """All that a seat may know, or a spectator if there is no seat."""
    outcome: Callable[[State], Outcome]
    choose: Callable[[View, Level, Random, Installed], Event]
    """The computer's move for the seat whose view this is."""
    levels: tuple[Level, ...] = FIXED_LEVELS
    """Those that `choose` knows. A newcomer who tries the game meets the first."""

    moves: frozenset[str]
    """The types of event with which a player takes a turn."""
    replies: frozenset[str] = frozenset()
    """The types of event that answer a move, or take it back."""
    exits: frozenset[str] = frozenset()
    """The types of event that a player may send at any moment, to give up."""

    chance: Callable[[State, Random], Event | None] = lambda state, rng: None
    """The deal or draw that is due."""
    forced: Callable[[State], Event | None] = lambda state: None
    """The move that the table makes for a player who has no choice."""
    resting: Callable[[State], bool] = lambda state: False
    """Whether chance waits until a player asks to go on, as between two hands."""
    deals: Callable[[State], int] = lambda state: 0
    """How many rounds have begun. A clock waits until everyone has seen the latest."""
    left: Callable[[State], frozenset[int]] = lambda state: frozenset()
    """The seats whose players have left. The computer takes any turn that comes to them."""
    resignation: Callable[[int], Event] | None = None
    """The event that takes a seat out of a match which can go on without it."""
    only_move: Callable[[State], Event | None] = lambda state: None
    """A move that leaves no choice, which the table makes for a player who has asked it to."""
    advise: Callable[[View, Event, Random, Installed], Advice | None] | None = None
    """Weigh a move that was made from this view. None for an event that was no choice."""

    prepare: Callable[[Json, Installed], object] | None = None
    """Slow work that a computer needs done for these settings. It keeps no other table waiting."""
    figures: Callable[[View], Figures] = lambda view: {"last": None, "best": []}
    """From a spectator's view, so that they can be shown to anyone."""
    pending: Callable[[View], Feat | None] = lambda view: None
    """The move that awaits one of the `replies`, also from a spectator's view."""
    record_format: Callable[[Json], int] = lambda settings: 1
    """The oldest format that can hold a match with these settings, which include `players`."""
    size: Callable[[int, Json], str] = lambda players, settings: ""
    """Scores are averaged only over matches for which this is the same."""

    keyed: bool = False
    """Whether a player is a name with a personal key, rather than a nickname."""
    money: bool = False
    """Whether scores are cents."""
    clocks: tuple[int, ...] = ()
    """The seconds for a turn that a table may agree. Such a game also stands in for the absent."""
    variant_of: str = ""
    """The game whose rules, records and card in the lobby it shares."""

    @property
    def family(self) -> str:
        return self.variant_of or self.name


AnyGame = Game[Any, Any]


def best_seats(scores: Sequence[int]) -> tuple[int, ...]:
    return tuple(seat for seat, score in enumerate(scores) if score == max(scores))
