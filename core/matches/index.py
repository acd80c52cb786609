"""Every match's summary, indexed so that no list costs more as the years go by."""

from collections.abc import Iterable, Iterator

from core.matches.match import Status
from core.matches.summary import Summary, holders_in, is_unfinished
from core.matches.tallies import Tallies, add_up, tallies_in

_Ids = dict[str, None]
"""A set that keeps its order."""


class MatchIndex:
    """It answers from memory. Storage's subclass saves it, and keeps the results on disk."""

    def __init__(self) -> None:
        self._summaries: dict[str, Summary] = {}
        self._unplayed: _Ids = {}
        self._unfinished: _Ids = {}
        self._unfinished_by_browser: dict[str, list[str]] = {}
        self._over_by_browser: dict[str, list[str]] = {}

    def get(self, match_id: str) -> Summary | None:
        return self._summaries.get(match_id)

    def all(self) -> list[Summary]:
        return list(self._summaries.values())

    def unplayed(self) -> list[Summary]:
        """The tables that have not started, or never did."""
        return [self._summaries[key] for key in self._unplayed]

    def unfinished(self) -> list[Summary]:
        return [self._summaries[key] for key in self._unfinished]

    def count_unfinished(self) -> int:
        return len(self._unfinished)

    def unfinished_of(self, browser: str) -> list[Summary]:
        return [self._summaries[key] for key in self._unfinished_by_browser.get(browser, ())]

    def finished_of(self, browser: str, most: int) -> list[Summary]:
        """The latest first."""
        latest = self._over_by_browser.get(browser, [])[: -most - 1 : -1]
        return [self._summaries[key] for key in latest]

    def matches_of(self, holders: Iterable[str], finished: int = 0) -> list[Summary]:
        """Each once: all the unfinished ones, and so many of each holder's latest."""
        lists = (self.unfinished_of(each) + self.finished_of(each, finished) for each in holders)
        return list({summary["id"]: summary for found in lists for summary in found}.values())

    def tallies(self, holder: str) -> Tallies:
        over = self._over_by_browser.get(holder, ())
        return add_up(tallies_in(self._summaries[key], holder) for key in over)

    def note(self, summary: Summary) -> None:
        old = self._summaries.get(summary["id"])
        if old and (old["status"], old["seats"]) == (summary["status"], summary["seats"]):
            self._summaries[summary["id"]] = summary
        else:
            self.remove(summary["id"])
            self._add(summary)

    def remove(self, match_id: str) -> None:
        self._worth_saving(match_id)
        if summary := self._summaries.pop(match_id, None):
            self._unplayed.pop(match_id, None)
            self._unfinished.pop(match_id, None)
            for lists, browser in self._lists_with(summary):
                lists[browser].remove(match_id)
                if not lists[browser]:
                    del lists[browser]

    async def flush(self) -> None:
        """Returns once every change so far is saved."""

    def _worth_saving(self, match_id: str) -> None:
        """A match has opened, changed seats, ended or gone. A move is not worth it."""

    def _add(self, summary: Summary) -> None:
        match_id = summary["id"]
        self._summaries[match_id] = summary
        if not summary["started"]:
            self._unplayed[match_id] = None
        if is_unfinished(summary):
            self._unfinished[match_id] = None
        for lists, browser in self._lists_with(summary):
            lists.setdefault(browser, []).append(match_id)

    def _lists_with(self, summary: Summary) -> Iterator[tuple[dict[str, list[str]], str]]:
        if summary["status"] != Status.CANCELLED:
            lists = self._unfinished_by_browser if is_unfinished(summary) else self._over_by_browser
            for browser in holders_in(summary):
                yield lists, browser
