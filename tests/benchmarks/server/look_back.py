"""The memory that the look back of the longest possible match takes."""

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import most_resident, resident
from tests.benchmarks.server.readers import Reader
from tests.benchmarks.server.servers import Sobremesa
from tests.benchmarks.server.tabs import leave
from tests.longest import longest_apalabrados, longest_bolas


async def measure(folder):
    longest = {"bolas": longest_bolas(), "apalabrados": longest_apalabrados()}
    most = max([await _memory_for(folder, game, played) for game, played in longest.items()])
    return [Figure("The longest look back: most memory", most, "MB", most=30e6)]


async def _memory_for(folder, game, played):
    server = Sobremesa(folder)
    async with Archive(server) as archive:
        usual, long = archive.store(game, 1), archive.store_events(game, *played)
    with server:
        # What any first look back loads, such as the words, is not the cost of the long one.
        first = await Reader.open(server, usual)
        await first.has_advice()
        before = resident(server)
        reader = await Reader.open(server, long)
        await reader.leaf_through(20)
        peak = most_resident(server)
        await leave(first.tab, reader.tab)
    return peak - before
