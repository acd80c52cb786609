"""The two servers, each in a folder of its own."""

import asyncio
import os
import tempfile
from pathlib import Path

from storage.logs import LogFiles
from storage.register import FILE
from tests.client import PATIENCE
from tests.server import Server

SAVE_SOON = "import storage.register; storage.register.SAVE_DELAY = 0.5"
"""A prelude. Nobody has to wait a minute for the register, and it is saved more often, not less."""


class Sobremesa(Server):
    def __init__(self, folder, **options):
        super().__init__(tempfile.mkdtemp(dir=folder), same_luck=False, **options)

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    async def registers(self, *parties):
        """Wait for the save that follows the start or end of their matches. Needs `SAVE_SOON`."""
        changed = max(self._last_written(party.tabs[0].link) for party in parties)
        register = self.data / FILE
        async with asyncio.timeout(PATIENCE):
            while not register.exists() or register.stat().st_mtime < changed:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    def _last_written(self, link):
        with LogFiles(self.data).file(link.rpartition("/")[2], "rb") as log:
            return os.fstat(log.fileno()).st_mtime


class Bare(Server):
    def __init__(self, folder):
        super().__init__(tempfile.mkdtemp(dir=folder))
        self._program = Path(__file__).with_name("bare_page.py").read_text()
