"""Every match's summary, and the lists that are made of them."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from core import limits
from core.matches.erasing import match_without_names, summary_without_names
from core.matches.match import Match, Status
from core.matches.summary import Summary, holders_in, is_unfinished
from core.matches.tallies import Tallies, add_up, owner_of, tallies_in

_Ids = dict[str, None]
"""A set that keeps its order."""


class MatchIndex:
    """It answers from memory. Storage's subclass saves it, and reads results from the disk."""

    def __init__(self) -> None:
        self.damaged: _Ids = {}
        self._summaries: dict[str, Summary] = {}
        self._unplayed: _Ids = {}
        self._unfinished: _Ids = {}
        self._unfinished_by_holder: dict[str, list[str]] = {}
        self._over_by_holder: dict[str, list[str]] = {}
        self._erased: set[str] = set()
        self._tallies: dict[str, Tallies] = {}

    def get(self, match_id: str) -> Summary | None:
        summary = self._find(match_id)
        return summary_without_names(summary, self._erased) if summary and self._erased else summary

    def unplayed(self) -> list[Summary]:
        """The tables that have not started, or never did."""
        return self._each(self._unplayed)

    def unfinished(self) -> list[Summary]:
        return self._each(self._unfinished)

    def count_unfinished(self) -> int:
        return len(self._unfinished)

    def unfinished_of(self, holder: str) -> list[Summary]:
        return self._each(self._unfinished_by_holder.get(holder, ()))

    def finished_of(self, holder: str, most: int) -> list[Summary]:
        """The latest first."""
        return self._each(self._over_by_holder.get(holder, [])[: -most - 1 : -1])

    def lost(self) -> list[Summary]:
        """Those whose logs were damaged before they had a result."""
        return [each for each in self._each(self.damaged) if each["status"] != Status.OVER]

    def matches_of(self, holders: Iterable[str], finished: int = 0) -> list[Summary]:
        """Each once: all the unfinished ones, and so many of each holder's latest."""
        lists = (self.unfinished_of(each) + self.finished_of(each, finished) for each in holders)
        return list({summary["id"]: summary for found in lists for summary in found}.values())

    def tallies(self, holder: str) -> Tallies:
        if holder not in self._tallies:
            if len(self._tallies) >= limits.RECENT:
                self._tallies.clear()
            over = filter(None, map(self.get, self._over_by_holder.get(holder, ())))
            self._tallies[holder] = add_up(tallies_in(summary, holder) for summary in over)
        return self._tallies[holder]

    def note(self, summary: Summary) -> None:
        old = self._find(summary["id"])
        self._summaries[summary["id"]] = summary
        if not (old and _as_listed(old) == _as_listed(summary)):
            if old:
                self._unlist(old)
            self._list(summary)

    def remove(self, match_id: str) -> None:
        if summary := self._find(match_id):
            self._unlist(summary)
            self._summaries.pop(match_id, None)

    def erase_names(self, holders: Iterable[str]) -> None:
        """Of someone whom the host has deleted. Logs keep a name, but nothing shows it."""
        self._erased.update(holders)
        self._tallies.clear()

    def without_names(self, match: Match) -> Match:
        if not self._erased:
            return match
        return match_without_names(match, self._erased, lambda: set(self._names_before(match)))

    async def flush(self) -> None:
        """Returns once every change so far is saved."""

    def _find(self, match_id: str) -> Summary | None:
        return self._summaries.get(match_id)

    def _each(self, match_ids: Iterable[str]) -> list[Summary]:
        return list(filter(None, map(self.get, list(match_ids))))

    def _names_before(self, match: Match) -> Iterator[str]:
        """Chat that was carried from an earlier match says only the name of whoever wrote it."""
        follows = match.follows
        for _ in range(limits.MATCHES_AN_EVENING):
            if not (earlier := follows and self._find(follows["after"])):
                return
            yield from (seat["name"] for seat in earlier["seats"] if owner_of(seat) in self._erased)
            follows = earlier.get("follows")

    def _list(self, summary: Summary) -> None:
        for ids in self._sets_with(summary):
            ids[summary["id"]] = None
        for lists, holder in self._lists_with(summary):
            lists.setdefault(holder, []).append(summary["id"])

    def _unlist(self, summary: Summary) -> None:
        for ids in self._sets_with(summary):
            ids.pop(summary["id"], None)
        for lists, holder in self._lists_with(summary):
            lists[holder].remove(summary["id"])
            if not lists[holder]:
                del lists[holder]

    def _sets_with(self, summary: Summary) -> Iterator[_Ids]:
        if summary.get("damaged"):
            yield self.damaged
        elif not summary["started"]:
            yield self._unplayed
        if is_unfinished(summary):
            yield self._unfinished

    def _lists_with(self, summary: Summary) -> Iterator[tuple[dict[str, list[str]], str]]:
        over = summary["status"] == Status.OVER
        if over or is_unfinished(summary):
            for holder in holders_in(summary):
                if over:
                    self._tallies.pop(holder, None)
                yield self._over_by_holder if over else self._unfinished_by_holder, holder


def _as_listed(summary: Summary) -> object:
    return itemgetter("status", "seats")(summary), summary.get("damaged")
