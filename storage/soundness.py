"""Whether what a file says of a match is something that the pages could draw."""

from typing import Any

from core.game import Level
from core.games import GAMES
from core.matches.match import OPENER, Match, Status
from core.matches.summary import Summary, summarise
from core.tokens import is_id
from storage.shapes import shape_of

_is_summary, _is_clock, _is_text = shape_of(Summary), shape_of(int | None), shape_of(str)
_STATUSES, _COMPUTERS = {*Status}, {None, *Level}
_TIMES = range(2**35)  # in seconds, up to the year 3058


def is_sound_summary(summary: Any) -> bool:
    if not _is_summary(summary):
        return False
    seats = summary["seats"]
    return (
        is_id(summary["id"])
        and summary["game"] in GAMES
        and summary["status"] in _STATUSES
        and summary["opened"] in _TIMES
        and summary["updated"] in _TIMES
        and any(seat["chair"] == OPENER for seat in seats)
        and all(seat["computer"] in _COMPUTERS for seat in seats)
        and all(0 <= seat < len(seats) for seat in summary["awaited"] + summary["winners"])
        and (summary["status"] != Status.OVER or len(summary["scores"]) == len(seats))
    )


def is_sound_match(match: Match) -> bool:
    """The rules have checked each event. This checks the rest. May raise `Refusal`."""
    match.game.settings(match.terms.players, match.terms.settings)
    return (
        _is_clock(match.terms.clock)
        and is_sound_summary(summarise(match))
        and all(_is_text(message.text) for message in match.chat)
    )
