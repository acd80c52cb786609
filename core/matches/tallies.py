"""What a holder's finished matches between people add up to, in each game."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from typing_extensions import TypedDict

from core import limits
from core.game import Feat
from core.matches.match import Status
from core.matches.summary import SeatSummary, Summary


class HeadToHead(TypedDict):
    name: str
    """The opponent's, when they last met."""
    won: int
    drawn: int
    lost: int


class Tally(TypedDict):
    matches: int
    wins: int
    total: int
    best_score: int
    best_feat: Feat | None
    against: dict[str, HeadToHead]
    """By the holder who owned the other seat. The one met last comes last."""


Tallies = dict[str, Tally]
"""By game."""


def owner_of(seat: SeatSummary) -> str | None:
    """The holder for whom a seat counts: never a guest."""
    by_key = None if seat.get("handed_over") else seat["player"]
    return by_key or next(iter(seat["browsers"]), None)


def tallies_in(summary: Summary, holder: str) -> Tallies:
    """Nothing if the holder owns several seats, since nobody can say which was theirs."""
    seats, scores, winners = summary["seats"], summary["scores"], summary["winners"]
    owners = list(map(owner_of, seats))
    between_people = not any(seat["computer"] for seat in seats)
    if not (summary["status"] == Status.OVER and between_people and owners.count(holder) == 1):
        return {}
    own = owners.index(holder)
    # Whoever resigns loses, even with more points.
    ranks = [(seat in winners, score) for seat, score in enumerate(scores)]
    tally: Tally = {
        "matches": 1,
        "wins": int(own in winners),
        "total": scores[own],
        "best_score": scores[own],
        "best_feat": next((f for f in summary["figures"]["best"] if f["seat"] == own), None),
        "against": {
            owner: {
                "name": seat["name"],
                "won": int(ranks[own] > rank),
                "drawn": int(ranks[own] == rank),
                "lost": int(ranks[own] < rank),
            }
            for owner, seat, rank in zip(owners, seats, ranks, strict=True)
            if owner and owner != holder
        },
    }
    return {summary["game"]: tally}


def add_up(parts: Iterable[Tallies]) -> Tallies:
    """Give the earliest first."""
    by_game: dict[str, list[Tally]] = {}
    for part in parts:
        for game, tally in part.items():
            by_game.setdefault(game, []).append(tally)
    return {game: _sum(tallies) for game, tallies in by_game.items()}


def by_opponent(records: Iterable[tuple[str, HeadToHead]]) -> dict[str, HeadToHead]:
    """Adds up those with the same opponent."""
    sums: dict[str, HeadToHead] = {}
    for opponent, record in records:
        if earlier := sums.pop(opponent, None):
            record = {
                "name": record["name"],
                "won": earlier["won"] + record["won"],
                "drawn": earlier["drawn"] + record["drawn"],
                "lost": earlier["lost"] + record["lost"],
            }
        sums[opponent] = record
    return sums


def _sum(tallies: Sequence[Tally]) -> Tally:
    feats = filter(None, (tally["best_feat"] for tally in tallies))
    against = by_opponent(pair for tally in tallies for pair in tally["against"].items())
    return {
        "matches": sum(tally["matches"] for tally in tallies),
        "wins": sum(tally["wins"] for tally in tallies),
        "total": sum(tally["total"] for tally in tallies),
        "best_score": max(tally["best_score"] for tally in tallies),
        "best_feat": max(feats, key=itemgetter("score"), default=None),
        "against": dict(list(against.items())[-limits.OPPONENTS_A_GAME :]),
    }
