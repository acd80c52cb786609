"""Whether a folder is Sobremesa's, and which format it is in."""

import json
from pathlib import Path

from core.matches.log import FORMAT
from storage.checksums import encode, is_sealed
from storage.contents import CONTENTS, EARLIER, MARKER, MATCHES, WORDS
from storage.files import FolderError, read_file

RESTORED = ".restored"
"""While this folder is there, a restore or an upgrade is unfinished."""
_HARMLESS = {WORDS, "lost+found", ".DS_Store"}


def marker() -> bytes:
    return encode({"format": FORMAT})


def stated_in(data: bytes) -> int:
    """0 if it is damaged. Formats 1 to 3 had no checksum."""
    try:
        stated = json.loads(data)
        return int(stated["format"]) if is_sealed(data) or len(stated) == 1 else 0
    except (ValueError, LookupError, TypeError):
        return 0


def format_of(folder: Path) -> int:
    """By what it holds, where its marker is damaged or does not fit that."""
    stated = stated_in(read_file(folder / MARKER))
    if stated >= FORMAT:
        return stated
    has_earlier_data = any((folder / item.name).exists() for item in EARLIER)
    if stated:
        return stated if has_earlier_data or not (folder / MATCHES).exists() else FORMAT
    return 3 if has_earlier_data else FORMAT


def refuse_newer(folder: Path) -> None:
    if format_of(folder) > FORMAT:
        raise FolderError(f"{folder} was written by a newer Sobremesa. Upgrade to open it.")


def require_data(folder: Path) -> None:
    """For whoever only reads the folder."""
    if (folder / RESTORED).exists():
        raise FolderError(f"A restore of {folder} was cut short. Start Sobremesa to finish it.")
    refuse_newer(folder)
    if not ((folder / MARKER).exists() or (folder / MATCHES).exists()):
        raise FolderError(f"{folder} has no Sobremesa data. Name its folder with --data.")


def check_ours(folder: Path) -> None:
    """A slip such as `--data ~` must not fill someone's folder, and close it to other users."""
    if folder.is_file():
        raise FolderError(f"{folder} is a file. --data needs a folder.")
    names = {entry.name for entry in folder.iterdir()} if folder.is_dir() else set()
    ours = any(item.telltale and item.name in names for item in (*CONTENTS, *EARLIER))
    if not ours and names - _HARMLESS:
        raise FolderError(f"{folder} holds other files. Give --data a folder of its own.")
