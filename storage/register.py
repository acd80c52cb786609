"""The register of a data folder. A match that has ended leaves memory once it is saved."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter
from pathlib import Path

from tinydb.utils import LRUCache

from core.basics.tokens import is_id
from core.matches.index import MatchIndex
from core.matches.match import Status
from core.matches.summary import Summary, is_unfinished, summarise
from core.matches.tallies import Tallies, add_up, tallies_in
from core.refusal import Refusal
from storage.cabinet import Cabinet, Changes, has_ended, listed_under, with_defaults
from storage.contents import CABINET, REGISTER
from storage.files import FolderError, write_in_thread
from storage.logs import LogFiles
from storage.rebuild import read_format_1, rebuild

SAVE_DELAY = 60
"""In seconds. Changes are gathered, to spare the card."""
_RESULTS_AT_HAND, _HISTORIES_AT_HAND = 1_000, 400

logger = logging.getLogger(__name__)


def each_registered(folder: Path) -> Iterator[Summary]:
    """In either format. It writes nothing, and a running server's is a little behind."""
    if (folder / REGISTER).exists():
        return iter(read_format_1(folder))
    return Cabinet(folder, only_looking=True).all()


class StoredIndex(MatchIndex):
    def __init__(self, folder: Path, logs: LogFiles) -> None:
        """Reads the register and mends it. Only for whoever holds the folder's lock."""
        super().__init__()
        self._logs = logs
        self._cabinet = Cabinet(folder)
        self._results: LRUCache[str, Summary] = LRUCache(_RESULTS_AT_HAND)
        self._history = lru_cache(_HISTORIES_AT_HAND)(self._cabinet.histories.get)
        self._unsaved: set[str] = set()
        self._listed_before: dict[str, set[str]] = {}
        """For each result that has changed since it was saved: the histories that have it."""
        self._changed = asyncio.Event()
        self._saving = threading.Lock()
        self._flushing = asyncio.Lock()
        self._mend()

    def get(self, match_id: str) -> Summary | None:
        if match_id in self._summaries or match_id in self._unsaved or not is_id(match_id):
            return super().get(match_id)
        if result := self._results.get(match_id) or self._read_result(match_id):
            self._results[match_id] = result
        return result

    def all(self) -> list[Summary]:
        """Reads every file."""
        saved = {s["id"]: s for s in self._cabinet.all() if s["id"] not in self._unsaved}
        return list((saved | self._summaries).values())

    def finished_of(self, browser: str, most: int) -> list[Summary]:
        saved = map(self.get, self._cabinet.histories.latest_first(self._history(browser)))
        still_theirs = (s for s in saved if s and browser in listed_under(s))
        latest = self._not_yet_in_history(browser)[::-1][:most]
        return latest + list(islice(still_theirs, most - len(latest)))

    def tallies(self, holder: str) -> Tallies:
        saved, latest = self._history(holder)["tallies"], self._not_yet_in_history(holder)
        return add_up([saved, *(tallies_in(s, holder) for s in latest)]) if latest else saved

    def note(self, summary: Summary) -> None:
        """Fields that only a later version knows are kept."""
        match_id = summary["id"]
        if old := self.get(match_id):
            was = {seat["chair"]: seat for seat in old["seats"]}
            seats = [was.get(seat["chair"], seat) | seat for seat in summary["seats"]]
            summary = {**old, **summary, "seats": seats}
            if match_id not in self._summaries:
                self._listed_before[match_id] = listed_under(old)
        super().note(summary)
        if not is_unfinished(summary):
            self._worth_saving(match_id)

    async def keep_saved(self) -> None:
        """The one background writer. No player waits for it, and it sleeps while all is saved."""
        while await self._changed.wait():
            await asyncio.sleep(SAVE_DELAY)
            with contextlib.suppress(Refusal):
                await self.flush()

    async def flush(self) -> None:
        async with self._flushing:  # or an older change could be filed over a newer one
            if changes := self._changes():
                await write_in_thread(partial(self._file, changes))
                self._settle(changes)

    def save(self) -> None:
        if changes := self._changes():
            self._file(changes)
            self._settle(changes)

    def _worth_saving(self, match_id: str) -> None:
        self._unsaved.add(match_id)
        self._changed.set()

    def _not_yet_in_history(self, holder: str) -> list[Summary]:
        return [
            self._summaries[key]
            for key in self._over_by_browser.get(holder, ())
            if holder not in self._listed_before.get(key, ())
            and key not in self._history(holder)["matches"]
        ]

    def _read_result(self, match_id: str) -> Summary | None:
        """Its log answers for a result that was in a damaged file."""
        result = self._cabinet.result(match_id)
        if result is None and self._logs.is_retired(match_id):
            with contextlib.suppress(Refusal, FolderError):
                return summarise(self._logs.load(match_id)[0])
        return result

    def _changes(self) -> Changes:
        return {match_id: self._summaries.get(match_id) for match_id in self._unsaved}

    def _file(self, changes: Changes) -> None:
        with self._saving:
            self._cabinet.file(changes)

    def _settle(self, saved: Changes) -> None:
        """A match that has changed meanwhile, or is about to, waits for the next save."""
        self._history.cache_clear()
        for match_id, summary in saved.items():
            if self._summaries.get(match_id) is not summary or match_id in self._logs.writing:
                continue
            if summary and not is_unfinished(summary):
                self._logs.retire(match_id)
                if has_ended(summary):
                    self.remove(match_id)
            self._unsaved.discard(match_id)
            self._listed_before.pop(match_id, None)
            self._results.pop(match_id, None)
        if not self._unsaved:
            self._changed.clear()

    def _mend(self) -> None:
        """Parsing every log would be slow: read those of which the saved summary may be behind."""
        current = list(self._cabinet.current.all())
        behind = self._logs.unsettled()
        if not self._cabinet.is_whole:
            behind += self._rebuild()
            current = list(self._cabinet.current.all())
        for document in sorted(current, key=itemgetter("updated")):
            self._add(with_defaults(document))
        self._catch_up(behind)
        for match_id in [key for key in self._unfinished if not self._logs.exists(key)]:
            self._write_off(self._summaries[match_id])

    def _catch_up(self, behind: list[str]) -> None:
        found = []
        for match_id in dict.fromkeys([*behind, *self._unfinished]):
            with contextlib.suppress(Refusal):
                found.append(summarise(self._logs.load(match_id)[0]))
        for summary in sorted(found, key=itemgetter("updated")):
            self.note(summary)

    def _rebuild(self) -> list[str]:
        """On a full disk, returns the matches that must be kept in memory instead."""
        try:
            rebuild(self._cabinet, self._logs)
        except OSError as error:
            logger.error("%s/ will be built at the next start: %s", CABINET, error.strerror)
            return [key for key in self._logs.ids(self._logs.done) if not self._cabinet.result(key)]
        return []

    def _write_off(self, summary: Summary) -> None:
        """It leaves every list, where it would wait for ever. Its link still says what happened."""
        logger.error("The log of table %.6s is gone, so the table is closed", summary["id"])
        self.note({**summary, "status": Status.CANCELLED.value, "listed": False, "awaited": []})
