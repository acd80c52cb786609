"""What a circle's log may hold, exactly as it is stored. See docs/contributors/storage.md."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from core.matches.entries import TermsFields
from core.matches.tallies import Finisher


class FoundEntry(TypedDict):
    do: Literal["found"]
    format: int
    id: str
    name: str
    secret: str
    invited: list[str]


class RenameEntry(TypedDict):
    do: Literal["rename"]
    name: str


class LinkEntry(TypedDict):
    do: Literal["link"]
    secret: str


class JoinEntry(TypedDict):
    do: Literal["join", "row"]
    holder: str
    name: str


class MemberEntry(TypedDict):
    do: Literal["invite", "leave", "remove", "founder"]
    holder: str


class TableEntry(TypedDict):
    do: Literal["expect", "adopt", "drop"]
    id: str


class ResultEntry(TypedDict):
    do: Literal["result"]
    id: str
    game: str
    terms: TermsFields
    ended: int
    year: int
    finishers: list[Finisher]
    season: NotRequired[int]
    """How many seasons had been closed by then."""


class Due(TypedDict):
    payer: str
    payee: str
    cents: int


class MoneyEntry(TypedDict):
    do: Literal["payment", "notebook", "undo"]
    id: str
    """An undo has the id of what it undoes."""
    cents: dict[str, int]
    """What it adds to each holder's balance."""
    by: str
    rest: NotRequired[list[Due]]
    """The list of payments as it leaves it, if it changed only one line."""


class MergeEntry(TypedDict):
    do: Literal["merge", "unmerge"]
    id: str
    """An unmerge has the id of what it undoes."""
    holder: str
    into: str
    by: str


class SeasonEntry(TypedDict):
    do: Literal["season"]
    year: int
    champions: dict[str, list[str]]
    """Their holders, by game."""


class GapEntry(TypedDict):
    do: Literal["gap", "checked"]


Entry = (
    FoundEntry
    | RenameEntry
    | LinkEntry
    | JoinEntry
    | MemberEntry
    | TableEntry
    | ResultEntry
    | MoneyEntry
    | MergeEntry
    | SeasonEntry
    | GapEntry
)


class Line(TypedDict):
    at: int
    entries: list[Entry]
