"""Converting a folder of formats 1 to 3, which had no checksums.

The new data is written beside the old and takes its place as a restore does, so a kill at any
point costs nothing. The old data is kept.
"""

import contextlib
import json
import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.matches.log import FORMAT
from core.matches.match import Status
from core.matches.summary import Summary, as_damaged, summarise
from storage.backup.replace import replace_data
from storage.checksums import End, as_json, encode
from storage.circles import names_of
from storage.contents import (
    ADDRESS,
    CIRCLES,
    DAMAGED,
    HOST,
    LINKS,
    MARKER,
    NOTES,
    PEOPLE,
    PUSH,
    WORDS,
    spare_of,
)
from storage.database import file_of
from storage.files import FolderError, read_file, shown
from storage.format import format_of, marker
from storage.links import file_of_link
from storage.matches.index import document_of, file_for, name_for
from storage.matches.log import name_of, parse_log
from storage.matches.soundness import is_sound_summary
from storage.people import TABLE
from storage.push import key_in, push_tables, subscriber_in
from storage.upgrade_people import earlier_people
from storage.upgrade_words import keep_words

File = tuple[str, bytes]

_UNREADABLE = ValueError, LookupError, TypeError, AttributeError, RecursionError
_REPORT_EVERY = 500
_LATER_FIELDS: dict[str, Any] = {
    "figures": {"last": None, "best": []},
    "clock": None,
    "pending": None,
    "offer": None,
    "declined": [],
    "unread": [],
    "played_for": [],
}

logger = logging.getLogger(__name__)


def upgrade(folder: Path) -> None:
    try:
        keep_words(folder)
        aside = replace_data(folder, converted(folder), "upgrade", staying=(WORDS, DAMAGED))
    except OSError as error:
        raise FolderError(
            f"Cannot convert {folder} for this version: {error.strerror}. "
            "Nothing has changed, and `backup` and `export` still work."
        ) from error
    logger.info("The data is now in format %d. What it was before is in %s", FORMAT, aside.name)


def converted(folder: Path) -> Iterator[File]:
    """An earlier version's restore leaves a later one's files, so the format says which count."""
    its_format = format_of(folder)
    index: defaultdict[str, list[bytes]] = defaultdict(list)
    yield from _matches(folder, its_format, index)
    for file, documents in index.items():
        in_order = sorted(map(json.loads, documents), key=lambda each: each["updated"])
        yield name_for(file), file_of({"matches": in_order})

    def summaries() -> Iterator[Summary]:
        return (json.loads(each) for documents in index.values() for each in documents)

    yield from _spared(PEOPLE, file_of({TABLE: earlier_people(folder, its_format, summaries)}))
    for path in folder.glob("tickets/[!.]*"):
        # Since format 2, a link to a seat that is not the host's was a guest's.
        if (
            (folder / "matches.json").exists()
            or path.name.endswith("-host")
            or not path.name.startswith("seat-")
        ):
            name = path.name.removesuffix("-host")
            yield f"{LINKS}/{name}", file_of_link(path.read_text(errors="replace"))
    if its_format >= 2:
        yield from _spared(PUSH, _push(folder))
    for name in (ADDRESS, NOTES) if its_format >= 2 else (ADDRESS,):
        with contextlib.suppress(*_UNREADABLE):
            if note := dict(_json_in(folder / name)):
                yield name, encode(note)
    if its_format >= 3:
        yield from _circles(folder)
        with contextlib.suppress(*_UNREADABLE):
            host = {key: _json_in(folder / HOST)[key] for key in ("person", "browser")}
            yield from _spared(HOST, file_of({"host": [host]}))
    yield MARKER, marker()


def _matches(folder: Path, its_format: int, index: dict[str, list[bytes]]) -> Iterator[File]:
    """A match whose log is damaged keeps what the old register says of it."""
    paths = {
        path.stem: path for each in ("done", "live") for path in folder.glob(f"{each}/*.jsonl")
    }
    known = {each["id"]: as_json(each) for each in _register(folder, its_format)}
    for done, match_id in enumerate(ids := sorted({*paths, *known})):
        if done and not done % _REPORT_EVERY:
            logger.info("Converting the data: %d of %d matches are ready", done, len(ids))
        before: Summary | None = json.loads(known.get(match_id, b"null"))
        log = _sealed(_without_stump(read_file(paths[match_id]))) if match_id in paths else b""
        match = parse_log(log)
        was_over = before is not None and before["status"] == Status.OVER
        if match and match.id == match_id and (match.status is Status.OVER or not was_over):
            summary = summarise(match)
            yield name_of(match_id), log
        else:
            logger.error("%s is damaged or lost", shown(name_of(match_id)))
            if before is None or not (before["started"] or match_id in paths):
                continue
            summary, log = as_damaged(before), b""
        index[file_for(summary)].append(as_json(document_of(summary, End().after(log))))


def _register(folder: Path, its_format: int) -> Iterator[Summary]:
    """Results come last, since a kill could leave a match among the current ones too."""
    shelves = ("register/current/*.json", "register/ended/*.json") if its_format > 1 else ()
    for pattern in ("matches.json", *shelves):
        for path in folder.glob(pattern):
            with contextlib.suppress(*_UNREADABLE):
                documents = (_LATER_FIELDS | each for each in _json_in(path)["matches"].values())
                yield from filter(is_sound_summary, documents)


def _push(folder: Path) -> bytes:
    key, subscribers = None, []
    with contextlib.suppress(*_UNREADABLE):
        key = key_in(_json_in(folder / "push-key.json"))
    for path in sorted(folder.glob("subscribers/[!.]*.json")):
        with contextlib.suppress(*_UNREADABLE):
            subscribers.append(subscriber_in(_json_in(path)))
    return file_of(push_tables(key, subscribers))


def _circles(folder: Path) -> Iterator[File]:
    """What cannot be read stays in, so that the start finds the gap and tells of it."""
    for path in folder.glob(f"{CIRCLES}/[!.]*.jsonl"):
        data = read_file(path)
        log = _sealed(data if b"\0" in data else _without_stump(data))
        yield from ((name, log) for name in names_of(path.stem))


def _spared(name: str, data: bytes) -> Iterator[File]:
    yield from ((name, data), (spare_of(name), data))


def _without_stump(data: bytes) -> bytes:
    """A last line that a power cut left unfinished, or with a hole, was never shown to anyone."""
    data = data[: data.rfind(b"\n") + 1]
    last = data.rfind(b"\n", 0, -1) + 1
    return data[:last] if b"\0" in data[last:] else data


def _sealed(log: bytes) -> bytes:
    return b"".join(map(_sealed_line, filter(bytes.strip, log.split(b"\n"))))


def _sealed_line(line: bytes) -> bytes:
    try:
        fields = json.loads(line)
        return encode({"at": fields["at"], **fields})
    except _UNREADABLE:
        return line + b"\n"


def _json_in(path: Path) -> Any:
    return json.loads(read_file(path))
