"""What Chromium downloads on a first visit to a table."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.server.chromium import new_phone, store_a_match_of_each
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.servers import Bare, Sobremesa
from tests.chromium import launch


def measure(folder, quick):
    server = Sobremesa(folder, pace=1)
    stored = store_a_match_of_each(server)
    with server, Bare(folder) as bare, sync_playwright() as playwright:
        chromium = launch(playwright)
        floor = _transferred(chromium, bare, "/")
        sizes = {
            game: _transferred(chromium, server, table.path, table.members[0])
            for game, table in stored.items()
        }
    return [
        Figure(f"{game.title()}: first load in Chromium", size, "KB", floor, times=1.15, most=400e3)
        for game, size in sizes.items()
    ]


def _transferred(chromium, server, path, member=None):
    """Headers, compressed bodies, and what comes down the socket."""
    person, devtools = new_phone(chromium, server, member)
    sizes = []
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    person.visit(server.url + path).page.wait_for_load_state("networkidle")
    person.context.close()
    return sum(sizes)
