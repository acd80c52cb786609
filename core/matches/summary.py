"""What the index keeps of a match: enough to list it without opening its log."""

from typing import NotRequired

from typing_extensions import TypedDict

from core.game import Feat, Figures
from core.matches.entries import Follows, Offer
from core.matches.match import OPENER, Chair, Match, Status, Terms


class SeatSummary(TypedDict):
    chair: int
    name: str
    player: str | None
    computer: str | None
    browsers: list[str]
    """Its holders, until `People.in_summary` turns them into browsers."""
    handed_over: NotRequired[bool]
    holders: NotRequired[list[str]]
    """Only from `People.in_summary`: those that count, with the owner first."""


class Declined(TypedDict):
    chair: int
    name: str
    holder: NotRequired[str | None]


class Summary(TypedDict):
    id: str
    game: str
    status: str
    players: int
    settings: dict[str, object]
    opened: int
    updated: int
    """Once play has begun, the time of its latest event: so chat never changes when it ended."""
    listed: bool
    seats: list[SeatSummary]
    awaited: list[int]
    put_away: list[int]
    scores: list[int]
    winners: list[int]
    started: bool
    figures: Figures
    clock: int | None
    pending: Feat | None
    offer: Offer | None
    declined: list[Declined]
    unread: list[int]
    """By seat, or empty if nothing is."""
    played_for: list[int]
    """The seats of the people for whom the computer took a turn."""
    opener: NotRequired[int]
    follows: NotRequired[Follows]
    rematch: NotRequired[str]
    circle: NotRequired[str]
    revision: NotRequired[int]
    """Only for a circle's table, which can be accepted from a list."""
    warned: NotRequired[bool]
    """The others mean to put the awaited player out."""
    damaged: NotRequired[bool]
    """Its log is, and could not be mended. The rest is what was last known."""


def summarise(match: Match) -> Summary:
    outcome = match.outcome
    summary: Summary = {
        "id": match.id,
        "game": match.game.name,
        "status": match.status.value,
        "players": match.terms.players,
        "settings": dict(match.terms.settings),
        "opened": match.opened,
        "updated": match.moved or match.updated,
        "listed": match.listed,
        "seats": list(map(_seat, match.chairs)),
        "awaited": match.awaited,
        "put_away": sorted(match.put_away),
        "scores": list(outcome.scores) if outcome else [],
        "winners": list(outcome.winners) if outcome else [],
        "started": match.state is not None,
        "figures": match.figures,
        "clock": match.terms.clock,
        "pending": match.pending,
        "offer": match.offer,
        "declined": [
            {"chair": chair.id, "name": chair.name, "holder": chair.owner}
            for chair in match.declined
        ],
        "unread": match.unread if any(match.unread) else [],
        "played_for": sorted({played.seat for played in match.played_for}),
    }
    # Most matches have none of these, and the index stays smaller without them.
    if match.opener != OPENER:
        summary["opener"] = match.opener
    if match.follows:
        summary["follows"] = match.follows
    if match.rematch:
        summary["rematch"] = match.rematch
    if match.warners:
        summary["warned"] = True
    if match.circle:
        summary["circle"] = match.circle
        summary["revision"] = match.revision
    return summary


def as_damaged(summary: Summary) -> Summary:
    """A result stands. Any other match is closed, or it would wait for ever."""
    if summary["status"] == Status.OVER:
        return {**summary, "damaged": True}
    closed = Status.CANCELLED.value
    return {**summary, "damaged": True, "status": closed, "listed": False, "awaited": []}


def _seat(chair: Chair) -> SeatSummary:
    seat: SeatSummary = {
        "chair": chair.id,
        "name": chair.name,
        "player": chair.player,
        "computer": chair.computer,
        "browsers": list(chair.logged),
    }
    return {**seat, "handed_over": True} if chair.handed_over else seat


def terms_in(summary: Summary) -> Terms:
    return Terms(summary["players"], summary["settings"], summary["clock"])


def opener_in(summary: Summary) -> int:
    return summary.get("opener", OPENER)


def has_computer(summary: Summary) -> bool:
    return any(seat["computer"] for seat in summary["seats"])


def holders_in(summary: Summary) -> set[str]:
    """Everyone under whom the index lists a match."""
    seats = summary["seats"]
    return {holder for seat in seats for holder in (seat["player"], *seat["browsers"]) if holder}


def seats_held(summary: Summary, browser: str) -> list[int]:
    return [seat for seat, held in enumerate(summary["seats"]) if browser in held["browsers"]]


def is_unfinished(summary: Summary) -> bool:
    return summary["status"] in (Status.SEATING, Status.PLAYING)


def is_put_away(summary: Summary, browser: str) -> bool:
    seats = summary["seats"]
    return any(seats[seat]["chair"] in summary["put_away"] for seat in seats_held(summary, browser))


def waits_for(summary: Summary, browser: str) -> bool:
    return any(seat in summary["awaited"] for seat in seats_held(summary, browser))


def unread_by(summary: Summary, browser: str) -> int:
    """On a shared tablet, what one player has read or written is no news to the others."""
    unread = summary["unread"]
    return min(unread[seat] for seat in seats_held(summary, browser)) if unread else 0
