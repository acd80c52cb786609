"""A circle of 20 with 5,000 matches, against one with 50."""

from random import Random

from core.basics.tokens import new_id
from core.circles.circle import Circle
from core.circles.ledger import count
from tests.benchmarks.server.archive import Archive, Member
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.gauges import Meter
from tests.benchmarks.server.servers import Sobremesa
from tests.benchmarks.server.tabs import leave, visit

MEMBERS, FEW, MANY = 20, 50, 5_000


async def measure(folder, quick):
    servers, members = (
        [Sobremesa(folder), Sobremesa(folder)],
        [Member.new() for _ in range(MEMBERS)],
    )
    paths = []
    for server, matches in zip(servers, (FEW, MANY // 10 if quick else MANY), strict=True):
        async with Archive(server) as archive:
            paths.append(_store_circle(archive, members, matches))
        server.start().kill()  # this start saves the circle's fold
    few, many = servers
    with few, many:
        first, opens, histories = ([Meter(each) for each in servers] for _ in range(3))
        for server in servers:
            await leave(await visit(server, "/", members[0].secret))
        for number, member in enumerate(members * (1 if quick else 5)):
            for side, (server, path) in enumerate(zip(servers, paths, strict=True)):
                async with (opens if number else first)[side].running():
                    tab = await visit(server, path, member.secret)
                async with histories[side].running():
                    await tab.tap("account", number % MEMBERS)
                assert tab.offers("mark")
                await leave(tab)
    name = f"A circle of {MEMBERS} with {matches:,} matches, against {FEW}"
    return [
        Figure(
            f"{name}: CPU to open",
            opens[1].seconds / number,
            "ms",
            opens[0].seconds / number,
            times=1.5,
        ),
        Figure(
            "The same, the first time after a start",
            first[1].seconds,
            "ms",
            first[0].seconds,
            times=1.5,
        ),
        Figure(
            "The same, CPU to open a balance",
            histories[1].seconds / (number + 1),
            "ms",
            histories[0].seconds / (number + 1),
        ),
    ]


def _store_circle(archive, members, matches):
    """Each match is a stored one of Bolas, and every fifth is followed by a payment."""
    rng, circle, lines = Random(0), new_id(), []
    for number in range(matches):
        players = rng.sample(members, 4)
        summary = archive.summary_of(archive.store("bolas", 1, players, circle))
        awaiting = Circle(circle, "", "", expected={summary["id"]: 0})
        result = count(awaiting, {summary["id"]: summary}.get, bool, 0)
        lines += [[{"do": "expect", "id": summary["id"]}], result]
        if number % 5 == 0:
            cents = {players[0].id: 100, players[1].id: -100}
            lines.append([{"do": "payment", "id": new_id(), "cents": cents, "by": players[0].id}])
    archive.store_circle(circle, members, lines)
    return f"/c/{circle}"
