"""What a holder's finished matches between people add up to, in each game."""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from typing_extensions import TypedDict

from core.fields import Json
from core.game import Feat
from core.games import GAMES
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


class Scores(TypedDict):
    matches: int
    total: int
    best: int


class Tally(TypedDict):
    matches: int
    wins: int
    total: int
    scores: dict[str, Scores]
    """By the game's `size`."""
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
    return tallies_among(finishers_in(summary), summary["game"], summary["settings"], holder)


def tallies_among(finishers: Sequence[Finisher], game: str, settings: Json, holder: str) -> Tallies:
    """Nothing if the holder owns several seats, since nobody can say which was theirs."""
    owned = [each for each in finishers if each["holder"] == holder]
    if len(owned) != 1:
        return {}
    (own,), size = owned, GAMES[game].size(len(finishers), settings)
    tally: Tally = {
        "matches": 1,
        "wins": int(own["won"]),
        "total": own["score"],
        "scores": {size: {"matches": 1, "total": own["score"], "best": own["score"]}},
        "best_feat": own["best"],
        "against": {
            other["holder"]: head_to_head(other["name"], _rank(own), _rank(other))
            for other in finishers
            if other["holder"] not in ("", holder)
        },
    }
    return {game: tally}


def head_to_head(name: str, own: tuple[bool, int], theirs: tuple[bool, int]) -> HeadToHead:
    """Of one match, from whether each won and their score."""
    return {
        "name": name,
        "won": int(own > theirs),
        "drawn": int(own == theirs),
        "lost": int(own < theirs),
    }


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
    sizes = sorted({size for tally in tallies for size in tally["scores"]})
    against = by_opponent(pair for tally in tallies for pair in tally["against"].items())
    return {
        "matches": sum(tally["matches"] for tally in tallies),
        "wins": sum(tally["wins"] for tally in tallies),
        "total": sum(tally["total"] for tally in tallies),
        "scores": {size: _sum_of_size(tallies, size) for size in sizes},
        "best_feat": max(feats, key=itemgetter("score"), default=None),
        "against": against,
    }


def _sum_of_size(tallies: Sequence[Tally], size: str) -> Scores:
    parts = [tally["scores"][size] for tally in tallies if size in tally["scores"]]
    return {
        "matches": sum(part["matches"] for part in parts),
        "total": sum(part["total"] for part in parts),
        "best": max(part["best"] for part in parts),
    }


def average_of(tally: Tally, size: str) -> float | None:
    scores = tally["scores"].get(size)
    return scores["total"] / scores["matches"] if scores else None
