"""What a circle's log may hold, exactly as it is stored. See docs/contributors/storage.md."""

from typing import Literal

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
    do: Literal["join"]
    holder: str
    name: str


class MemberEntry(TypedDict):
    do: Literal["leave", "founder"]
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


class MoneyEntry(TypedDict):
    do: Literal["payment", "notebook", "undo"]
    id: str
    """An undo has the id of what it undoes."""
    cents: dict[str, int]
    """What it adds to each holder's balance."""
    by: str


class MergeEntry(TypedDict):
    do: Literal["merge", "unmerge"]
    id: str
    """An unmerge has the id of what it undoes."""
    holder: str
    into: str
    by: str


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
    | GapEntry
)


class Line(TypedDict):
    at: int
    entries: list[Entry]
