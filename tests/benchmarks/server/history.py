"""A server with years of matches and people stored, against one with a hundred of each."""

import asyncio
from itertools import cycle
from random import Random
from statistics import median
from time import perf_counter

from core.basics.tokens import new_id
from tests.benchmarks.server.archive import Archive, Member
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter, most_resident_of, written
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import SAVE_SOON, Sobremesa
from tests.benchmarks.server.start import starts
from tests.benchmarks.server.tabs import Home, leave, visit

FEW, TABLES = 100, 10
MOST_WRITTEN = 300_000
OCCASIONAL, REGULAR = Member.new(), Member.new()
"""One has played twenty matches, however many are stored. The other has played one in ten."""


async def measure(folder, quick):
    many, people, rounds = (2_000, 200, 1) if quick else (100_000, 10_000, 3)
    servers = [Sobremesa(folder, prelude=SAVE_SOON) for _ in range(2)]
    filled = await _fill(servers[0], many, people), await _fill(servers[1], FEW, FEW)
    stored, nearly_over = zip(*filled, strict=True)
    name = f"{many:,} stored"
    (start, size), (floor, floor_size) = await starts(servers, 2 * rounds - 1)
    figures = [
        Figure(f"{name}, and {people:,} people: time to start", start, "s", floor, times=1.5),
        Figure(f"{name}, and {people:,} people: memory", size, "MB", floor_size, times=1.25),
    ]
    most, least = (most_resident_of("players", "--data", server.data) for server in servers)
    figures.append(Figure(f"{name}: memory for `sobremesa players`", most, "MB", least, most=200e6))
    with servers[0], servers[1]:
        clubs = [
            [await Party.resume(server, table) for table in tables]
            for server, tables in zip(servers, stored, strict=True)
        ]
        (stall, save), (usual, usual_save) = [
            await _stall(server, club, rounds) for server, club in zip(servers, clubs, strict=True)
        ]
        writes = {
            "a match opens and ends": (save, usual_save),
            "regulars end a match": [
                await _ending(*pair) for pair in zip(servers, nearly_over, strict=True)
            ],
            "a person is added": [await _new_person(server) for server in servers],
        }
        costs = {
            "a move": await _moves(servers, clubs, 3 * rounds),
            "the lobby": await _pages(servers, "/", None, 30 * rounds),
        }
        for page, path in (("My matches", "/"), ("My page", "/me")):
            for played, member in (("20", OCCASIONAL), ("a tenth", REGULAR)):
                cost = await _pages(servers, path, member.secret, 30 * rounds)
                costs[f"{page}, with {played}"] = cost
        for what, (cost, floor) in costs.items():
            figures.append(Figure(f"{name}: CPU for {what}", cost, "ms", floor, times=1.2))
        # The same again, while the pages of all those visits are being freed.
        after_a_rush, _ = await _stall(servers[0], clubs[0], rounds + 1)
        for party in clubs[0] + clubs[1]:
            await party.leave()
    return [
        *figures,
        Figure(f"{name}: longest wait as matches open and end", stall, "ms", usual, most=0.030),
        Figure(
            f"{name}: the same, as {150 * rounds} visitors' pages are freed", after_a_rush, "ms"
        ),
        *(
            Figure(f"{name}: written as {what}", amount, "KB", floor, most=MOST_WRITTEN)
            for what, (amount, floor) in writes.items()
        ),
    ]


async def _fill(server, size, people):
    """Returns some matches in progress, the same on every server, and one that is nearly over."""
    rng, members = Random(0), [Member.new() for _ in range(people)]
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
        nearly_over = archive.store("bolas", 0.95, [REGULAR, *members[: SEATS["bolas"] - 1]])
    return live, nearly_over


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


async def _pages(servers, path, secret, rounds):
    costs = [[await _page(server, path, secret) for server in servers] for _ in range(rounds)]
    return [median(own) for own in zip(*costs, strict=True)]


async def _page(server, path, secret):
    meter = Meter(server)
    async with meter.running():
        tab = await visit(server, path, secret)
    assert ({"/": 'href="/t/', "/me": "head-to-head"}[path] in tab.html) == bool(secret)
    await leave(tab)
    return meter.seconds


async def _ending(server, stored):
    """The bytes written for its last moves and its result, which goes into four histories."""
    party, on_disk = await Party.resume(server, stored), written(server)
    while await party.find_mover():
        await party.move()
    await server.registers(party)
    await party.leave()
    return written(server) - on_disk


async def _new_person(server):
    """The bytes written before a newcomer sees their table, the first line of its log included."""
    on_disk = written(server)
    async with Home(server) as browser:
        await browser.open_table("bolas", name=new_id()[:8])
        return written(server) - on_disk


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
