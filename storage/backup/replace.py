"""Exchanging a folder's data for other data, so that a kill leaves the old or the new.

The names of three folders inside it say how far the exchange has got:

1. The new data is written to `.restoring`. So far nothing has changed.
2. That is renamed `.restored`. From here on, whoever next holds the lock finishes the job.
3. The old data moves to `.replaced`, which then becomes `before-restore-…` or `before-upgrade-…`.
4. The new data moves out of `.restored`, which goes.
"""

import contextlib
import os
import shutil
import time
from collections.abc import Container, Iterable
from itertools import chain
from pathlib import Path

from core.basics.tokens import new_code
from storage.contents import ADDRESS, CONTENTS, EARLIER, Fate
from storage.files import PRIVATE_FOLDER, private_opener, read_file, sync_folder
from storage.format import RESTORED

_STAGING, _READY, _LEAVING = ".restoring", RESTORED, ".replaced"
_PLAN = ".plan"
"""Inside the new data: what the exchange is called, and then the names that it leaves alone."""


def replace_data(
    folder: Path, files: Iterable[tuple[str, bytes]], why: str, staying: Iterable[str] = ()
) -> Path:
    """Returns where the old data went. If the disk refuses to take the new, nothing changes."""
    staging, ready, leaving = folder / _STAGING, folder / _READY, folder / _LEAVING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        _write(chain(files, [(_PLAN, " ".join([why, *staying]).encode())]), staging)
        leaving.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        sync_folder(folder)
        _rename(staging, ready)
        try:
            _move(folder, leaving, _plan(folder))
        except OSError:  # such as a mount point inside it, on which every start would fail too
            _move(leaving, folder)
            _rename(ready, staging)
            leaving.rmdir()
            raise
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    aside = _set_aside(folder)
    _bring_in(folder)
    return aside


def finish(folder: Path) -> None:
    if (folder / _LEAVING).exists():
        _move(folder, folder / _LEAVING, _plan(folder))
        _set_aside(folder)
    _bring_in(folder)


def _write(files: Iterable[tuple[str, bytes]], staging: Path) -> None:
    staging.mkdir(mode=PRIVATE_FOLDER)
    for name, data in files:
        (staging / name).parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        with open(staging / name, "xb", opener=private_opener) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    for written in (*filter(Path.is_dir, staging.iterdir()), staging):
        sync_folder(written)


def _set_aside(folder: Path) -> Path:
    aside = folder / f"before-{_plan(folder)[0]}-{time.strftime('%Y-%m-%d')}-{new_code()}"
    _rename(folder / _LEAVING, aside)
    return aside


def _bring_in(folder: Path) -> None:
    _move(folder / _READY, folder)
    with contextlib.suppress(FileNotFoundError):
        (folder / _READY / ADDRESS).replace(folder / ADDRESS)
    (folder / _READY / _PLAN).unlink(missing_ok=True)
    (folder / _READY).rmdir()
    sync_folder(folder)


def _plan(folder: Path) -> list[str]:
    return read_file(folder / _READY / _PLAN).decode().split() or ["restore"]


def _move(origin: Path, destination: Path, staying: Container[str] = ()) -> None:
    for item in (*CONTENTS, *EARLIER):
        moves = item.fate is not Fate.LEFT and item.name not in staying
        if moves and os.path.lexists(origin / item.name):
            (origin / item.name).rename(destination / item.name)
    sync_folder(destination)
    sync_folder(origin)


def _rename(old: Path, new: Path) -> None:
    old.rename(new)
    sync_folder(new.parent)
