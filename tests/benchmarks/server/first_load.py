"""A first visit from a slow phone. Each figure is the worst of four kinds of page."""

from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.server.chromium import new_phone, store_a_match_of_each
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.servers import Bare, Sobremesa
from tests.chromium import launch

SLOWDOWN = 4
LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}

# NiceGUI sends no tap until it has set this.
NOTE_HANDSHAKE = """Object.defineProperty(window, "did_handshake", {
  get: () => Boolean(window.shookAt),
  set: (done) => { if (done) window.shookAt ??= performance.now(); },
})"""
TIMES = """() => {
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  return paint && window.shookAt && [paint.startTime / 1000, window.shookAt / 1000];
}"""


def measure(folder):
    server = Sobremesa(folder, pace=1)
    stored = store_a_match_of_each(server)
    with server, Bare(folder) as bare, sync_playwright() as playwright:
        chromium = launch(playwright)
        opener, _ = new_phone(chromium, server)
        opener.name = "Ana"
        invitation = opener.open_table(server.url, "bolas").removeprefix(server.url)
        opener.context.close()
        visits = [(bare, "/"), (server, invitation), (server, "/", stored["bolas"].members[0])]
        visits += [(server, table.path, table.members[0]) for table in stored.values()]
        rounds = [[_load(chromium, *visit) for visit in visits] for _ in range(3)]
    floor, *pages = ([*map(median, zip(*own, strict=True))] for own in zip(*rounds, strict=True))
    readable, takes_taps, size = map(max, zip(*pages, strict=True))
    name = "A cold page on a slow phone"
    return [
        Figure(f"{name}: readable", readable, "s", floor[0], times=0.3),
        Figure(f"{name}: takes taps", takes_taps, "s", floor[1], times=0.6),
        Figure(f"{name}: transferred", size, "KB", floor[2], most=150e3),
    ]


def _load(chromium, server, path, member=None):
    """The bytes are headers, compressed bodies, and what comes down the socket."""
    person, devtools = new_phone(chromium, server, member)
    person.page.add_init_script(NOTE_HANDSHAKE)
    devtools.send("Network.emulateNetworkConditions", LINK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    sizes = []
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    person.page.goto(server.url + path, wait_until="networkidle")
    readable, takes_taps = person.page.wait_for_function(TIMES).json_value()
    person.context.close()
    return readable, takes_taps, sum(sizes)
