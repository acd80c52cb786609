"""A match as it is shown once the host has deleted one of its players: without their name."""

from collections.abc import Callable, Set
from dataclasses import replace

from core.matches.match import ELSEWHERE, Chair, Match
from core.matches.summary import Summary
from core.matches.tallies import owner_of


def summary_without_names(summary: Summary, erased: Set[str]) -> Summary:
    seats, declined = summary["seats"], summary["declined"]
    if erased.isdisjoint([*map(owner_of, seats), *(each.get("holder") for each in declined)]):
        return summary
    return {
        **summary,
        "seats": [{**seat, "name": ""} if owner_of(seat) in erased else seat for seat in seats],
        "declined": [{**d, "name": ""} if d.get("holder") in erased else d for d in declined],
    }


def match_without_names(match: Match, erased: Set[str], earlier: Callable[[], Set[str]]) -> Match:
    """`earlier` gives the names that those holders had at the matches before this one."""
    heard = earlier() if any(said.chair.id == ELSEWHERE for said in match.chat) else ()

    def shown(chair: Chair) -> Chair:
        gone = chair.name in heard if chair.id == ELSEWHERE else chair.owner in erased
        return replace(chair, name="") if gone else chair

    return replace(
        match,
        chairs=tuple(map(shown, match.chairs)),
        declined=tuple(map(shown, match.declined)),
        chat=tuple(said._replace(chair=shown(said.chair)) for said in match.chat),
        queue=tuple(each for each in match.queue if each["holder"] not in erased),
    )
