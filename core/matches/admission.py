"""Decisions on who holds a seat. `seating` says what a decision is."""

from core import limits
from core.matches.entries import Entry
from core.matches.match import Match
from core.refusal import Why, require


def admit(match: Match, chair_id: int, browser: str, *, trusted: bool = False) -> list[Entry]:
    """For a holder who has proved their right, with a private link or an approval."""
    chair = match.chair(chair_id)
    require(not chair.computer, Why.NOT_ALLOWED)
    if browser in chair.logged:
        return []
    require(len(chair.logged) < limits.LIST_LENGTH, Why.TOO_MANY_BROWSERS)
    return admit_entries(chair_id, browser, trusted=trusted)


def admit_entries(chair_id: int, browser: str, *, trusted: bool) -> list[Entry]:
    admitted: Entry = {"do": "admit", "chair": chair_id, "browser": browser}
    vouched: Entry = {"do": "trust", "chair": chair_id, "browser": browser}
    return [admitted, vouched] if trusted else [admitted]


def vouch(match: Match, browser: str, chair_id: int, guest: str) -> list[Entry]:
    require(guest in match.own_chair(browser, chair_id).newcomers, Why.TOO_LATE)
    return [{"do": "trust", "chair": chair_id, "browser": guest}]


def hand_over(match: Match, chair_id: int, holder: str) -> list[Entry]:
    """For the host's link, which outranks whoever held the seat."""
    require(not match.chair(chair_id).computer, Why.NOT_ALLOWED)
    return [{"do": "hand_over", "chair": chair_id, "browser": holder}]
