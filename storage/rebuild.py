"""Making register/ from the logs: for a folder of format 1, after a restore, or after damage.

The slow part is reading the logs, and a start after a kill goes on from where that had got to.
"""

import contextlib
import logging
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from core.matches.summary import Summary, summarise
from core.refusal import Refusal
from storage.cabinet import TABLE, Cabinet, has_ended, listed_under, with_defaults
from storage.contents import CABINET, REGISTER
from storage.database import Database
from storage.files import PRIVATE_FOLDER, keep_aside, sync_folder
from storage.histories import no_history
from storage.logs import LogFiles
from storage.shelf import bits_of
from storage.soundness import is_sound_summary

BATCH = 250
SECONDS_BETWEEN_REPORTS = 10

logger = logging.getLogger(__name__)


def read_format_1(folder: Path) -> list[Summary]:
    """Its whole register was one file."""
    database = Database.read(folder / REGISTER, TABLE, is_sound_summary)
    return list(map(with_defaults, database.all()))


def rebuild(cabinet: Cabinet, logs: LogFiles) -> None:
    folder = cabinet.path.parent
    cabinet.path.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    cabinet.current.mend()
    cabinet.ended.mend()
    _shelve_matches(cabinet, logs, _from_format_1(folder, logs))
    _write_histories(cabinet)
    (folder / REGISTER).unlink(missing_ok=True)
    sync_folder(folder)
    cabinet.seal()


def _from_format_1(folder: Path, logs: LogFiles) -> dict[str, Summary]:
    """It lacks the figures, but has the result of a match whose log has since been damaged."""
    try:
        return {summary["id"]: summary for summary in read_format_1(folder)}
    except ValueError as error:
        keep_aside(folder / REGISTER, logs.damaged, error)
    except FileNotFoundError:
        pass
    return {}


def _shelve_matches(cabinet: Cabinet, logs: LogFiles, known: dict[str, Summary]) -> None:
    shelved = {summary["id"] for summary in cabinet.all()}
    missing = sorted({*logs.ids(logs.done), *known} - shelved, key=bits_of)
    if missing:
        logger.warning("Building %s/ from the logs of %d matches", CABINET, len(missing))
    for batch in _in_batches(missing, "matches"):
        found = {key: known[key] for key in batch if key in known}
        for key in batch:
            with contextlib.suppress(Refusal):
                found[key] = summarise(logs.load(key)[0])
        cabinet.ended.put({key: s for key, s in found.items() if has_ended(s)})
        cabinet.current.put({key: s for key, s in found.items() if not has_ended(s)})


def _write_histories(cabinet: Cabinet) -> None:
    played: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for summary in cabinet.ended.all():
        ending = summary["updated"], summary["id"]
        for holder in listed_under(summary):
            played[holder].append(ending)
    shutil.rmtree(cabinet.histories.shelf.folder, ignore_errors=True)
    cabinet.histories.shelf.mend()
    for batch in _in_batches(sorted(played, key=bits_of), "histories"):
        lists = {holder: [key for _, key in sorted(played[holder])] for holder in batch}
        cabinet.histories.put(
            {**no_history(holder), "matches": keys, "tallies": cabinet.tallies(holder, keys, {})}
            for holder, keys in lists.items()
        )


def _in_batches(keys: Sequence[str], what: str) -> Iterator[Sequence[str]]:
    reported = time.monotonic()
    for done in range(0, len(keys), BATCH):
        if time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
            logger.warning("%d of %d %s are ready", done, len(keys), what)
            reported = time.monotonic()
        yield keys[done : done + BATCH]
