"""Whether memory comes back after many matches have been played and left."""

import asyncio
import re
from itertools import cycle, islice, product

from core.basics.tokens import new_id
from tests.benchmarks.server.archive import A_MONTH
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import resident
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import SAVE_SOON, Sobremesa
from tests.benchmarks.server.tabs import Home

PAIRS, AT_ONCE = 40, 4
ONE_HAND = {"players": "2", "hands": "1", "closure": "everyone"}
LINGER = 1
# Weeks of matches go by in a minute or two. If each page stayed its usual 30 s after its player
# had left, this would measure thousands of visitors at once, and not what each leaves behind.
FORGET_SOON = f"""
from nicegui import ui
ui.page.resolve_reconnect_timeout = lambda page: {LINGER}
"""
# The calendar keeps up with the matches, or one month's file would have to hold them all.
# Only the tables' calendar: on such a jump, NiceGUI drops the pages that have yet to connect.
MONTHS_GO_BY = f"""
import time, types, core.live.table, storage.matches.log as log
create, made = log.LogFiles.create, [0]
later = lambda: time.time() + made[0] * {31 * 24 * 60 * 60 // A_MONTH}
core.live.table.time = types.SimpleNamespace(**vars(time) | {{"time": later}})
def counted(*arguments):
    made[0] += 1
    return create(*arguments)
log.LogFiles.create = counted
"""


async def measure(folder):
    first, in_all = 200, 2_000
    with Sobremesa(folder, prelude=SAVE_SOON + FORGET_SOON + MONTHS_GO_BY) as server:
        pairs = [Pair(server) for _ in range(PAIRS)]
        early = await _memory_after(server, pairs, first)
        late = await _memory_after(server, pairs, in_all - first)
        for pair in pairs:
            await pair.go_home()
    name = f"Memory after {in_all:,} matches, against the first {first}"
    return [Figure(name, late, "MB", early, times=1.25)]


async def _memory_after(server, pairs, matches):
    async def play(own):
        for pair, game in islice(cycle(product(own, SEATS)), matches // AT_ONCE):
            await pair.play(game)

    await asyncio.gather(*(play(pairs[lane::AT_ONCE]) for lane in range(AT_ONCE)))
    await asyncio.sleep(LINGER + 4)
    return resident(server)


class Pair:
    """Two friends who play short matches: one hand of Bolas, or two words and a resignation."""

    def __init__(self, server):
        self._host, self._guest = Home(server), Home(server)
        self._names = new_id()[:8], new_id()[:8]

    async def play(self, game):
        lobby = await self._host.open()
        await lobby.tap("new", game)
        terms = {"model": "other", "highest": "8", "copies": "1", "category": "B", **ONE_HAND}
        await lobby.tap("open", form=terms | _introduction(lobby, self._names[0]))
        host = await lobby.follow()
        guest = await self._guest.open(host.link)
        await guest.tap("sit", guest.value_of("sit"), form=_introduction(guest, self._names[1]))
        party = Party(game, [host, guest])
        if game == "bolas":
            while await party.find_mover():
                await party.move()
        else:
            await party.play(4)
            await party.resign()
        await guest.until(lambda: guest.over)
        await host.close()
        await guest.close()

    async def go_home(self):
        await self._host.close()
        await self._guest.close()


def _introduction(tab, name):
    """A browser that remembers its player offers them, and asks for no key."""
    remembered = re.search(r'name="who" value="(\w+)"', tab.html)
    return {"who": remembered[1]} if remembered else {"name": name, "key": "a key"}
