"""A club's evening on a stand-in for a small Pi: a quarter of a core, and 200 MB."""

import asyncio
from itertools import cycle
from random import Random
from time import perf_counter

from tests.benchmarks.server.archive import A_MONTH, Archive, Member
from tests.benchmarks.server.club import Club
from tests.benchmarks.server.figures import Figure, p99
from tests.benchmarks.server.gauges import cpu_time, most_resident
from tests.benchmarks.server.party import SEATS, Sparring
from tests.benchmarks.server.readers import Reader
from tests.benchmarks.server.servers import Sobremesa
from tests.benchmarks.server.tabs import leave
from tests.benchmarks.server.throttle import capped_at, held_to
from tests.push.stand_in import StandIn

PLAYERS, READERS, FINISHED, KNOWN = 30, 2, 1_000, 200
SHARE, CAP = 0.25, 200e6
SECONDS, EVERY = 90, 4
BACK_UP_SOON = "import storage.backup.daily; storage.backup.daily.LOOK_EVERY = 1"


async def measure(folder):
    stick = folder / "stick"
    with StandIn() as push_service, capped_at(CAP) as cap:
        prelude = f"{cap}\n{push_service.prelude}\n{BACK_UP_SOON}"
        server = Sobremesa(folder, "--backup-to", str(stick), pace=1, prelude=prelude)
        async with Archive(server) as archive:
            stored = archive.store_club(PLAYERS)
            over, known, rng = [], [Member.new() for _ in range(KNOWN)], Random(0)
            for left, game in zip(reversed(range(FINISHED)), cycle(SEATS)):
                archive.months_ago = left // A_MONTH
                over.append(archive.store(game, 1, rng.sample(known, SEATS[game])))
        with server:
            club = await Club.gather(server, stored, push_service)
            await _play(server, club, over, stick)
            peak = most_resident(server)
    assert list(stick.iterdir()), "No backup began."
    name = "A club's evening"
    return [
        Figure(
            f"{name}: a move reaches the opponents, p99 of {len(club.waits)}",
            p99(club.waits),
            "ms",
            most=0.250,
        ),
        Figure(f"{name}: most memory{'' if cap else ', with no cap'}", peak, "MB", most=CAP),
    ]


async def _play(server, club, over, stick):
    sparring = [await Sparring.begin(server, game) for game in SEATS]
    with held_to(SHARE, server.process.pid):
        began, used = perf_counter(), cpu_time(server)
        stick.mkdir()  # the server begins a backup as soon as it finds its folder
        async with asyncio.TaskGroup() as group:
            others = [partner.keep_playing() for partner in sparring]
            others += [_keep_reading(server, over[n::READERS]) for n in range(READERS)]
            tasks = list(map(group.create_task, others))
            await club.play(SECONDS, every=EVERY)
            for task in tasks:
                task.cancel()
        share = (cpu_time(server) - used) / (perf_counter() - began)
    for people in (club, *sparring):
        await people.leave()
    assert share < 1.05 * SHARE, "The server was not held back."
    assert all(partner.turns > SECONDS / 10 for partner in sparring), "A computer sat idle."


async def _keep_reading(server, matches):
    """Steps through each match until its advice is ready, so that some is always being made."""
    for match in cycle(matches):
        reader = await Reader.open(server, match)
        try:
            await reader.step_until_advised(every=3)
        finally:
            await leave(reader.tab)
