"""A circle at one moment. Its size depends on who has played there, and for how many years.

An evening in which someone has paid is kept as a circle too: one with no name and no founder.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from core.circles.entries import Due, MergeEntry, MoneyEntry, ResultEntry, SeasonEntry
from core.circles.standings import Standings


class Row(NamedTuple):
    name: str
    balance: int = 0
    """In cents. Whoever has more than nothing is owed it."""


class Marked(NamedTuple):
    """A payment, the notebook's balances, or the undoing of either."""

    line: int
    at: int
    entry: MoneyEntry
    matches: int
    """How many had been counted."""


@dataclass(frozen=True, slots=True)
class Circle:
    id: str
    name: str
    secret: str
    """The end of the link that joins it."""
    founder: str = ""
    members: tuple[str, ...] = ()
    """Their holders, in order of joining."""
    invited: tuple[str, ...] = ()
    """The rows that wait: for the players of the evening that it was made from, or by name."""
    removed: frozenset[str] = frozenset()
    rows: Mapping[str, Row] = field(default_factory=dict)
    """For everyone who has ever been a member, or played at its tables. None is ever removed."""
    expected: Mapping[str, int] = field(default_factory=dict)
    """The tables whose results it awaits, and since when. Only these can count, and only once."""
    adopted: tuple[str, ...] = ()
    """That evening's tables, whose own logs do not name the circle."""
    marked: tuple[Marked, ...] = ()
    """The latest few."""
    notebook: Marked | None = None
    """The latest, however old."""
    due: tuple[Due, ...] = ()
    """The list that people are paying by. Anything else that moves money ends it."""
    merged: Mapping[str, MergeEntry] = field(default_factory=dict)
    """By id: rows that the founder has said are one person's. Their people stay apart."""
    undone: Mapping[str, str] = field(default_factory=dict)
    """By id, who undid it."""
    last_played: Mapping[str, ResultEntry] = field(default_factory=dict)
    """By game. The latest comes last."""
    all_time: Standings = field(default_factory=Standings)
    years: Mapping[int, Standings] = field(default_factory=dict)
    """Until a season is first closed."""
    closings: tuple[SeasonEntry, ...] = ()
    seasons: tuple[Standings, ...] = ()
    """The one that began at each closing."""
    has_gap: bool = False
    """Damage took some lines of its log, and no member has said that all is right again."""
    matches: int = 0
    lines: int = 0
