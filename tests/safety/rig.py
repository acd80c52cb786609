"""A server's prelude that lets a test switch faults on and off while it runs.

Only the server imports this. Tests drive it through the `rig` fixture.
"""

import asyncio
import contextlib
import errno
import gc
import json
import os
import resource
import time

from nicegui import Client, app

from core import limits
from core.games import GAMES
from core.live import table
from core.matches import playing
from core.matches.match import Terms
from core.refusal import Refusal
from storage.matches import index
from ui.faces import FACES
from ui.kit.markup import tag
from ui.kit.page import Page
from ui.table.page import TablePage

# As on a Pi.
resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
index.SAVE_DELAY = 10**6  # so that files change only when a test makes them
limits.TAPS = limits.Rate(burst=10**6, every=1)
USUAL_LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}
faults = {}


@app.get("/healthz/rig")  # served even when the server is full
async def set_faults(wanted: str):
    faults.clear()
    faults.update(json.loads(wanted))
    vars(limits).update(USUAL_LIMITS)
    for name, value in faults.get("limits", {}).items():
        setattr(limits, name, limits.Rate(*value) if isinstance(value, list) else value)


@app.get("/healthz/sweep")
async def sweep():
    """Do now what the server does from time to time, and say how many pages it still holds."""
    await app.state.site.lobby.clear_unstarted()
    Client.prune_instances()
    kept = {f"outbox loop {key}" for key in Client.instances}
    outboxes = (task for task in asyncio.all_tasks() if task.get_name().startswith("outbox loop"))
    await asyncio.gather(*(task for task in outboxes if task.get_name() not in kept))
    gc.collect()
    return sum(issubclass(type(thing), Page) for thing in gc.get_objects())  # and not its proxies


@app.get("/healthz/feed")
async def feed(match_id: str, turn: int, event: str):
    """Take a turn at any game, with no tap. The table may have been first, with a forced move."""
    fed = await app.state.site.lobby.table(match_id)
    if fed.match.turn_number == turn:
        with contextlib.suppress(Refusal):
            await fed.do(playing.take_turn, turn, json.loads(event))
    return fed.match.turn_number


def around(owner, name):
    def install(wrapper):
        real = getattr(owner, name)
        put = setattr if isinstance(owner, type) else object.__setattr__  # a game is frozen
        put(owner, name, lambda *args, **options: wrapper(real, *args, **options))

    return install


@around(time, "time")
def jump(real):
    return real() + faults.get("days_ahead", 0) * 24 * 60 * 60


@around(os, "open")
def read_only(real, path, flags, *args, **options):
    if faults.get("disk") == "read-only" and flags & (os.O_WRONLY | os.O_RDWR):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))
    return real(path, flags, *args, **options)


@around(os, "fsync")
def full(real, descriptor):
    if faults.get("disk") == "full":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return real(descriptor)


@around(TablePage, "draw")
def break_or_leak(real, page):
    if page.browser == faults.get("broken_page"):
        raise RuntimeError("a planted fault")
    regions = real(page)
    state = page.table._table.match.state
    if "leak" in faults and state:
        secret = str(getattr(state, faults["leak"]))
        regions["bar"] += tag("i", hidden=True, title=secret.encode().hex())
    return regions


@around(table, "enter_all")
def break_table(real, match, entries):
    if match.id == faults.get("broken_table"):
        raise RuntimeError("a planted fault")
    return real(match, entries)


@around(table, "consequence")
def seat_by_arrival(real, match, rng):
    entry = real(match, rng)
    rigged = entry and entry["do"] == "start" and "chance" in faults
    return {**entry, "order": sorted(entry["order"])} if rigged else entry


def stack_the_deck(real, state, rng):
    event = real(state, rng)
    return faults["chance"].pop(0) if event and faults.get("chance") else event


def agree_terms(real, tap, terms):
    return Terms(*faults["terms"]) if "terms" in faults else real(tap, terms)


for face in FACES.values():
    around(face, "read_terms")(agree_terms)
for game in GAMES.values():
    around(game, "chance")(stack_the_deck)
