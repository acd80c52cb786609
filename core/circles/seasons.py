"""A circle's seasons: calendar years until its founder first closes one, and then as they say."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from core.circles.circle import Circle
from core.circles.entries import Entry, ResultEntry
from core.circles.standings import Standings
from core.circles.view import Account, CircleView
from core.games import GAMES
from core.matches.tallies import Tally, average_of
from core.refusal import Why, require

_LAST_YEAR = 9999


class Season(NamedTuple):
    standings: Standings
    closed_before: int
    """How many seasons had been closed when it began."""
    years: range | None = None
    """Only for a calendar year. The latest also takes in any later ones, from a wrong clock."""
    champions: Mapping[str, list[str]] | None = None
    """As they were at its closing."""

    def has(self, result: ResultEntry) -> bool:
        in_years = self.years is None or result["year"] in self.years
        return in_years and result.get("season", 0) == self.closed_before


class Place(NamedTuple):
    position: int
    """Equals share one."""
    account: Account
    tally: Tally


def seasons_of(circle: Circle, this_year: int) -> list[Season]:
    """In order. The last is the present one, and may have no match yet."""
    closings = circle.closings
    last = closings[0]["year"] if closings else this_year
    past = sorted(year for year in circle.years if year < last)
    seasons = [Season(circle.years[year], 0, range(year, year + 1)) for year in past]
    latest = (circle.years[year] for year in sorted(circle.years) if year >= last)
    seasons.append(
        Season(reduce(Standings.followed_by, latest, Standings()), 0, range(last, _LAST_YEAR))
    )
    for number, (closing, standings) in enumerate(zip(closings, circle.seasons, strict=True), 1):
        seasons[-1] = seasons[-1]._replace(champions=closing["champions"])
        seasons.append(Season(standings, number))
    return seasons


def places_in(view: CircleView, standings: Standings, game: str) -> list[Place]:
    """By winnings where there is money, and otherwise by wins and then by average."""
    size = usual_size(standings, game)

    def merit(tally: Tally) -> tuple[float, ...]:
        average = average_of(tally, size) or 0
        return (tally["total"],) if GAMES[game].money else (tally["wins"], average)

    tallies = ((each, view.tally(each, game, standings)) for each in view.accounts)
    merits = [(merit(tally), account, tally) for account, tally in tallies if tally]
    places = (
        Place(1 + sum(other[0] > own for other in merits), account, tally)
        for own, account, tally in merits
    )
    return sorted(places, key=lambda place: place.position)


def usual_size(standings: Standings, game: str) -> str:
    """The one most played, so that all the averages of a table are of like matches."""
    played = Counter[str]()
    for tally in (each[game] for each in standings.tallies.values() if game in each):
        played.update({size: scores["matches"] for size, scores in tally["scores"].items()})
    return max(sorted(played), key=played.__getitem__, default="")


def champions_of(view: CircleView, season: Season) -> dict[str, list[Account]]:
    """By game. For a season that goes on, those who lead it."""
    if season.champions is not None:
        return {
            game: list(dict.fromkeys(filter(None, map(view.by_holder.get, holders))))
            for game, holders in season.champions.items()
        }
    tables = {game: places_in(view, season.standings, game) for game in GAMES}
    return {
        game: [place.account for place in places if place.position == 1]
        for game, places in tables.items()
        if places
    }


def to_close(seasons: Sequence[Season]) -> Season | None:
    """The present one. In the first days of January, the year that has just ended."""
    played = [season for season in seasons if season.standings.tallies]
    return played[-1] if played and played[-1].champions is None else None


def close(view: CircleView, this_year: int, seen: int) -> list[Entry]:
    """`seen` is how many matches had been counted when the founder was shown its champions."""
    require(view.i_am_founder, Why.NOT_THE_FOUNDER)
    season = to_close(seasons_of(view.circle, this_year))
    require(season and seen == view.circle.matches, Why.LEDGER_MOVED_ON)
    assert season is not None
    champions = champions_of(view, season).items()
    holders = {game: [each.holders[0] for each in accounts] for game, accounts in champions}
    year = season.years.start if season.years else this_year
    return [{"do": "season", "year": year, "champions": holders}]
