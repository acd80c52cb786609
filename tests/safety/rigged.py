"""A server with faults that can be switched on, and what the tests here do at any server."""

import json
import urllib.request
import uuid
from urllib.parse import urlencode

from tests.server import Server

GAMES = ("bolas", "apalabrados")


class RiggedServer(Server):
    def __init__(self, folder, *flags):
        super().__init__(folder, *flags, prelude="import tests.safety.rig")

    def set(self, **faults):
        """These faults, and no others. `rig.py` says which there are."""
        self._ask("rig?" + urlencode({"wanted": json.dumps(faults)}))

    def sweep(self):
        return self._ask("sweep")

    def _ask(self, what):
        with urllib.request.urlopen(f"{self.url}/healthz/{what}", timeout=30) as response:
            return json.load(response)


def fresh(name):
    """A name in Bolas is taken for good, and servers are shared."""
    return name + uuid.uuid4().hex[:6]


def id_of(tab):
    return tab.link.rpartition("/")[2]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


async def begin(game, one, other, **form):
    """Two tabs at a match that has just begun. The first is the one to move."""
    terms = {"name": fresh("Ana"), "players": "2", "closure": "everyone", "hands": "1"}
    opener = await one.open_table(game, **terms | form)
    tabs = [opener, await other.sit(opener.link, fresh("Biel"))]
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.turn)
        if game == "bolas":
            await tab.tap("go_on", 1)
    return sorted(tabs, key=lambda tab: not tab.called)
