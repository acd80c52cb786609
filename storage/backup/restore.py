"""Putting a backup in a data folder. All of it is checked first, and nothing is destroyed."""

import shlex
import shutil
from pathlib import Path
from typing import BinaryIO

from core.matches.log import FORMAT
from storage.backup import archives, replace
from storage.backup.unpack import UNREADABLE, files_in
from storage.contents import INDEX, MARKER, PEOPLE, saved, spare_of
from storage.files import PRIVATE_FOLDER, FolderError
from storage.format import RESTORED, check_ours, stated_in
from storage.lock import while_stopped
from storage.owner import as_owner, refuse_anothers
from storage.people import read_people


def restore(folder: Path, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
    """How many matches it restored, and where the data that was there before went."""
    check_ours(folder)
    refuse_anothers(folder)
    if (file / MARKER).exists():
        packing = f"tar -czf backup.tar.gz -C {shlex.quote(str(file))} ."
        raise FolderError(f"{file} is a folder. If it is an unpacked backup, pack it: {packing}")
    with file.open("rb") as source:
        try:
            matches = _check(source, room=_room_for(folder))
        except UNREADABLE as error:
            raise FolderError(f"{file} is not a whole Sobremesa backup: {error}.") from error
        folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        with as_owner(folder), while_stopped(folder):
            if (folder / RESTORED).exists():
                replace.finish(folder)
            occupied = _has_data(folder)
            if occupied and not overwrite:
                raise FolderError(f"{folder} has data. Add --overwrite to move it aside.")
            aside = replace.replace_data(folder, files_in(source), "restore")
            if not occupied:
                shutil.rmtree(aside)
    return matches, aside if occupied else None


def _check(source: BinaryIO, room: int) -> int:
    seen, matches = set(), 0
    for name, data in files_in(source):
        if name in seen:
            raise ValueError(f"it has {name!r} twice")
        seen.add(name)
        room -= len(data)
        if room < 0:
            raise FolderError("The disk has no room for that backup.")
        if name == MARKER and stated_in(data) > FORMAT:
            raise FolderError("That backup is from a newer Sobremesa. Upgrade to restore it.")
        matches += archives.is_match(name)
    return matches


def _room_for(folder: Path) -> int:
    return shutil.disk_usage(next(filter(Path.exists, (folder, *folder.parents)))).free


def _has_data(folder: Path) -> bool:
    """A folder where the server has started, but nobody has come, has none."""
    always_there = MARKER, INDEX, PEOPLE, spare_of(PEOPLE)
    others = (item.name for item in saved() if item.name not in always_there)
    if any(_holds_anything(folder / name) for name in others):
        return True
    return (folder / PEOPLE).exists() and read_people(folder) != []


def _holds_anything(path: Path) -> bool:
    return path.is_file() or any(path.glob("*"))
