"""The secrets of private links, as hashes.

A file for each, so that the host can issue one from the command line while the server runs.
"""

import hmac
from functools import partial
from pathlib import Path

from core.basics.tokens import fingerprint, is_secret, new_secret
from storage.contents import TICKETS
from storage.files import PRIVATE_FOLDER, in_thread, remove_file, replace_file, write_in_thread


class TicketFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / TICKETS

    def write(self, subject: str) -> str:
        secret = new_secret()
        self._folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
        replace_file(self._folder / subject, [fingerprint(secret).encode()])
        return secret

    async def issue(self, subject: str) -> str:
        return await write_in_thread(partial(self.write, subject))

    async def is_valid(self, subject: str, secret: str) -> bool:
        try:
            stored = await in_thread((self._folder / subject).read_bytes)
        except OSError:
            return False
        return is_secret(secret) and hmac.compare_digest(stored, fingerprint(secret).encode())

    async def void(self, subject: str) -> None:
        await write_in_thread(partial(remove_file, self._folder / subject))
