"""The memory for each connected player, with a share of their table's."""

import asyncio

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import resident
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import Bare, Sobremesa, running
from tests.benchmarks.server.tabs import leave, visit_bare

WARM_UP = 20
"""Players who come first and are not counted: they fill what start-up left free."""
PLAYED = 0.75


async def measure(folder, quick):
    players = 48 if quick else 400
    # All at once: each server is a process of its own, and nothing here is timed.
    playing = (_playing(folder, game, players) for game in SEATS)
    floor, *sizes = await asyncio.gather(_bare(folder, players), *playing)
    return [
        Figure(f"{game.title()}: memory for a player", each, "KB", floor, times=2.5)
        for game, each in zip(SEATS, sizes, strict=True)
    ]


async def _bare(folder, players):
    tabs, sizes = [], []
    async with running(Bare(folder)) as (bare,):
        for _ in range(WARM_UP + players):
            tabs.append(await visit_bare(bare))
            await tabs[-1].click()
            sizes.append(resident(bare))
        await leave(*tabs)
    return (sizes[-1] - sizes[WARM_UP - 1]) / players


async def _playing(folder, game, players):
    server, seats = Sobremesa(folder), SEATS[game]
    async with Archive(server) as archive:
        stored = [archive.store(game, PLAYED) for _ in range((WARM_UP + players) // seats)]
    tabs, sizes = [], []
    async with running(server):
        for table in stored:
            party = await Party.resume(server, table)
            await party.play(seats)
            tabs += party.tabs
            sizes.append(resident(server))
        await leave(*tabs)
    return (sizes[-1] - sizes[WARM_UP // seats - 1]) / players
