"""The server's CPU for loading a table's page: the request, and the socket that follows it."""

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import Bare, Sobremesa, running
from tests.benchmarks.server.tabs import leave, visit, visit_bare

PLAYED = 0.75


async def measure(folder, quick):
    server = Sobremesa(folder, pace=1)
    async with Archive(server) as archive:
        tables = range(21 if quick else 101)
        stored = {game: [archive.store(game, PLAYED) for _ in tables] for game in SEATS}
    async with running(server, Bare(folder)) as (_, bare):
        return [figure for game in SEATS for figure in await _measure(server, bare, stored[game])]


async def _measure(server, bare, stored):
    warm_up, *tables = stored
    await (await Party.resume(server, warm_up)).leave()
    await leave(await visit_bare(bare))
    first, last, floor = Meter(server), Meter(server), Meter(bare)
    for table in tables:
        earliest, *others, latest = (member.secret for member in table.members)
        async with first.running():
            tabs = [await visit(server, table.path, earliest)]
        async with floor.running():
            tabs.append(await visit_bare(bare))
        tabs += [await visit(server, table.path, secret) for secret in others]
        async with last.running():
            tabs.append(await visit(server, table.path, latest))
        await leave(*tabs)
    name, page = f"{warm_up.game.title()}: CPU for a table's page", floor.seconds / len(tables)
    return [
        Figure(f"{name}, read from its log", first.seconds / len(tables), "ms", page, times=4),
        Figure(f"{name}, with everyone there", last.seconds / len(tables), "ms", page, times=4),
    ]
