"""A stand-in for a Raspberry Pi: a quarter of a core, while two strong computer players think."""

import asyncio
from time import perf_counter

from core.tokens import new_id
from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.club import Club
from tests.benchmarks.server.crowd import EVERY, STAY, waits
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import cpu_time
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import Sobremesa
from tests.benchmarks.server.tabs import Home
from tests.benchmarks.server.throttle import held_to

PLAYERS, SHARE = 100, 0.25
STRONG = {"opponents": "other", "level": "strong"}
LONG_HANDS = {"players": "2", "model": "60", "closure": "everyone", "hands": "60"}


async def measure(folder, quick):
    # With no pauses, a computer is thinking again as soon as its opponent has answered.
    server = Sobremesa(folder, pace=0)
    async with Archive(server) as archive:
        stored = archive.store_club(PLAYERS)
    with server:
        club = await Club.gather(server, stored)
        sparring = [await Sparring.begin(server, game) for game in SEATS]
        with held_to(SHARE, server.process.pid) as means:
            began, used = perf_counter(), cpu_time(server)
            async with asyncio.TaskGroup() as group:
                bouts = [group.create_task(partner.keep_playing()) for partner in sparring]
                await club.play(20 if quick else 80, every=EVERY, stay=STAY)
                for bout in bouts:
                    bout.cancel()
            seconds, used = perf_counter() - began, cpu_time(server) - used
        for people in (club, *sparring):
            await people.leave()
    name = "A quarter core"
    assert used / seconds < 1.05 * SHARE, "The server was not held back."
    assert all(partner.turns > seconds / EVERY for partner in sparring), "A computer sat idle."
    return [
        *waits(name, club, most=0.250),
        Figure(f"{name}: used of a whole core, held by {means}", used / seconds, "%"),
        Figure(f"{name}: turns that the computers took", sum(p.turns for p in sparring), ""),
    ]


class Sparring(Party):
    """Someone who hands the turn back to a strong computer at once, match after match."""

    turns = 0

    @classmethod
    async def begin(cls, server, game):
        form = {"name": new_id()[:8], **STRONG, **LONG_HANDS}
        return cls(game, [await Home(server).open_table(game, **form)])

    async def keep_playing(self):
        while True:
            if await self.find_mover():
                await self._answer(self.mover)
            else:
                await self.tabs[0].tap("rematch")
                self.tabs = [await self.tabs[0].follow()]

    async def _answer(self, tab):
        if self.game == "bolas":
            await tab.tap(*self.next_tap())
        elif tab.offers("accept"):
            await tab.tap("accept")
            return
        else:
            # It would only reject a made-up word. A pass makes it search for one of its own.
            await tab.tap("ask_pass")
            if tab.offers("pass"):
                await tab.tap("pass")
        self.turns += 1
