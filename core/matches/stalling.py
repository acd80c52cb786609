"""Putting out a player who keeps two or more others waiting. `seating` says what a decision is.

The clock only lets people ask. It would have to jump twice to cut a warning short.
"""

from typing import NamedTuple

from core import limits
from core.matches.entries import Entry
from core.matches.log import event_entry
from core.matches.match import Match
from core.refusal import Refusal, Why, require

_DAY = 24 * 60 * 60


class Stall(NamedTuple):
    """A turn that could end that way."""

    seat: int
    since: int
    warned: int | None
    yet_to_warn: tuple[int, ...]
    """The seats of the other people who are still in, and have not asked for it."""

    def is_long(self, now: float) -> bool:
        return bool(self.warned) or now - self.since >= limits.STALL_DAYS * _DAY

    def is_ripe(self, now: float) -> bool:
        return self.warned is not None and now - self.warned >= _DAY and not self.yet_to_warn


def can_go_on_without_one(match: Match) -> bool:
    return match.game.resignation is not None and len(match.chairs) > 2


def stall_in(match: Match) -> Stall | None:
    if not can_go_on_without_one(match) or (seat := match.chooser) is None:
        return None
    people = {n for n, chair in enumerate(match.chairs) if not chair.computer} - match.left
    silent = tuple(n for n in sorted(people - {seat}) if match.chairs[n].id not in match.warners)
    return (
        Stall(seat, match.moved or match.updated, match.warned, silent) if seat in people else None
    )


def warn(match: Match, browser: str, turn_number: int, now: float) -> list[Entry]:
    stall = _for_another(match, browser, turn_number)
    require(stall.is_long(now), Why.NOT_ALLOWED)
    own = (seat for seat in match.seats_of(browser) if seat in stall.yet_to_warn)
    return [{"do": "warn", "chair": match.chairs[seat].id} for seat in own]


def put_out(match: Match, browser: str, turn_number: int, now: float) -> list[Entry]:
    stall = _for_another(match, browser, turn_number)
    require(stall.is_ripe(now), Why.NOT_ALLOWED)
    assert match.game.resignation is not None
    return [event_entry({**match.game.resignation(stall.seat), "by": "others"})]


def _for_another(match: Match, browser: str, turn_number: int) -> Stall:
    if (stall := stall_in(match)) is None or turn_number != match.turn_number:
        raise Refusal(Why.TOO_LATE)
    require(set(match.seats_of(browser)) - match.left - {stall.seat}, Why.NOT_ALLOWED)
    return stall
