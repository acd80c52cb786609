"""A server with years of matches stored, against one with a hundred."""

import asyncio
from random import Random
from statistics import median

from tests.benchmarks.server.archive import A_MONTH, Archive, Member
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter, written
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import SAVE_SOON, Sobremesa
from tests.benchmarks.server.start import starts
from tests.benchmarks.server.tabs import leave, visit

SIZES = {100: 100, 20_000: 400, 100_000: 2_000}
"""Matches, and people."""
TABLES, MOVES, VISITS = 10, 12, 40
ME = Member.new()
"""I have played one match in fifty, and at least twenty."""
# The evening measures what these cost the players. Here they would only be noise.
NO_BACKUPS = """
import storage.backup.daily
async def look(*_): pass
storage.backup.daily.DailyBackups.look = look
"""


async def measure(folder):
    few, many, _ = servers = [Sobremesa(folder, prelude=SAVE_SOON + NO_BACKUPS) for _ in SIZES]
    live = [await _fill(server, *size) for server, size in zip(servers, SIZES.items(), strict=True)]
    (start, size), (start_many, size_many), (start_most, size_most) = await starts(servers, 3)
    with few, many:
        lobby, lobby_many = await _lobbies([few, many])
        move, move_many = await _moves([few, many], live)
        writes = [await _written_for_a_match(many, rematch=each) for each in (False, True)]
    name = "20,000 matches, against 100"
    return [
        Figure(f"{name}: time to start", start_many, "s", start, times=1.5),
        Figure(f"{name}: memory", size_many, "MB", size, times=1.25),
        Figure(f"{name}: CPU for my lobby", lobby_many, "ms", lobby, times=1.2),
        Figure(f"{name}: CPU for a move", move_many, "ms", move, times=1.2),
        Figure("100,000 matches, against 100: time to start", start_most, "s", start),
        Figure("100,000 matches, against 100: memory", size_most, "MB", size, most=150e6),
        Figure("Written as a match opens and ends, at 200 a month", writes[0], "KB", most=300e3),
        Figure("The same for a rematch, long after", writes[1], "KB", most=300e3),
    ]


async def _fill(server, matches, people):
    """Returns some matches in progress, which are the same on every server."""
    rng, members = Random(0), [Member.new() for _ in range(people)]
    async with Archive(server) as archive:
        live = [archive.store(game, 0.3) for game in SEATS for _ in range(TABLES // 2)]
        for left in reversed(range(matches)):
            game = rng.choice(list(SEATS))
            players = rng.sample(members, SEATS[game])
            if left % min(50, matches // 20) == 0:
                players[0] = ME
            archive.months_ago = left // A_MONTH
            archive.store(game, 1, players)
    return live


async def _lobbies(servers):
    costs = [[await _lobby(server) for server in servers] for _ in range(VISITS)]
    return [median(own) for own in zip(*costs, strict=True)]


async def _lobby(server):
    meter = Meter(server)
    async with meter.running():
        tab = await visit(server, "/", ME.secret)
    assert 'href="/t/' in tab.html
    await leave(tab)
    return meter.seconds


async def _moves(servers, live):
    """For each turn of each table, since forced passes make some taps longer than others."""
    clubs = [[await Party.resume(s, each) for each in live[n]] for n, s in enumerate(servers)]
    meters, turns = list(map(Meter, servers)), [0] * len(servers)
    for parties in list(zip(*clubs, strict=True)) * MOVES:
        for side, party in enumerate(parties):
            if await party.find_mover():
                await party.lay_out()
                before = party.mover.turn
                async with meters[side].running():
                    await party.move()
                    await party.find_mover()
                turns[side] += max(tab.turn for tab in party.tabs) - before
    await leave(*(tab for club in clubs for party in club for tab in party.tabs))
    return [meter.seconds / count for meter, count in zip(meters, turns, strict=True)]


async def _written_for_a_match(server, *, rematch):
    """At the end of a month, between two people whom the server knows."""

    async def saved():
        await asyncio.sleep(2)  # four times the index's delay
        return written(server)

    party = await Party.arrive(server, "apalabrados")
    await party.resign()
    before = await saved()
    again = await (_rematch(party) if rematch else _new_table(server, party))
    await saved()
    await again.resign()
    after = await saved()
    await party.leave()
    return after - before


async def _rematch(party):
    for tab in party.tabs:
        await tab.tap("rematch")
    return Party(party.game, [await tab.follow() for tab in party.tabs])


async def _new_table(server, party):
    one, other = (tab.browser for tab in party.tabs)
    opener = await one.open_table(party.game)
    return Party(party.game, [opener, await other.sit(opener.link, "")])
