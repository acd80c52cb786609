"""Decisions on which browsers hold a seat. `seating` says what a decision is."""

from core import limits
from core.matches.entries import Entry
from core.matches.match import Match
from core.refusal import Refusal, Why, require


def admit(match: Match, chair_id: int, browser: str, *, trusted: bool = False) -> list[Entry]:
    """For a browser that has proved its right: with a key, a private link or an approval."""
    chair = match.chair(chair_id)
    require(not chair.computer, Why.NOT_ALLOWED)
    if browser in chair.browsers:
        return []
    require(len(chair.browsers) < limits.BROWSERS_A_SEAT, Why.TOO_MANY_BROWSERS)
    return admit_entries(chair_id, browser, trusted=trusted)


def admit_entries(chair_id: int, browser: str, *, trusted: bool) -> list[Entry]:
    admitted: Entry = {"do": "admit", "chair": chair_id, "browser": browser}
    vouched: Entry = {"do": "trust", "chair": chair_id, "browser": browser}
    return [admitted, vouched] if trusted else [admitted]


def restore(match: Match, player_id: str, browser: str) -> list[Entry]:
    """For a browser that has validated this player's key."""
    for chair in match.chairs:
        if chair.player == player_id:
            return admit(match, chair.id, browser)
    raise Refusal(Why.NO_SEAT_HERE)


def judge(match: Match, browser: str, chair_id: int, newer: str, *, keep: bool) -> list[Entry]:
    """Only an older browser judges a newer one, so a false claim can never oust the owner."""
    require(newer in match.own_chair(browser, chair_id).newer_than(browser), Why.NOT_ALLOWED)
    return [{"do": "trust" if keep else "revoke", "chair": chair_id, "browser": newer}]
