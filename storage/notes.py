"""notes.json: the tables' notes, from an orderly stop until the next start."""

import json
import logging
from dataclasses import astuple
from pathlib import Path

from core.live.notes import Notes
from storage.contents import NOTES
from storage.files import replace_file

logger = logging.getLogger(__name__)


def take_notes(folder: Path) -> Notes:
    """The file goes, or a later kill would bring back notes that are no longer true."""
    try:
        data = (folder / NOTES).read_bytes()
        (folder / NOTES).unlink()
        return Notes(dict(json.loads(data)))
    except (OSError, ValueError, TypeError, RecursionError):
        return Notes()


def leave_notes(folder: Path, notes: Notes) -> None:
    try:
        if kept := notes.all():
            replace_file(folder / NOTES, [json.dumps(kept, default=astuple).encode()])
    except OSError as error:
        logger.error("Could not write %s: %s", NOTES, error.strerror)


def drop_notes(folder: Path, about: str) -> None:
    """A note's key has the id of its match in it."""
    notes = take_notes(folder).all()
    leave_notes(folder, Notes({key: note for key, note in notes.items() if about not in key}))
