"""The two servers, each in a folder of its own."""

import tempfile
from pathlib import Path

from tests.server import COLD, Server

SAVE_SOON = "import storage.matches.index; storage.matches.index.SAVE_DELAY = 0.5"
"""A prelude. Nobody has to wait a minute for the index, and it is saved more often, not less."""


class Sobremesa(Server):
    def __init__(self, folder, *flags, **options):
        super().__init__(
            tempfile.mkdtemp(dir=folder), *flags, same_luck=False, python=COLD, **options
        )

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in self.output, self.output


class Bare(Server):
    def __init__(self, folder):
        super().__init__(tempfile.mkdtemp(dir=folder), python=COLD)
        self._program = Path(__file__).with_name("bare_page.py").read_text()
