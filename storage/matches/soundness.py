"""Whether what a file says of a match is something that the pages could draw."""

from typing import Annotated, Any

from pydantic import Discriminator
from typing_extensions import TypedDict

from core.basics.tokens import is_id
from core.game import Level
from core.games import GAMES
from core.matches.entries import Entry
from core.matches.match import Match, Status
from core.matches.summary import Summary, opener_in, summarise
from storage.shapes import shape_of


class _Line(TypedDict):
    at: int
    entries: list[Annotated[Entry, Discriminator("do")]]


is_sound_line = shape_of(_Line)
_fits_a_summary = shape_of(Summary)
_STATUSES, _COMPUTERS = {*Status}, {None, *Level}
_TIMES = range(2**35)  # in seconds, up to the year 3058


def is_sound_summary(summary: Any) -> bool:
    """For one from an earlier format, which has no checksum."""
    return _fits_a_summary(summary) and _adds_up(summary)


def is_sound_match(match: Match) -> bool:
    """For the fold of sound lines, whose events the rules have checked. May raise `Refusal`."""
    match.game.settings(match.terms.players, match.terms.settings)
    return _adds_up(summarise(match))


def _adds_up(summary: Any) -> bool:
    """What its type cannot say."""
    seats, figures, offer = summary["seats"], summary["figures"], summary["offer"]
    feats = filter(None, [summary["pending"], figures["last"], *figures["best"]])
    named = summary["awaited"] + summary["winners"] + [feat["seat"] for feat in feats]
    return (
        is_id(summary["id"])
        and summary["game"] in GAMES
        and summary["status"] in _STATUSES
        and summary["opened"] in _TIMES
        and summary["updated"] in _TIMES
        and any(seat["chair"] == opener_in(summary) for seat in seats)
        and all(seat["computer"] in _COMPUTERS for seat in seats)
        and (not offer or any(seat["chair"] == offer["chair"] for seat in seats))
        and len(summary["unread"]) in (0, len(seats))
        and all(0 <= seat < len(seats) for seat in named)
        and (summary["status"] != Status.OVER or len(summary["scores"]) == len(seats))
    )
