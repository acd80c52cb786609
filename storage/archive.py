"""What a backup may hold. `backup` and `restore` apply the same check, so they cannot disagree.

It has no register, which is rebuilt from the logs, and no tickets, since a private link that has
been spent must not come back.
"""

import json
import re

from core.log import FORMAT
from core.match import Match
from core.store import Player
from storage import roster
from storage.files import FolderError
from storage.folder import MARKER
from storage.logs import SUFFIX, DamagedLog, parse_log
from storage.shapes import shape_of

LIVE, DONE, WORDS, DAMAGED = "live", "done", "words", "damaged"
LARGEST_FILE = 256_000_000

_is_player = shape_of(Player)
_PLAIN_NAME = r"[^./\\:\0][^/\\:\0]{0,200}"
_NAMES = re.compile(
    "|".join(
        (
            *map(re.escape, (MARKER, roster.FILE, roster.SPARE)),
            rf"({LIVE}|{DONE})/[a-z0-9]{{1,64}}\{SUFFIX}",
            rf"{WORDS}/{_PLAIN_NAME}\.txt",
            rf"{DAMAGED}/{_PLAIN_NAME}",
        )
    )
)


def belongs(name: str) -> bool:
    """No name that passes can lead out of the data folder."""
    return _NAMES.fullmatch(name) is not None


def is_log(name: str) -> bool:
    return name.startswith((f"{LIVE}/", f"{DONE}/"))


def check(name: str, data: bytes) -> None:
    """Raises `ValueError` if the file is damaged, or `FolderError` if it is of a newer format."""
    try:
        if is_log(name):
            check_log(name.partition("/")[2].removesuffix(SUFFIX), data)
        elif name in (roster.FILE, roster.SPARE):
            _check_players(data)
        elif name == MARKER and json.loads(data)["format"] > FORMAT:
            raise FolderError("That backup is from a newer Sobremesa. Upgrade to restore it.")
    except (DamagedLog, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{name} is damaged") from error


def check_log(match_id: str, data: bytes) -> Match:
    match = parse_log(data)
    if match.id != match_id:
        raise DamagedLog("it belongs to another match")
    return match


def _check_players(data: bytes) -> None:
    for key, player in json.loads(data)[roster.TABLE].items():
        if not (key.isdecimal() and _is_player(player)):
            raise ValueError("not a player")
