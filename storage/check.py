"""Looking a data folder over while people play. It takes no lock, and writes nothing."""

import contextlib
import os
import shlex
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.matches.log import FORMAT
from core.store import BackupState, Survey
from storage.backup.archives import all_archives, copies_in_backups, reads_back
from storage.backup.daily import backup_state
from storage.checksums import End
from storage.circles import is_complete, names_of, spliced
from storage.contents import CONTENTS, DAMAGED, HOST, LINKS, MARKER, PEOPLE, PUSH, WORDS
from storage.database import SparedFile
from storage.files import FolderError, read_file, shown
from storage.format import format_of, marker, require_data
from storage.links import LinkFiles
from storage.lock import id_of
from storage.matches.log import mended_with, name_of
from storage.notes import read_address
from storage.owner import user_for
from storage.reading import Reading

Verdicts = Iterator[tuple[str, bool]]
"""Each damaged file, and whether the server can mend it."""


def damaged_files(reading: Reading) -> dict[str, bool]:
    return dict([*_small_files(reading), *_logs(reading), *_circles(reading)])


def kept_aside(folder: Path) -> list[str]:
    return sorted(shown(path.name) for path in (folder / DAMAGED).glob("[!.]*"))


def _small_files(reading: Reading) -> Verdicts:
    folder = reading.folder
    yield from ((name, True) for name in reading.damaged_index)
    if read_file(folder / MARKER) != marker():
        yield MARKER, True
    for name in (PEOPLE, PUSH, HOST):
        file = SparedFile(folder, name)
        has_a_copy = file.read() is not None
        damaged = file.damaged() if has_a_copy or name != PEOPLE else [name]
        yield from ((each, has_a_copy) for each in damaged)
    yield from ((f"{LINKS}/{path.name:.11}*", False) for path in LinkFiles(folder).damaged())


def _logs(reading: Reading) -> Verdicts:
    ids = {name_of(key): key for key in reading.ends if reading.log(key) is None}
    incurable = set(ids)
    for name, copy in copies_in_backups(reading.folder, incurable):
        if mended_with(copy, read_file(reading.folder / name), reading.ends[ids[name]]):
            incurable.discard(name)
    return ((name, name not in incurable) for name in ids)


def _circles(reading: Reading) -> Verdicts:
    for circle_id in reading.circle_ids():
        names, own = names_of(circle_id), reading.circle_files(circle_id)
        log, end = spliced(own), reading.circle_ends.get(circle_id, End())
        if not is_complete(log, own, end):
            copies = [copy for _, copy in copies_in_backups(reading.folder, set(names))]
            yield names[0], is_complete(spliced([*own, *copies]), own, end)
        elif not own[0].startswith(log[: max(end.length, len(own[1]))]):
            yield names[0], True
        elif not (own[1].startswith(log[: end.length]) and log.startswith(own[1])):
            yield names[1], True


class FolderInspector:
    def __init__(self, path: Path) -> None:
        self.path = path

    def problem(self) -> str:
        try:
            require_data(self.path)
        except FolderError as error:
            return str(error)
        except OSError as error:
            return f"Cannot read {self.path}: {error.strerror}. Run this as its owner."
        if format_of(self.path) < FORMAT:
            return f"{self.path} is from an earlier version. Start Sobremesa to convert it."
        return ""

    def flaws(self) -> list[str]:
        folder, quoted, flaws = self.path.stat(), shlex.quote(str(self.path)), []
        if not os.access(self.path, os.W_OK):
            flaws.append(f"{self.path} is read-only. A failing card does this: see dmesg.")
        if os.name == "posix" and stat.S_IMODE(folder.st_mode) & 0o077:
            flaws.append(f"Other users can look into it. Run: chmod 700 {quoted}")
        for path in (self.path / item.name for item in CONTENTS):
            if path.is_symlink() and not path.exists():
                flaws.append(f"{path} leads nowhere. Plug in its disk, or restore a backup.")
        if stray := next(self._not_owned_by(folder.st_uid), None):
            chown = f"sudo chown -R {user_for(self.path)} {quoted}"
            name = shown(stray.relative_to(self.path).as_posix())
            flaws.append(f"{name} belongs to another user. Run: {chown}")
        return flaws

    def survey(self) -> Survey:
        reading = Reading(self.path)
        damaged = damaged_files(reading)
        circles = filter(None, map(reading.circle, reading.circle_ids()))
        return Survey(
            logs=len(reading.ends),
            curable=[shown(name) for name, curable in damaged.items() if curable],
            incurable=[shown(name) for name, curable in damaged.items() if not curable],
            gaps=[shown(names_of(circle.id)[0]) for circle in circles if circle.has_gap],
            bad_backups=[str(a.path) for a in all_archives(self.path) if not reads_back(a.path)],
            mended=kept_aside(self.path),
        )

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.path).free

    def backups(self) -> BackupState:
        return backup_state(self.path)

    def last_address(self) -> dict[str, Any] | None:
        try:
            return read_address(self.path)
        except (FolderError, OSError):
            return None

    def folder_id(self) -> str:
        return id_of(self.path)

    def _not_owned_by(self, owner: int) -> Iterator[Path]:
        """Root can use anyone's files, and anyone can read a word list that root has copied in."""
        for item in (item for item in CONTENTS if owner != 0 and item.name != WORDS):
            for path in (self.path / name for name in (item.name, *item.names(self.path))):
                with contextlib.suppress(FileNotFoundError):
                    if path.stat().st_uid != owner:
                        yield path
