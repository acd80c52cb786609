"""The server's CPU for a move, for each client, against a click on the bare page."""

from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import Bare, Sobremesa
from tests.benchmarks.server.tabs import leave, visit, visit_bare

TABLES, WATCHED_TABLES, WATCHERS = 20, 4, 30
PACE = 0.002
"""A pause of a few milliseconds, so that a forced pass is drawn and sent on its own."""


async def measure(folder):
    with Bare(folder) as bare, Sobremesa(folder, pace=PACE) as server:
        figures = [await _measure(server, bare, game) for game in SEATS]
        return figures + [await _watched(server, game) for game in SEATS]


async def _watched(server, game):
    alone, watched = [await _cost_with(server, game, watchers) for watchers in (0, WATCHERS)]
    name = f"{game.title()}: CPU for a move with {WATCHERS} watchers, against none"
    return Figure(name, watched, "ms", alone, times=2.5)


async def _cost_with(server, game, watchers):
    meter, moves = Meter(server), 0
    for _ in range(WATCHED_TABLES):
        party = await Party.arrive(server, game)
        link = party.tabs[0].link
        watching = [await visit(server, link) for _ in range(watchers)]
        goes_on = await party.find_mover()
        while goes_on:
            await party.lay_out()
            async with meter.running():
                goes_on = await _move(party)
                for tab in watching:
                    await tab.until(lambda tab=tab, seen=party.tabs[0].turn: tab.turn >= seen)
        await leave(*party.tabs, *watching)
        moves += _count_moves(server.match(link))
    return meter.seconds / moves


async def _measure(server, bare, game):
    clickers = [await visit_bare(bare) for _ in range(TABLES)]
    await _warm_up(server, game, clickers)
    parties = [await Party.arrive(server, game) for _ in range(TABLES)]
    moving, clicking, clicks = Meter(server), Meter(bare), 0
    async with moving.running():
        playing = [party for party in parties if await party.find_mover()]
    while playing:
        async with clicking.running():
            for tab in clickers:
                await tab.click()
        clicks += len(clickers)
        for party in playing:
            await party.lay_out()
        async with moving.running():
            playing = [party for party in playing if await _move(party)]
    await leave(*(tab for party in parties for tab in party.tabs), *clickers)

    moves = sum(_count_moves(server.match(party.tabs[0].link)) for party in parties)
    cost, click = moving.seconds / moves / SEATS[game], clicking.seconds / clicks
    return Figure(f"{game.title()}: CPU for a move, for each client", cost, "ms", click, times=2.5)


async def _move(party):
    """With all that follows it until the next is due. False once the match is over."""
    await party.move()
    return await party.find_mover() is not None


def _count_moves(match):
    return sum(event["type"] in match.game.moves | match.game.replies for event in match.events)


async def _warm_up(server, game, clickers):
    """Catalogues and the like are loaded once, which is no move's cost."""
    party = await Party.arrive(server, game)
    await party.play(10)
    await party.leave()
    for tab in clickers:
        await tab.click()
