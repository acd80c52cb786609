"""matches.json: a TinyDB document for each match. It can always be mended from the logs."""

import asyncio
import contextlib
import logging
import threading
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any

from tinydb import TinyDB

from core.matches.match import Status
from core.matches.register import Register
from core.matches.summary import DEFAULTS, Summary, is_unfinished, summarise
from core.refusal import Refusal
from storage.contents import REGISTER
from storage.database import AtomicStorage, read_documents
from storage.files import keep_aside, write_in_thread
from storage.logs import LogFiles
from storage.soundness import is_sound_summary

FILE, TABLE = REGISTER, "matches"
# In seconds. Each save rewrites the whole file, so changes are gathered to spare the card,
# and for longer as it grows: this long for each thousand matches.
SAVE_DELAY = 60
RECENT = 20
"""How many of the latest results get their figures, if the register was saved without."""

logger = logging.getLogger(__name__)


def read_register(folder: Path) -> dict[str, Any]:
    documents = read_documents((folder / FILE).read_bytes(), TABLE, is_sound_summary)
    for document in documents.values():
        for field, default in DEFAULTS.items():
            document.setdefault(field, default)
    return documents


class StoredRegister(Register):
    def __init__(self, folder: Path, logs: LogFiles) -> None:
        """Reads the register and mends it. Only for whoever holds the folder's lock."""
        super().__init__()
        self._logs = logs
        documents = self._read(folder)
        self._storage = AtomicStorage(folder / FILE, {TABLE: documents})
        self._table = TinyDB(storage=lambda: self._storage).table(TABLE, cache_size=0)
        self._doc_ids = {document["id"]: int(key) for key, document in documents.items()}
        self._unsaved: set[str] = set()
        self._changed = asyncio.Event()
        self._saving = threading.Lock()
        for document in sorted(documents.values(), key=itemgetter("updated")):
            self._add(document)
        self._mend()

    def note(self, summary: Summary) -> None:
        """Fields that only a later version knows are kept."""
        if old := self.get(summary["id"]):
            was = {seat["chair"]: seat for seat in old["seats"]}
            seats = [was.get(seat["chair"], seat) | seat for seat in summary["seats"]]
            summary = {**old, **summary, "seats": seats}
        super().note(summary)

    def _worth_saving(self, match_id: str) -> None:
        self._unsaved.add(match_id)
        self._changed.set()

    async def keep_saved(self) -> None:
        """The one background writer. No player waits for it, and it sleeps while all is saved."""
        while await self._changed.wait():
            await asyncio.sleep(SAVE_DELAY * max(1, len(self._summaries) / 1000))
            changes = self._take_changes()
            try:
                await write_in_thread(lambda: self._save(changes))  # noqa: B023 - awaited at once
            except Refusal:
                self._unsaved.update(changes)
                self._changed.set()

    def save(self) -> None:
        if self._unsaved:
            self._save(self._take_changes())

    def _take_changes(self) -> dict[str, Summary | None]:
        changes = {match_id: self.get(match_id) for match_id in self._unsaved}
        self._unsaved.clear()
        self._changed.clear()
        return changes

    def _save(self, changes: dict[str, Summary | None]) -> None:
        # Each call to TinyDB copies its whole table, so all the changes go in two calls.
        with self._saving:
            self._table.remove(
                doc_ids=[self._doc_ids.pop(k) for k in changes if k in self._doc_ids]
            )
            kept = {match_id: summary for match_id, summary in changes.items() if summary}
            self._doc_ids.update(zip(kept, self._table.insert_multiple(kept.values()), strict=True))
            self._storage.save()
        for match_id, summary in kept.items():
            if not is_unfinished(summary):
                self._logs.retire(match_id)

    def _read(self, folder: Path) -> dict[str, Any]:
        try:
            return read_register(folder)
        except ValueError as error:
            keep_aside(folder / FILE, self._logs.damaged, error)
        except FileNotFoundError:
            pass
        if self._logs.ids(self._logs.live) or self._logs.ids(self._logs.done):
            logger.warning("Rebuilding %s from the logs", FILE)
        return {}

    def _mend(self) -> None:
        """Parsing every log would be slow: read the live ones, and any that the register lacks."""
        live, done = self._logs.ids(self._logs.live), self._logs.ids(self._logs.done)
        behind = [key for key in done if key not in self._summaries or key in self._unfinished]
        found = []
        for match_id in dict.fromkeys(live + behind + self._recent_without_figures()):
            with contextlib.suppress(Refusal):
                found.append(summarise(self._logs.load(match_id)[0]))
        for summary in sorted(found, key=itemgetter("updated")):
            self.note(summary)
            if not is_unfinished(summary):
                self._unsaved.add(summary["id"])
        for match_id in [key for key in self._unfinished if not self._logs.exists(key)]:
            self._write_off(self._summaries[match_id])

    def _recent_without_figures(self) -> list[str]:
        results = (s for s in reversed(self._summaries.values()) if s["status"] == Status.OVER)
        return [s["id"] for s in islice(results, RECENT) if s["figures"] is DEFAULTS["figures"]]

    def _write_off(self, summary: Summary) -> None:
        """It leaves every list, where it would wait for ever. Its link still says what happened."""
        logger.error("The log of table %.6s is gone, so the table is closed", summary["id"])
        self.note({**summary, "status": Status.CANCELLED.value, "listed": False, "awaited": []})
