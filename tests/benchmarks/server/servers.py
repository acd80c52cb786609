"""The two servers, each in a folder of its own."""

import asyncio
import tempfile
from pathlib import Path

from storage.register import FILE
from tests.client import PATIENCE
from tests.server import Server

SAVE_SOON = "import storage.register; storage.register.SAVE_DELAY = 0.5"
"""A prelude. Nobody has to wait a minute for the register, and it is saved more often, not less."""


class Sobremesa(Server):
    def __init__(self, folder, **options):
        super().__init__(tempfile.mkdtemp(dir=folder), **options)

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    async def saves_register(self):
        """Returns once it has next been saved. Needs `SAVE_SOON`."""
        path = self.data / FILE
        before = _version(path)
        async with asyncio.timeout(PATIENCE):
            while _version(path) == before:  # noqa: ASYNC110 - nothing announces a save
                await asyncio.sleep(0.02)


class Bare(Server):
    def __init__(self, folder):
        super().__init__(tempfile.mkdtemp(dir=folder))
        self._program = Path(__file__).with_name("bare_page.py").read_text()


def _version(path):
    return path.exists() and path.stat().st_mtime_ns
