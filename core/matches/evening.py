"""An evening: the matches that follow one another from one link, and what they add up to."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from core import limits
from core.matches.index import MatchIndex
from core.matches.match import Status
from core.matches.summary import Summary, is_unfinished
from core.matches.tallies import finishers_in


class Evening(NamedTuple):
    played: list[Summary]
    """Its finished matches, in order."""
    latest: Summary
    """The last that its rematches lead to, which may belong to a later evening."""
    upcoming: Summary | None
    """The table that was offered after `latest`, even if it has closed."""

    @property
    def now(self) -> Summary | None:
        """The table that is being laid or played."""
        tables = (self.upcoming, self.latest)
        return next((table for table in tables if table and is_unfinished(table)), None)

    @property
    def tables(self) -> list[Summary]:
        """Those that were played, and then the present one."""
        return [*self.played, *filter(None, [self.now])]


class Total(NamedTuple):
    holder: str
    name: str
    matches: int
    wins: int
    score: int


def evening_of(index: MatchIndex, summary: Summary) -> Evening:
    """The one that this match is in."""
    most, own = limits.MATCHES_AN_EVENING, first_of(summary)
    earlier = list(islice(_earlier(index, summary), most))[::-1]
    later = list(islice(_later(index, summary), most))
    upcoming = later.pop() if later and later[-1]["status"] != Status.OVER else None
    played = (s for s in (*earlier, summary, *later) if s["status"] == Status.OVER)
    return Evening([s for s in played if first_of(s) == own], (summary, *later)[-1], upcoming)


def first_of(summary: Summary) -> str:
    return summary["follows"]["evening"] if "follows" in summary else summary["id"]


def number_of(summary: Summary) -> int:
    return summary["follows"]["number"] if "follows" in summary else 1


def totals_of(played: Iterable[Summary], person: Callable[[str], str] = str) -> list[Total]:
    """`person` gives one id for all of someone's holders. A match with a computer adds nothing."""
    totals: dict[str, Total] = {}
    for each in (finisher for summary in played for finisher in finishers_in(summary)):
        holder = person(each["holder"])
        _, _, matches, wins, score = totals.get(holder, Total(holder, "", 0, 0, 0))
        wins, score = wins + each["won"], score + each["score"]
        totals[holder] = Total(holder, each["name"], matches + 1, wins, score)
    return list(totals.values())


def _earlier(index: MatchIndex, summary: Summary) -> Iterator[Summary]:
    while number_of(summary) > 1 and (before := index.get(summary["follows"]["after"])):
        summary = before
        yield summary


def _later(index: MatchIndex, summary: Summary) -> Iterator[Summary]:
    while after := index.get(summary.get("rematch", "")):
        summary = after
        yield summary
