"""The look back of a match far longer than people play."""

import pytest

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.readers import Reader
from tests.benchmarks.server.tabs import leave
from tests.client import Browser
from tests.longest import longest_apalabrados, longest_bolas
from tests.server import Server

pytestmark = pytest.mark.anyio

# Each turn that is weighed is told in the log, and takes no time.
QUICK_ADVICE = """
from core import game, games, limits
limits.TURNS_ADVISED, limits.PAGES_A_TABLE = 30, 1

def advise(view, event, rng, library):
    print("weighed", view.seat, len(view.settlements), len(view.moves), flush=True)
    return game.Advice(event, 0)

object.__setattr__(games.GAMES["bolas"], "advise", advise)
"""


async def test_a_step_sends_little_and_the_advice_and_the_crowd_have_an_end(tmp_path):
    server = Server(tmp_path, prelude=QUICK_ADVICE)
    async with Archive(server) as archive:
        bolas = archive.store_events("bolas", *longest_bolas(hands=3))
        words = archive.store_events("apalabrados", *longest_apalabrados(events=400))
    with server:
        reader = await Reader.open(server, bolas)
        await reader.tab.disconnect()
        await reader.tab.connect()
        await reader.has_advice()
        assert "30" in reader.tab.regions["foot"].partition("</p>")[0]
        weighed = {line for line in server.output.splitlines() if line.startswith("weighed")}
        assert len(weighed) == 30
        readers = [reader, await Reader.open(server, words)]
        for each in readers:
            assert await each.leaf_through(5) <= 10_000
        await leave(*(each.tab for each in readers))
        async with Browser(server.url) as crowd:
            await crowd.open(bolas.path)
            response, text = await crowd.get(bolas.path)
            assert (response.status, "Too many people are watching" in text) == (503, True)
    assert "Traceback" not in server.output
