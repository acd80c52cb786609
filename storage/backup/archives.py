"""The backups that the server has made: finding them, and a file in them."""

import gzip
import os
import re
import tarfile
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from storage.contents import BACKUPS, DAILY_BACKUPS, saved
from storage.notes import read_note

LARGEST_FILE = 256_000_000
_BROKEN = OSError, EOFError, zlib.error, tarfile.TarError
_NAME = re.compile(r"sobremesa-[\d-]{10}-(\w+)-(\d+)-(\w+)\.tar\.gz")
_PLAIN_NAME = re.compile(r"[^./\\\0][^/\\\0]{0,204}")


class Archive(NamedTuple):
    number: int
    """They go in this order, since a Pi's dates cannot be trusted."""
    stamp: str
    """Of the data that it holds."""
    path: Path


def archive_name(series: str, number: int, stamp: str) -> str:
    return time.strftime(f"sobremesa-%Y-%m-%d-{series}-{number}-{stamp}.tar.gz")


def archives_in(place: Path, series: str | None) -> list[Archive]:
    """The newest first. With a series, only those that one data folder made."""
    named = ((path, _NAME.fullmatch(path.name)) for path in place.glob("sobremesa-*"))
    own = (Archive(int(n[2]), n[3], path) for path, n in named if n and series in (None, n[1]))
    return sorted(own, reverse=True)


def all_archives(folder: Path) -> list[Archive]:
    """Those beside the data, and then those in the place that `--backup-to` names."""
    noted, found = read_note(folder, DAILY_BACKUPS), archives_in(folder / BACKUPS, None)
    with suppress(OSError):
        found += archives_in(Path(noted["folder"]), noted["series"]) if noted.get("folder") else []
    return found


def copies_in_backups(folder: Path, wanted: set[str]) -> Iterator[tuple[str, bytes]]:
    for archive in all_archives(folder) if wanted else ():
        with suppress(*_BROKEN), tarfile.open(archive.path, "r|gz") as tar:
            for member in tar:
                if member.name in wanted and (file := tar.extractfile(member)):
                    yield member.name, file.read()
                if not wanted:
                    return


def reads_back(path: Path) -> bool:
    """A worn card can take a file and give back another."""
    try:
        with path.open("rb") as written, gzip.open(written) as unzipped:
            if hasattr(os, "posix_fadvise"):  # or it would come from memory
                os.posix_fadvise(written.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
            size = sum(map(len, iter(lambda: unzipped.read(1 << 18), b"")))
            return size > 0  # gzip checks its sum at the end, but takes an empty file
    except _BROKEN:
        return False


def belongs(name: str) -> bool:
    """In a backup. No name that passes can lead out of the data folder."""
    top, _, file = name.partition("/")
    item = next((item for item in saved() if item.name == top), None)
    if item is None or item.pattern is None:
        return item is not None and name == top
    # On Windows, a colon may name a drive.
    return bool(_PLAIN_NAME.fullmatch(file)) and not Path(file).drive and item.counts(file)


def is_match(name: str) -> bool:
    return name.endswith(".jsonl") and name.startswith(("matches/", "live/", "done/"))
