"""What a move costs: the server's CPU, the bytes to each client, and the bytes to disk."""

from core.apalabrados.tiles import SPANISH_TILES
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter, written
from tests.benchmarks.server.party import SEATS, Party
from tests.benchmarks.server.servers import SAVE_SOON, Bare, Sobremesa, running
from tests.benchmarks.server.tabs import leave, visit_bare

PACE = 0.002
"""A pause of a few milliseconds, so that a forced pass is drawn and sent on its own."""


async def measure(folder, quick):
    figures = []
    servers = {game: Sobremesa(folder, pace=PACE, prelude=SAVE_SOON) for game in SEATS}
    async with running(Bare(folder), *servers.values()) as (bare, *_):
        for game, server in servers.items():
            figures += await _measure(server, bare, game, tables=2 if quick else 20)
    return figures


async def _measure(server, bare, game, tables):
    clickers = [await visit_bare(bare) for _ in range(tables)]
    await _warm_up(server, game, clickers)
    on_disk = written(server)
    parties = [await Party.arrive(server, game) for _ in range(tables)]
    await server.registers(*parties)
    tabs = [tab for party in parties for tab in party.tabs]
    for tab in tabs:
        tab.move_sizes[:] = [0]  # the start of the match is no move

    moving, laying, clicking = Meter(server), Meter(server), Meter(bare)
    tile_taps = clicks = 0
    async with moving.running():
        playing = [party for party in parties if await party.find_mover()]
    while playing:
        async with clicking.running():
            for tab in clickers:
                await tab.click()
        clicks += len(clickers)
        async with laying.running():
            tile_taps += sum([await party.lay_out() for party in playing])
        async with moving.running():
            playing = [party for party in playing if await _move(party)]
    await server.registers(*parties)
    on_disk = written(server) - on_disk
    await leave(*tabs, *clickers)

    matches = [server.match(party.tabs[0].link) for party in parties]
    moves, click = sum(map(_count_moves, matches)), clicking.seconds / clicks
    title, cost = game.title(), moving.seconds / moves / SEATS[game]
    largest = max(size for tab in tabs for size in tab.move_sizes)
    assert on_disk, "This temporary folder is on no disk. Set TMPDIR to one that is."
    figures = [
        Figure(f"{title}: CPU for a move, for each client", cost, "ms", click, times=3),
        Figure(f"{title}: most sent to a client for a move", largest, "KB", most=8e3),
        Figure(f"{title}: written to disk for a move", on_disk / moves, "KB", most=8e3),
    ]
    if game == "apalabrados":
        assert all(len(match.state.board) == len(SPANISH_TILES.bag) for match in matches)
        tap = laying.seconds / tile_taps
        figures.insert(1, Figure(f"{title}: CPU for a tap that lays a tile", tap, "ms", click))
    return figures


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
