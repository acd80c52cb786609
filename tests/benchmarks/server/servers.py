"""The two servers, each in a folder of its own."""

import asyncio
import tempfile
from pathlib import Path

from storage.cabinet import Cabinet
from storage.logs import LogFiles
from tests.client import PATIENCE
from tests.server import COLD, Server

SAVE_SOON = "import storage.register; storage.register.SAVE_DELAY = 0.5"
"""A prelude. Nobody has to wait a minute for the register, and it is saved more often, not less."""


class Sobremesa(Server):
    def __init__(self, folder, *flags, **options):
        super().__init__(
            tempfile.mkdtemp(dir=folder), *flags, same_luck=False, python=COLD, **options
        )
        self._cabinet = Cabinet(self.data, only_looking=True)  # too slow to make in a timed wait

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output

    async def registers(self, *parties):
        """Wait for the save that follows the start or end of their matches. Needs `SAVE_SOON`."""
        async with asyncio.timeout(PATIENCE):
            for party in parties:
                while not self._has_saved(party.tabs[0]):  # noqa: ASYNC110
                    await asyncio.sleep(0.02)

    def _has_saved(self, tab):
        match_id = tab.link.rpartition("/")[2]
        if tab.over:
            return LogFiles(self.data).is_retired(match_id)
        summary = self._cabinet.current.get(match_id)
        return summary and summary["started"]


class Bare(Server):
    def __init__(self, folder):
        super().__init__(tempfile.mkdtemp(dir=folder), python=COLD)
        self._program = Path(__file__).with_name("bare_page.py").read_text()
