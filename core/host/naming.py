"""How the host names a match, and what a seat leads to: on the page and in the terminal."""

from collections.abc import Callable

from core.basics.person import Person
from core.matches.match import Status
from core.matches.summary import SeatSummary, Summary
from core.matches.tallies import owner_of

CODE_LENGTH = 6
"""As much of a match's id as the log shows: enough to name it, and too little to open it."""


def code_of(match: Summary) -> str:
    return match["id"][:CODE_LENGTH]


def code_in(code_or_link: str) -> str:
    return code_or_link.partition("?")[0].strip().rstrip("/").rpartition("/")[2].lower()


def has_seats_to_give(match: Summary) -> bool:
    is_kept = match["status"] in (Status.SEATING, Status.PLAYING, Status.OVER)
    return is_kept and not match.get("damaged")


def person_at(seat: SeatSummary, recorded: Callable[[str], Person | None]) -> Person | None:
    """If their record was lost, their holder stands for one."""
    owner = owner_of(seat)
    if owner is None:
        return None
    return recorded(owner) or Person(owner, seat["name"], None, nickname=True)
