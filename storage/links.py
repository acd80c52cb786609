"""The secrets of private links, as hashes.

A file for each, so that the host can issue one from the command line while the server runs.
"""

import hmac
from functools import partial
from pathlib import Path

from core.basics.tokens import fingerprint, is_secret, new_secret
from storage.checksums import encode, is_sealed
from storage.contents import LINKS
from storage.files import (
    PRIVATE_FOLDER,
    in_thread,
    keep_damaged,
    read_file,
    remove_file,
    replace_file,
    write_in_thread,
)


def file_of_link(hashed: str) -> bytes:
    return encode({"secret": hashed})


class LinkFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / LINKS

    def write(self, subject: str) -> str:
        secret = new_secret()
        self._folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        replace_file(self._folder / subject, [file_of_link(fingerprint(secret))])
        return secret

    async def issue(self, subject: str) -> str:
        return await write_in_thread(partial(self.write, subject))

    async def is_valid(self, subject: str, secret: str) -> bool:
        stored = await in_thread(partial(read_file, self._folder / subject))
        return is_secret(secret) and hmac.compare_digest(stored, file_of_link(fingerprint(secret)))

    async def void(self, subject: str) -> None:
        await write_in_thread(partial(remove_file, self._folder / subject))

    def damaged(self) -> list[Path]:
        files = self._folder.glob("[!.]*")
        return [path for path in files if not is_sealed(read_file(path)) and path.exists()]

    def clear_damaged(self) -> None:
        """Such a link no longer works, and must be issued again."""
        for path in self.damaged():
            keep_damaged(self._folder.parent, f"{LINKS}/link", read_file(path))
            remove_file(path)
