"""One consistent archive of a data folder, taken without its lock while people play."""

import contextlib
import io
import json
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path

from core.matches.log import FORMAT
from storage import archive
from storage.contents import DAMAGED, DONE, LIVE, MARKER, SUFFIX, saved
from storage.files import PRIVATE_FILE, FolderError, replace_file
from storage.folder import marked_format
from storage.logs import LogFiles


def back_up(folder: Path, file: Path, *, overwrite: bool) -> tuple[int, list[str]]:
    """How many matches it saved, and the files that it found damaged."""
    _check_destination(folder, file, overwrite)
    packed, matches, damaged = io.BytesIO(), 0, []
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=6) as tar:
        for name, data in _snapshot(folder):
            try:
                archive.check(name, data)
            except ValueError:
                # One bad file must not make `restore` refuse all the others.
                damaged.append(name)
                name = f"{DAMAGED}/{Path(name).name}.{time.time_ns()}"
            _add(tar, name, data)
            matches += archive.is_log(name)
    try:
        replace_file(file, [packed.getvalue()])
    except OSError as error:
        raise FolderError(f"Cannot write {file}: {error.strerror}.") from error
    return matches, damaged


def _check_destination(folder: Path, file: Path, overwrite: bool) -> None:
    if file.resolve().is_relative_to(folder.resolve()):
        raise FolderError(f"Keep a backup outside the data folder, {folder}.")
    if file.exists() and not file.is_file():
        raise FolderError(f"{file} is not a file. Name the archive, such as sobremesa.tar.gz.")
    if file.exists() and not overwrite:
        raise FolderError(f"{file} exists. Choose another name, or add --overwrite.")


def _snapshot(folder: Path) -> Iterator[tuple[str, bytes]]:
    # A folder that no start has converted yet can still go back to the version that wrote it.
    yield MARKER, json.dumps({"format": marked_format(folder) or FORMAT}).encode()
    yield from _logs(LogFiles(folder))
    # After the logs: a player is saved before they sit down, so none that a log names is missed.
    for item in saved():
        if item.name not in (MARKER, LIVE, DONE):
            for path in item.files(folder):
                yield path.relative_to(folder).as_posix(), path.read_bytes()


def _logs(logs: LogFiles) -> Iterator[tuple[str, bytes]]:
    for match_id, place in logs_in(logs).items():
        with contextlib.suppress(FileNotFoundError):  # a table that never started, just cleared
            if data := logs.read(match_id):  # empty for an instant as its table opens
                yield f"{place}/{match_id}{SUFFIX}", data


def logs_in(logs: LogFiles) -> dict[str, str]:
    """Each log's folder. They only move from live to done, so this order cannot miss one."""
    return {key: place.name for place in (logs.live, logs.done) for key in logs.ids(place)}


def _add(tar: tarfile.TarFile, name: str, data: bytes) -> None:
    if not archive.belongs(name) or len(data) > archive.LARGEST_FILE:
        raise FolderError(f"{name!r} could not be restored. Rename it, or move it out of the data.")
    member = tarfile.TarInfo(name)
    member.size, member.mode, member.mtime = len(data), PRIVATE_FILE, int(time.time())
    tar.addfile(member, io.BytesIO(data))
