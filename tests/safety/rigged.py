"""A server with faults that can be switched on, and what the tests here do at any server."""

import json
import urllib.request
import uuid
from urllib.parse import urlencode

from tests.any_game import is_chance
from tests.server import Server

GAMES = ("bolas", "apalabrados")
"""Those that the light client can play by tapping. Any game can be fed a record."""


class RiggedServer(Server):
    def __init__(self, folder, *flags):
        super().__init__(folder, *flags, prelude="import tests.safety.rig")

    def set(self, **faults):
        """These faults, and no others. `rig.py` says which there are."""
        self._ask("rig?" + urlencode({"wanted": json.dumps(faults)}))

    def stack(self, record, **faults):
        """The next table has this record's terms and deals, and seats people as they arrive."""
        chance = [event for event in record.events if is_chance(record.game, event)]
        self.set(chance=chance, terms=[len(record.players), record.settings], **faults)

    def feed(self, tab, turn, event):
        query = {"match_id": id_of(tab), "turn": turn, "event": json.dumps(event)}
        assert self._ask("feed?" + urlencode(query)) > turn, event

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
    return sorted(tabs, key=lambda tab: not tab.called)


async def begin_as(record, rig, browser, **form):
    """A tab for each seat of a match of any game, dealt as in the record and not yet played."""
    rig.stack(record)
    opener, *others = map(fresh, record.players)
    tabs = [await browser().open_table(record.game.name, name=opener, **form)]
    tabs += [await browser().sit(tabs[0].link, name) for name in others]
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.turn)
    return tabs
