"""How soon a tile answers a finger, on a slow phone far from the server."""

from collections import defaultdict
from contextlib import closing
from time import perf_counter

from playwright.sync_api import sync_playwright

from core.apalabrados.board import SQUARES
from tests.benchmarks.server.chromium import new_phone, store_a_match_of_each
from tests.benchmarks.server.figures import Figure
from tests.benchmarks.server.servers import Sobremesa
from tests.browser.people import square_name
from tests.browser.relay import Relay
from tests.chromium import launch

SLOWDOWN, LATENCY = 4, 0.150

# From the input's own timestamp until the frame that shows its answer has been drawn.
WATCH = """([input, answer]) => {
  (window.answers ??= {})[answer] = new Promise((resolve) => {
    addEventListener(input, ({ timeStamp }) => {
      const drawn = new MessageChannel();
      drawn.port1.onmessage = () => resolve((performance.now() - timeStamp) / 1000);
      const look = () =>
        document.querySelector(answer) ? drawn.port2.postMessage(0) : requestAnimationFrame(look);
      requestAnimationFrame(look);
      setTimeout(resolve, 10_000, Infinity);
    }, { once: true, capture: true });
  });
}"""
PICKED, LAID, LIFTED = ".rack .picked", ".trial .tile", ".ghost"
TAKEN_BACK = ".trial:not(:has(.tile))"


def measure(folder, quick):
    server = Sobremesa(folder)
    table = store_a_match_of_each(server)["apalabrados"]
    with server, closing(Relay(server.port, LATENCY)) as relay, sync_playwright() as playwright:
        person, devtools = new_phone(launch(playwright), server, table.members[0])
        person.visit(relay.url + table.path).page.wait_for_load_state("networkidle")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        round_trip = _round_trip(person)
        assert round_trip >= LATENCY, "The relay does not delay the socket."
        taken = person.tiles_in(".tiles b") | person.tiles_in(".marks b")
        free = [name for name in map(square_name, SQUARES) if name not in taken]
        times = defaultdict(list)
        for name in free[:: len(free) // (2 if quick else 8)]:
            for gesture, seconds in _gestures(person, person.square(name)):
                times[gesture].append(seconds)
    return [
        Figure(f"Phone: slowest answer to {gesture}", max(seconds), "ms", most=0.100)
        for gesture, seconds in times.items()
    ]


def _gestures(person, square):
    tile, laid = person.find(".rack .tile").first, person.find(LAID)
    # The board stays zoomed from the square before.
    square.evaluate("square => square.scrollIntoView({ block: 'center', inline: 'center' })")
    yield "a tap on a tile", _tap(person, tile, PICKED)
    yield "a tap on a square", _tap(person, square, LAID)
    yield "a tap that takes a tile back", _tap(person, laid, TAKEN_BACK)
    person.page.evaluate(WATCH, ["pointermove", LIFTED])
    person.page.evaluate(WATCH, ["pointerup", LAID])
    person.drag(tile, square)
    yield "a drag", _answer(person, LIFTED)
    yield "a drop", _answer(person, LAID)
    yield "a tap that takes a tile back", _tap(person, laid, TAKEN_BACK)


def _tap(person, target, answer):
    assert not person.find(answer).count()
    box = target.bounding_box()
    person.page.evaluate(WATCH, ["pointerup", answer])
    person.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return _answer(person, answer)


def _answer(person, answer):
    seconds = person.page.evaluate("answer => answers[answer]", answer)
    person.settle()
    return seconds


def _round_trip(person):
    """A tap that only the server can answer. No tile that waited for it could be in time."""
    began = perf_counter()
    person.page.evaluate("""() => new Promise((resolve) => {
      document.addEventListener("region", () => resolve(), { once: true });
      document.dispatchEvent(new Event("visibilitychange"));
    })""")
    return perf_counter() - began
