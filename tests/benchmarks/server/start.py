"""The time from a cold process to its first page, and the memory that it then rests at."""

from compileall import compile_dir
from statistics import median
from time import perf_counter

from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import resident
from tests.benchmarks.server.servers import Bare, Sobremesa
from tests.benchmarks.server.tabs import Home
from tests.server import ROOT


async def measure(folder):
    (seconds, size), (floor, floor_size) = await starts([Sobremesa(folder), Bare(folder)], 5)
    return [
        Figure("Memory at rest", size, "MB", floor_size, times=1.3),
        Figure("Time to start", seconds, "s", floor, times=1.5),
    ]


async def starts(servers, rounds):
    """The median time and memory of each server. They take turns, so that noise falls on all."""
    # As an install does. The libraries have their bytecode, even where Python may write none.
    for package in ("core", "storage", "ui"):
        compile_dir(ROOT / package, quiet=1)
    runs = [[await _start(server) for server in servers] for _ in range(rounds)]
    return [map(median, zip(*own, strict=True)) for own in zip(*runs, strict=True)]


async def _start(server):
    async with Home(server) as browser:
        began = perf_counter()
        with server:
            response, _ = await browser.get("/")
            assert response.status == 200
            return perf_counter() - began, resident(server)
