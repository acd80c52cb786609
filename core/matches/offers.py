"""Decisions on a table whose seats are kept for people who have yet to say yes.

`seating` says what a decision is.
"""

from collections.abc import Sequence

from core.matches.entries import Entry, Offer
from core.matches.log import enter_all
from core.matches.match import OPENER, Match, Status
from core.matches.rematches import fill_from_queue, unseat
from core.matches.seating import Applicant, sit, terms_entry
from core.refusal import Why, require


def decline(match: Match, browser: str) -> list[Entry]:
    """It frees the seat if the others can play without it, and otherwise closes the table."""
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    own = [chair.id for chair in match.chairs if browser in chair.browsers and not chair.agreed]
    require(own and match.offer and match.status is Status.SEATING, Why.TOO_LATE)
    declined: list[Entry] = [{"do": "decline", "chair": chair_id} for chair_id in own]
    others = [chair for chair in match.chairs if chair.id not in own and not chair.computer]
    if len(others) + len(match.queue) < 2 and not match.free_seats:
        return [*declined, {"do": "cancel"}]
    if match.opener in own and not (match.follows and others):
        return [*declined, {"do": "cancel"}]
    freed = unseat(match, own)
    return declined + freed + fill_from_queue(enter_all(match, freed))


def invite(match: Match, opener: Applicant, applicants: Sequence[Applicant]) -> list[Entry]:
    """For a new table. Restating the terms leaves those invited yet to accept."""
    require(len(applicants) < match.terms.players, Why.TOO_MANY_INVITED, count=len(applicants) + 1)
    entries: list[Entry] = []
    for applicant in (opener, *applicants):
        entries += sit(enter_all(match, entries), applicant, match.revision, another=True)
    offer: Offer = {"kind": "invitation", "chair": OPENER, "after": None}
    return [
        *entries,
        terms_entry(match.terms),
        {"do": "agree", "chair": OPENER},
        {"do": "offer", "offer": offer},
    ]


def follow(match: Match, before: Match, after: Match) -> list[Entry]:
    """Whoever is handed a seat after its rematch was offered gets the offer too."""
    kept = {chair.id: chair.owner for chair in match.chairs if match.status is Status.SEATING}
    return [
        {"do": "hand_over", "chair": now.id, "browser": now.owner}
        for was, now in zip(before.chairs, after.chairs, strict=True)
        # Not if the host has since handed the rematch's seat to someone else.
        if now.handed_over and now.owner and kept.get(now.id) == was.owner != now.owner
    ]
