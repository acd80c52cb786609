"""index/: `current.json` for the matches that go on, and a file for each month of finished ones.

Memory holds the former, and only the ids of the latter. All of it can be made again from the logs.
"""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tinydb import TinyDB
from tinydb.utils import LRUCache

from core.matches.index import MatchIndex
from core.matches.match import Match, Status
from core.matches.summary import Summary, as_damaged, summarise
from core.refusal import Refusal
from storage.checksums import End, is_sealed, sound_lines
from storage.contents import INDEX
from storage.database import Document, file_of, tables_in
from storage.files import in_thread, keep_damaged, read_file, replace_file, shown, write_in_thread
from storage.matches.log import LogFiles, listing, name_of, parse_log

CURRENT = "current"
SAVE_DELAY = 60
"""In seconds. Changes are gathered, to spare the card."""
_BATCH, _RESULTS_AT_HAND, _MONTHS_AT_HAND = 500, 1_000, 2

logger = logging.getLogger(__name__)


class _Save(NamedTuple):
    months: dict[str, dict[str, End]]
    """All that each of these files is to hold."""
    documents: dict[str, Document]
    """Of the matches in memory."""
    circles: list[Document]


def file_for(summary: Summary) -> str:
    """A table that never started stays in `current` until it is cleared away."""
    closed = summary["status"] == Status.CANCELLED and not summary.get("damaged")
    ended = summary["status"] == Status.OVER or (closed and summary["started"])
    return time.strftime("%Y-%m", time.gmtime(summary["updated"])) if ended else CURRENT


def name_for(file: str) -> str:
    return f"{INDEX}/{file}.json"


def document_of(summary: Summary, end: End) -> Document:
    return {**summary, "log": list(end)}


def summary_in(document: Mapping[str, Any]) -> Summary:
    summary: Any = dict(document)
    del summary["log"]
    return summary  # type: ignore[no-any-return]


def index_files(folder: Path) -> Iterator[tuple[str, TinyDB | None]]:
    """The months in order, and then `current`. None for one that is damaged."""
    for path in sorted((folder / INDEX).glob("[!.]*.json")):
        yield path.stem, _open(folder, path.stem)


def _open(folder: Path, file: str) -> TinyDB | None:
    try:
        return tables_in(read_file(folder / name_for(file)))
    except ValueError:
        return None


class StoredIndex(MatchIndex):
    """Only for whoever holds the folder's lock."""

    def __init__(self, folder: Path, logs: LogFiles) -> None:
        super().__init__()
        self.circle_ends: dict[str, End] = {}
        """It is saved with `current`. The circles' files keep it up to date."""
        self._folder, self._logs = folder, logs
        self._month_of: dict[str, str] = {}
        self._unsaved: set[str] = set()
        """The files that are behind."""
        self._results: LRUCache[str, Summary] = LRUCache(_RESULTS_AT_HAND)
        self._months: LRUCache[str, dict[str, Document]] = LRUCache(_MONTHS_AT_HAND)
        self._changed = asyncio.Event()
        self._flushing, self._writing = asyncio.Lock(), threading.Lock()
        logs.on_reading = self._note_reading
        sizes, deleted = listing(folder)
        self._load(deleted)
        self._catch_up(sizes)

    def all(self) -> Iterator[Summary]:
        return filter(None, map(self.get, list(self._logs.ends)))

    def note(self, summary: Summary) -> None:
        super().note(summary)
        self._results.pop(summary["id"], None)
        if (file := file_for(summary)) != CURRENT:
            self._month_of[summary["id"]] = file
        self.changed(file)

    def remove(self, match_id: str) -> None:
        super().remove(match_id)
        self._results.pop(match_id, None)
        self.changed(self._month_of.pop(match_id, CURRENT))

    def changed(self, file: str = CURRENT) -> None:
        self._unsaved.add(file)
        self._changed.set()

    async def keep_saved(self) -> None:
        """No player waits for it, and it sleeps while all is saved."""
        while await self._changed.wait():
            await asyncio.sleep(SAVE_DELAY)
            with contextlib.suppress(Refusal):
                await self.flush()

    async def flush(self) -> None:
        async with self._flushing:
            if self._unsaved:
                with self._saving() as save:
                    await write_in_thread(partial(self._write, save))

    def save(self) -> None:
        if self._unsaved:
            with self._saving() as save:
                self._write(save)

    async def read_through(self) -> None:
        """Finds what has rotted in the logs and in the index, and mends what it can."""
        for match_id in {*await in_thread(self._logs.read_through), *self.damaged}:
            with contextlib.suppress(Refusal):
                await self._logs.open(match_id)
        for file in {*self._month_of.values(), *[CURRENT] * bool(self._logs.ends)}:
            if not is_sealed(await in_thread(partial(read_file, self._folder / name_for(file)))):
                self.changed(file)
        await self.flush()

    def _find(self, match_id: str) -> Summary | None:
        if match_id in self._summaries or not (month := self._month_of.get(match_id)):
            return self._summaries.get(match_id)
        if match_id not in self._results:
            end = self._logs.ends.get(match_id, End())
            if month not in self._months:
                self._months[month] = self._documents_of(month)
            document = self._months[month].get(match_id)
            if not (document and document["log"] == list(end)):
                document = self._from_log(match_id, end) or document
                self.changed(month)
            if document is None:
                return None
            self._results[match_id] = summary_in(document)
        return self._results[match_id]

    def _documents_of(self, file: str) -> dict[str, Document]:
        database = _open(self._folder, file)
        return {} if database is None else {each["id"]: each for each in database.table("matches")}

    def _from_log(self, match_id: str, end: End) -> Document | None:
        match = self._logs.load(match_id)
        return document_of(summarise(match), end) if match else None

    def _note_reading(self, match_id: str, match: Match | None) -> None:
        if match and match_id in self.damaged:
            self.note(summarise(match))
        elif not match and match_id not in self.damaged and (known := self._find(match_id)):
            logger.error("%s is damaged, and no backup has it whole", shown(name_of(match_id)))
            self.note(as_damaged(known))

    def _load(self, deleted: set[str]) -> None:
        for file, database in index_files(self._folder):
            if database is None:
                self.changed(file)
                continue
            for circle in database.table("circles"):
                self.circle_ends[circle["id"]] = End(*circle["log"])
            for document in database.table("matches"):
                match_id = document["id"]
                if match_id in deleted or match_id in self._month_of:
                    self.changed(file)
                    continue
                self._logs.ends[match_id] = End(*document["log"])
                self._list(summary := summary_in(document))
                if file == CURRENT:
                    self._summaries[match_id] = summary
                else:
                    self._month_of[match_id] = file

    def _catch_up(self, sizes: Mapping[str, int]) -> None:
        """Reading every log would be slow, so it reads those of another length than it knows."""
        ends = self._logs.ends
        behind = [key for key in sizes if key not in ends]
        behind += (key for key, end in ends.items() if sizes.get(key) != end.length)
        behind = [key for key in behind if key not in self.damaged]
        unsound = {key for key in behind if not self._logs.catch_up(key)}
        self._logs.mend(unsound)
        ended: dict[str, int] = {}
        for done, match_id in enumerate(behind):
            if done and not done % _BATCH:
                logger.info("Making the index: %d of %d logs are read", done, len(behind))
                with contextlib.suppress(OSError):
                    self.save()
            is_whole = match_id not in unsound or self._logs.catch_up(match_id)
            if match := is_whole and self._logs.load(match_id):
                is_new = match_id not in self._month_of
                self.note(summary := summarise(match))
                if is_new and match_id in self._month_of:
                    ended[match_id] = summary["updated"]
            else:
                self._write_off(match_id)
        self._put_in_order(ended)

    def _put_in_order(self, ended: Mapping[str, int]) -> None:
        """The logs were read in no order, and lists show the latest results first."""
        for match_id in sorted(ended, key=ended.__getitem__):
            self._month_of[match_id] = month = self._month_of.pop(match_id)
            self.changed(month)
        for results in self._over_by_holder.values() if ended else ():
            results.sort(key=lambda key: (self._month_of[key], ended.get(key, 0)))

    def _write_off(self, match_id: str) -> None:
        """If the index never knew it, its sound lines may still say whom to tell."""
        self._logs.ends.setdefault(match_id, End())
        known = match_id in self._summaries or match_id in self._month_of
        if not known and (start := parse_log(sound_lines(self._logs.raw(match_id)))):
            self.note(summarise(start))
        self._note_reading(match_id, None)

    @contextlib.contextmanager
    def _saving(self) -> Iterator[_Save]:
        """What changes while the files are written waits for the next save."""
        files, self._unsaved, saved = self._unsaved, set(), dict(self._summaries)
        ends = self._logs.ends
        months: dict[str, dict[str, End]] = {file: {} for file in files - {CURRENT}}
        for match_id, month in self._month_of.items() if months else ():
            if month in months and match_id in ends:
                months[month][match_id] = ends[match_id]
        documents = {
            key: document_of(each, ends[key]) for key, each in saved.items() if key in ends
        }
        circles = [{"id": key, "log": list(end)} for key, end in self.circle_ends.items()]
        try:
            yield _Save(months, documents, circles)
        except BaseException:
            self._unsaved |= files
            raise
        self._months.clear()
        for match_id in (key for ids in months.values() for key in ids if key in saved):
            if self._summaries.get(match_id) is saved[match_id]:
                del self._summaries[match_id]
        if not self._unsaved:
            self._changed.clear()

    def _write(self, save: _Save) -> None:
        """The months first: a kill then leaves a result in two files, and never in none."""
        with self._writing:
            for month, ends in save.months.items():
                known = self._documents_of(month) | save.documents
                documents = (
                    each
                    if (each := known.get(key)) and each["log"] == list(end)
                    else self._from_log(key, end) or each
                    for key, end in ends.items()
                )
                self._replace(month, {"matches": filter(None, documents)})
            filed = {key for ends in save.months.values() for key in ends}
            current = (each for key, each in save.documents.items() if key not in filed)
            self._replace(CURRENT, {"matches": current, "circles": save.circles})

    def _replace(self, file: str, tables: Mapping[str, Any]) -> None:
        path, data = self._folder / name_for(file), file_of(tables)
        if (old := read_file(path)) != data:
            if path.exists() and not is_sealed(old):
                keep_damaged(self._folder, name_for(file), old)
            replace_file(path, [data])
