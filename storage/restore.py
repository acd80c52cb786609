"""Putting a backup in a data folder. All of it is checked first, and nothing is destroyed."""

import gzip
import os
import shutil
import tarfile
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from storage import archive
from storage.contents import CONTENTS, MARKER, PEOPLE, PLAYERS, SPARE, Fate, saved
from storage.files import PRIVATE_FOLDER, FolderError, private_opener, sync_folder
from storage.folder import check_ours
from storage.lock import while_stopped
from storage.owner import as_owner
from storage.people_files import read_players

_STAGING = ".restoring"


def restore(folder: Path, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
    """How many matches it restored, and where the data that was there before went."""
    check_ours(folder)
    with file.open("rb") as source:
        try:
            matches = _check(source, room=_room_for(folder))
        except (ValueError, EOFError, tarfile.TarError, gzip.BadGzipFile, zlib.error) as error:
            raise FolderError(f"{file} is not a whole Sobremesa backup: {error}.") from error
        folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        with as_owner(folder), while_stopped(folder):
            occupied = _has_data(folder)
            if occupied and not overwrite:
                raise FolderError(f"{folder} has data. Add --overwrite to move it aside.")
            return matches, _install(source, folder, keep=occupied)


def _check(source: BinaryIO, room: int) -> int:
    seen, matches = set(), 0
    for name, data in _files(source):
        # A match may be in only one of live and done.
        key = Path(name).name if archive.is_log(name) else name
        if key in seen:
            raise ValueError(f"it has {name!r} twice")
        seen.add(key)
        room -= len(data)
        if room < 0:
            raise FolderError("The disk has no room for that backup.")
        try:
            archive.check(name, data)
        except ValueError as error:
            raise ValueError(f"{name} is damaged") from error
        matches += archive.is_log(name)
    if MARKER not in seen:
        raise ValueError(f"it has no {MARKER}")
    return matches


def _files(source: BinaryIO) -> Iterator[tuple[str, bytes]]:
    """Only contents are taken from the archive: never a link, an owner or a mode."""
    source.seek(0)
    with gzip.open(source) as unzipped, tarfile.open(fileobj=unzipped, mode="r:") as tar:
        for member in tar:
            plain = member.isfile() and member.size <= archive.LARGEST_FILE
            contents = plain and archive.belongs(member.name) and tar.extractfile(member)
            if not contents:
                raise ValueError(f"{member.name!r:.80} does not belong in one")
            yield member.name, contents.read()
        unzipped.seek(0, os.SEEK_END)  # gzip checks its sum only at the very end


def _room_for(folder: Path) -> int:
    return shutil.disk_usage(next(filter(Path.exists, (folder, *folder.parents)))).free


def _has_data(folder: Path) -> bool:
    """A folder where the server has started, but nobody has come, has none."""
    rosters = [item for item in saved() if item.name in (PEOPLE, PLAYERS, SPARE)]
    others = (item for item in saved() if item not in rosters and item.name != MARKER)
    if any(_holds_anything(folder / item.name) for item in others):
        return True
    try:
        return any(read_players(path) for item in rosters for path in item.files(folder))
    except (ValueError, TypeError):
        return True


def _holds_anything(path: Path) -> bool:
    return path.is_file() or any(path.glob("*"))


def _install(source: BinaryIO, folder: Path, *, keep: bool) -> Path | None:
    """Unpack beside the data and then swap, so that a full disk leaves the data as it was."""
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        _unpack(source, staging)
        prefix = time.strftime("before-restore-%Y-%m-%d-")
        aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder))
        _move(folder, aside)
        _move(staging, folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    if keep:
        return aside
    shutil.rmtree(aside)
    return None


def _unpack(source: BinaryIO, staging: Path) -> None:
    staging.mkdir(mode=PRIVATE_FOLDER)
    for name, data in _files(source):
        (staging / name).parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        with open(staging / name, "xb", opener=private_opener) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    for inner in filter(Path.is_dir, staging.iterdir()):
        sync_folder(inner)


def _move(origin: Path, destination: Path) -> None:
    for item in CONTENTS:
        if item.fate is not Fate.LEFT and os.path.lexists(origin / item.name):
            (origin / item.name).rename(destination / item.name)
    sync_folder(destination)
