"""Many tables at once, each moving to its own beat, while parties leave and others arrive.

Some players also keep their lobby or their circle's page open, and some look away and are sent
notices.
"""

import asyncio
from random import Random
from time import perf_counter

from tests.benchmarks.server.party import Party
from tests.benchmarks.server.tabs import leave, visit

ONE_IN, STAY = 10, 600


class Club:
    def __init__(self, server, parties):
        self.waits = []
        """For each move, how long its last opponent took to see it."""
        self._server = server
        self._parties = parties
        self._lobbies = []
        self._rng = Random(0)

    @classmethod
    async def gather(cls, server, stored, push_service):
        """The server needs the prelude of `push_service`."""
        club = cls(server, [await Party.resume(server, table) for table in stored])
        members = [member for table in stored for member in table.members]
        for member in club._rng.sample(members, len(members) // ONE_IN):
            club._lobbies.append(await visit(server, "/", member.secret))
        for table in club._rng.sample(stored, len(members) // ONE_IN):
            club._lobbies.append(await visit(server, table.circle, table.members[0].secret))
        tabs = [tab for party in club._parties for tab in party.tabs]
        for tab in club._rng.sample(tabs, len(tabs) // ONE_IN):
            await tab.subscribe(push_service)
        return club

    async def play(self, seconds, *, every):
        """A party leaves when its match ends, or by chance after `STAY` seconds on average."""
        began = perf_counter()
        leaving = every / STAY
        async with asyncio.TaskGroup() as tables:
            for place in range(len(self._parties)):
                first = began + self._rng.uniform(0, every)
                beats = [first + every * beat for beat in range(round(seconds / every))]
                tables.create_task(self._keep_playing(place, beats, every, leaving))

    async def leave(self):
        for party in self._parties:
            await party.leave()
        await leave(*self._lobbies)

    async def _keep_playing(self, place, beats, every, leaving):
        for beat in beats:
            await _sleep_until(beat)
            party = self._parties[place]
            if self._rng.random() < leaving or not await party.find_mover():
                await party.leave()
                party = self._parties[place] = await Party.arrive(self._server, party.game)
                await party.find_mover()
            await party.lay_out()
            # By the clock, not after a reply: a move that followed a reply would miss every stall.
            due = max(beat + every / 2, perf_counter() + self._rng.uniform(0, every / 4))
            await _sleep_until(due)
            self.waits.append(await party.move())


async def _sleep_until(moment):
    await asyncio.sleep(moment - perf_counter())
