"""What a holder's finished matches between people add up to, in each game."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from typing_extensions import TypedDict

from core.game import Feat
from core.matches.match import Status
from core.matches.summary import SeatSummary, Summary, has_computer


class Finisher(TypedDict):
    holder: str
    name: str
    score: int
    won: bool
    best: Feat | None


_rank = itemgetter("won", "score")
"""Whoever resigns loses, even with more points."""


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


def finishers_in(summary: Summary) -> list[Finisher]:
    """By seat. Nobody, unless it is a finished match between people."""
    if summary["status"] != Status.OVER or has_computer(summary):
        return []
    winners, best = summary["winners"], {feat["seat"]: feat for feat in summary["figures"]["best"]}
    return [
        {
            "holder": owner_of(seat) or "",
            "name": seat["name"],
            "score": summary["scores"][number],
            "won": number in winners,
            "best": best.get(number),
        }
        for number, seat in enumerate(summary["seats"])
    ]


def tallies_in(summary: Summary, holder: str) -> Tallies:
    return tallies_among(finishers_in(summary), summary["game"], holder)


def tallies_among(finishers: Sequence[Finisher], game: str, holder: str) -> Tallies:
    """Nothing if the holder owns several seats, since nobody can say which was theirs."""
    owned = [each for each in finishers if each["holder"] == holder]
    if len(owned) != 1:
        return {}
    (own,) = owned
    tally: Tally = {
        "matches": 1,
        "wins": int(own["won"]),
        "total": own["score"],
        "best_score": own["score"],
        "best_feat": own["best"],
        "against": {
            other["holder"]: {
                "name": other["name"],
                "won": int(_rank(own) > _rank(other)),
                "drawn": int(_rank(own) == _rank(other)),
                "lost": int(_rank(own) < _rank(other)),
            }
            for other in finishers
            if other["holder"] not in ("", holder)
        },
    }
    return {game: tally}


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
        "against": against,
    }
