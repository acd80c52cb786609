"""Decisions on a table whose seats are kept for people who have yet to say yes.

`seating` says what a decision is.
"""

from core.matches.entries import Entry
from core.matches.match import OPENER, Match, Status
from core.refusal import Why, require


def decline(match: Match, browser: str) -> list[Entry]:
    """It frees the seat if the others can play without it, and otherwise closes the table."""
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    own = [chair.id for chair in match.chairs if browser in chair.browsers and not chair.agreed]
    require(own and match.offer and match.status is Status.SEATING, Why.TOO_LATE)
    declined: list[Entry] = [{"do": "decline", "chair": chair_id} for chair_id in own]
    others = [chair for chair in match.chairs if chair.id not in own and not chair.computer]
    if OPENER in own or (len(others) < 2 and not match.free_seats):
        return [*declined, {"do": "cancel"}]
    freed: list[Entry] = [{"do": "stand", "chair": chair_id} for chair_id in own]
    return declined + freed
