"""address.json: where the server last listened, so that the host's commands can print links."""

import json
import logging
from pathlib import Path
from typing import Any

from storage.contents import ADDRESS
from storage.files import FolderError, replace_file

logger = logging.getLogger(__name__)


def note_address(folder: Path, host: str, port: int, public_url: str | None) -> None:
    data = json.dumps({"host": host, "port": port, "public_url": public_url}).encode()
    path = folder / ADDRESS
    try:
        if not path.exists() or path.read_bytes() != data:
            replace_file(path, [data])
    except OSError as error:  # with a full disk, people can still look at their tables
        logger.error("Could not write %s: %s", ADDRESS, error.strerror)


def read_address(folder: Path) -> dict[str, Any]:
    try:
        noted = json.loads((folder / ADDRESS).read_bytes())
        return {name: noted[name] for name in ("host", "port", "public_url")}
    except (FileNotFoundError, ValueError, LookupError, TypeError) as error:
        raise FolderError(
            f"Start Sobremesa on {folder} first: a link needs its address."
        ) from error
