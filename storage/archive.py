"""What a backup may hold. `backup` and `restore` apply the same check, so they cannot disagree.

It has no register, which is rebuilt from the logs, and no tickets, since a private link that has
been spent must not come back.
"""

import json
import re

from core.matches.log import FORMAT
from storage import roster
from storage.files import FolderError
from storage.folder import MARKER, WORDS
from storage.logs import DAMAGED, DONE, LIVE, SUFFIX, DamagedLog, check_log

LARGEST_FILE = 256_000_000

_PLAIN_NAME = r"[^./\\:\0][^/\\:\0]{0,200}"
_NAMES = re.compile(
    "|".join(
        (
            *map(re.escape, (MARKER, roster.FILE, roster.SPARE)),
            rf"({LIVE}|{DONE})/[a-z0-9]{{1,64}}\{SUFFIX}",
            rf"{WORDS}/{_PLAIN_NAME}\.(?i:txt)",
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
            roster.parse_players(data)
        elif name == MARKER and json.loads(data)["format"] > FORMAT:
            raise FolderError("That backup is from a newer Sobremesa. Upgrade to restore it.")
    except (DamagedLog, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{name} is damaged") from error
