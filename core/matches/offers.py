"""Decisions on a table whose seats are kept for people who have yet to say yes.

`seating` says what a decision is.
"""

from collections.abc import Sequence

from core.matches.admission import admit_entries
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
    """Whoever comes to hold a seat after its rematch was offered gets the offer too."""
    entries: list[Entry] = []
    kept = {chair.id: chair for chair in match.chairs if match.status is Status.SEATING}
    for was, now in zip(before.chairs, after.chairs, strict=True):
        # Not if the host has since handed the rematch's seat to someone else.
        same_owner = now.id in kept and kept[now.id].logged[:1] == was.logged[:1]
        for holder in now.logged if same_owner else ():
            if now.handed_over and holder == now.logged[0] != was.logged[0]:
                entries.append({"do": "hand_over", "chair": now.id, "browser": holder})
            elif holder not in (*was.logged, *kept[now.id].logged):
                entries += admit_entries(now.id, holder, trusted=holder not in now.newcomers)
    return entries
