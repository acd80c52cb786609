"""Three hundred players on a whole core."""

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.club import Club
from tests.benchmarks.server.figures import Figure, p99
from tests.benchmarks.server.servers import Sobremesa
from tests.push.stand_in import StandIn

PLAYERS, SECONDS = 300, 50


async def measure(folder):
    with StandIn() as push_service:
        server = Sobremesa(folder, pace=1, prelude=push_service.prelude)
        async with Archive(server) as archive:
            stored = archive.store_club(PLAYERS)
        with server:
            club = await Club.gather(server, stored, push_service)
            await club.play(SECONDS, every=10)
            await club.leave()
    name = f"{PLAYERS} players: a move reaches the opponents, p99 of {len(club.waits)}"
    return [Figure(name, p99(club.waits), "ms", most=0.100)]
