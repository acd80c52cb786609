"""Whether one table's write delays another's page or chat, when every fsync is slow."""

import asyncio
from itertools import cycle
from random import Random
from time import perf_counter

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.club import Club
from tests.benchmarks.server.figures import Figure, p99
from tests.benchmarks.server.party import Party
from tests.benchmarks.server.servers import SAVE_SOON, Sobremesa
from tests.benchmarks.server.tabs import leave, visit

PLAYERS, FSYNC = 100, 0.200
EVERY = 2
"""So that several writes are always under way."""
LEEWAY = FSYNC / 4
"""For noise. Whatever queued behind a write would wait for most of one, or for several."""
QUIET_TABLES = 10

SLOW_FSYNC = f"""
import os, time
fsync = os.fsync
os.fsync = lambda descriptor: (time.sleep({FSYNC}), fsync(descriptor))[1]
"""


async def measure(folder, quick):
    seconds = 6 if quick else 30
    usual_pages, usual_chats = await _waits(folder, SAVE_SOON, seconds)
    pages, chats = await _waits(folder, SAVE_SOON + SLOW_FSYNC, seconds)
    assert min(chats) >= FSYNC, "The disk was not slowed."
    compared = {
        "a page": (p99(pages), p99(usual_pages)),
        "a chat line, less its own fsync": (p99(chats) - FSYNC, p99(usual_chats)),
    }
    return [
        Figure(f"Slow disk: {name}, p99", slow, "ms", usual, most=usual + LEEWAY)
        for name, (slow, usual) in compared.items()
    ]


async def _waits(folder, prelude, seconds):
    server = Sobremesa(folder, prelude=prelude)
    async with Archive(server) as archive:
        busy = archive.store_club(PLAYERS)
        quiet = [archive.store("apalabrados", 0.5) for _ in range(QUIET_TABLES)]
    with server:
        club = await Club.gather(server, busy)
        talkers = [await Party.resume(server, table) for table in quiet]
        playing = asyncio.create_task(club.play(seconds, every=EVERY))
        pages, chats, _ = await asyncio.gather(
            _until(playing, (_load(server, table) for table in cycle(quiet))),
            _until(playing, map(_chat, cycle(talkers))),
            playing,
        )
        for party in [club, *talkers]:
            await party.leave()
    return pages, chats


async def _until(playing, trials):
    """One at a time, with gaps that let each fall anywhere among the other tables' writes."""
    rng, waits = Random(0), []
    while not playing.done():
        await asyncio.sleep(rng.uniform(0, FSYNC))
        waits.append(await next(trials))
    return waits


async def _load(server, table):
    began = perf_counter()
    tab = await visit(server, table.path)
    seconds = perf_counter() - began
    await leave(tab)
    return seconds


async def _chat(party):
    party.tabs.reverse()  # each may say only so much
    speaker, listener = party.tabs
    began = perf_counter()
    await speaker.tap("say", form={"text": f"{began}"})
    await listener.until(lambda: f"{began}" in listener.regions["talk"])
    return perf_counter() - began
