"""Small files that nothing depends on: the tables' notes, the last address, the last backup."""

import json
import logging
from dataclasses import astuple
from pathlib import Path
from typing import Any

from core.live.notes import Notes
from storage.checksums import decode, seal
from storage.contents import ADDRESS, NOTES
from storage.files import FolderError, read_file, replace_file

logger = logging.getLogger(__name__)


def read_note(folder: Path, name: str) -> dict[str, Any]:
    """Empty if it is missing or damaged."""
    try:
        return decode(read_file(folder / name))
    except ValueError:
        return {}


def write_note(folder: Path, name: str, note: dict[str, Any]) -> None:
    """A full disk must not stop whatever it was a note of."""
    data = seal(json.dumps(note, default=astuple).encode())
    try:
        if read_file(folder / name) != data:
            replace_file(folder / name, [data])
    except OSError as error:
        logger.error("Could not write %s: %s", name, error.strerror)


def take_notes(folder: Path) -> Notes:
    """The file goes, or a later kill would bring back notes that are no longer true."""
    notes = read_note(folder, NOTES)
    try:
        (folder / NOTES).unlink()
    except OSError:
        return Notes()
    if not notes:
        logger.warning("%s was damaged, so half-placed words are back on their racks", NOTES)
    return Notes(notes)


def leave_notes(folder: Path, notes: Notes) -> None:
    if kept := notes.all():
        write_note(folder, NOTES, kept)


def drop_notes(folder: Path, about: str) -> None:
    """A note's key has the id of its match in it."""
    notes = take_notes(folder).all()
    leave_notes(folder, Notes({key: note for key, note in notes.items() if about not in key}))


def note_address(folder: Path, host: str, port: int, public_url: str | None) -> str | None:
    """For the host's commands, which print links. Returns the public URL that came before.

    That is empty if there was none, and None if the server has never moved.
    """
    last = read_note(folder, ADDRESS)
    has_moved = last and last["public_url"] != public_url
    earlier: str | None = (last["public_url"] or "") if has_moved else last.get("earlier")
    note = {"host": host, "port": port, "public_url": public_url, "earlier": earlier}
    write_note(folder, ADDRESS, note)
    return earlier


def read_address(folder: Path) -> dict[str, Any]:
    if noted := read_note(folder, ADDRESS):
        return noted
    raise FolderError(f"Start Sobremesa on {folder} first: a link needs its address.")
