"""A server with years of matches stored, against one with a hundred."""

import asyncio
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from tests.benchmarks.server.archive import Archive, Member
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter, written
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import SAVE_SOON, Sobremesa
from tests.benchmarks.server.start import starts
from tests.benchmarks.server.tabs import leave, visit

FEW, MEMBERS, TABLES = 100, 100, 10
OCCASIONAL, REGULAR = Member.new(), Member.new()
"""One has played twenty matches, however many are stored. The other has played one in ten."""


async def measure(folder, quick):
    many, rounds = (2_000, 1) if quick else (10_000, 3)
    servers = [Sobremesa(folder, prelude=SAVE_SOON) for _ in range(2)]
    stored = [await _fill(server, size) for server, size in zip(servers, (many, FEW), strict=True)]
    name = f"{many:,} stored"
    (start, _), (floor, _) = await starts(servers, rounds)
    figures = [Figure(f"{name}: time to start", start, "s", floor, times=2)]
    with servers[0], servers[1]:
        clubs = [
            [await Party.resume(server, table) for table in tables]
            for server, tables in zip(servers, stored, strict=True)
        ]
        (stall, save), (usual, usual_save) = [
            await _stall(server, club, rounds) for server, club in zip(servers, clubs, strict=True)
        ]
        costs = {
            "a move": await _moves(servers, clubs, 3 * rounds),
            "the lobby": await _lobbies(servers, None, 30 * rounds),
            "My matches, with 20": await _lobbies(servers, OCCASIONAL.secret, 30 * rounds),
            "My matches, with a tenth": await _lobbies(servers, REGULAR.secret, 30 * rounds),
        }
        for what, (cost, floor) in costs.items():
            figures.append(Figure(f"{name}: CPU for {what}", cost, "ms", floor, times=1.2))
        # The same again, while the pages of all those visits to the lobby are being freed.
        after_a_rush, _ = await _stall(servers[0], clubs[0], rounds + 1)
        for party in clubs[0] + clubs[1]:
            await party.leave()
    return [
        *figures,
        Figure(f"{name}: longest wait as matches open and end", stall, "ms", usual, most=0.030),
        Figure(f"{name}: the same, as {90 * rounds} visitors' pages are freed", after_a_rush, "ms"),
        Figure(f"{name}: written as a match opens and ends", save, "KB", usual_save),
    ]


async def _fill(server, size):
    """Returns some matches in progress, which have the same moves on every server."""
    rng, members = Random(0), [Member.new() for _ in range(MEMBERS)]
    async with Archive(server) as archive:
        live = [archive.store(game, 0.3) for game in SEATS for _ in range(TABLES // 2)]
        for number in range(size):
            game = rng.choice(list(SEATS))
            players = rng.sample(members, SEATS[game])
            if number < 20:
                players[0] = OCCASIONAL
            if number % 10 == 0:
                players[1] = REGULAR
            archive.store(game, 1, players)
    return live


async def _moves(servers, clubs, rounds):
    """For each turn of each table, since forced passes make some taps longer than others."""
    meters, turns = [Meter(server) for server in servers], [0] * len(servers)
    for _ in range(2 * rounds):
        for parties in zip(*clubs, strict=True):
            for side, party in enumerate(parties):
                if await party.find_mover():
                    await party.lay_out()
                    before = party.mover.turn
                    async with meters[side].running():
                        await party.move()
                        await party.find_mover()
                    turns[side] += max(tab.turn for tab in party.tabs) - before
    return [meter.seconds / count for meter, count in zip(meters, turns, strict=True)]


async def _lobbies(servers, secret, rounds):
    costs = [[await _lobby(server, secret) for server in servers] for _ in range(rounds)]
    return [median(own) for own in zip(*costs, strict=True)]


async def _lobby(server, secret):
    meter = Meter(server)
    async with meter.running():
        tab = await visit(server, "/", secret)
    assert ('href="/t/' in tab.html) == bool(secret)
    await leave(tab)
    return meter.seconds


async def _stall(server, club, rounds):
    """The longest that any other table waits for an answer, and the bytes written for a match."""
    waits, on_disk = [], written(server)

    async def keep_asking():
        for tab in cycle(tab for party in club for tab in party.tabs):
            began = perf_counter()
            await tab.tap("sync")
            waits.append(perf_counter() - began)
            await asyncio.sleep(0.002)

    async with asyncio.TaskGroup() as group:
        asking = group.create_task(keep_asking())
        for _ in range(rounds):
            party = await Party.arrive(server, "apalabrados")
            await server.registers(party)
            await party.resign()
            await server.registers(party)
            await party.leave()
        asking.cancel()
    return max(waits), (written(server) - on_disk) / rounds
