"""Nothing holds on to what people leave behind."""

import json
from random import Random

import pytest

from tests.client import Browser
from tests.polling import on_either_transport
from tests.safety.rigged import GAMES, begin
from tests.server import Server

pytestmark = pytest.mark.anyio

COUNTING = """
import asyncio, gc
from collections import Counter
from nicegui import Client, app, ui
from core.live.table import Table
from ui.kit.page import Page
from ui.site.visit import Visit

ui.page.resolve_reconnect_timeout = lambda page: 0

@app.get("/healthz/held")
async def held():
    # A page's outbox is the last of its tasks to end.
    await asyncio.gather(*(t for t in asyncio.all_tasks() if t.get_name().startswith("outbox")))
    gc.collect()
    kinds = map(type, gc.get_objects())
    return Counter(k.__name__ for k in kinds if issubclass(k, (Client, Page, Visit, Table)))
"""


@pytest.mark.parametrize("game", GAMES)
@on_either_transport
async def test_pages_and_tables_are_freed_as_people_leave(tmp_path, game, transport):
    with Server(tmp_path, prelude=COUNTING) as server:
        ana, biel = (Browser(server.url, transport=transport) for _ in range(2))
        async with ana, biel:
            mover, other = await begin(game, ana, biel)
            await mover.move(Random(1))
            await other.tap("place")  # a refusal has a traceback
            for sheet in ("menu", "chat", "rules"):
                await (await ana.open(mover.link)).tap(sheet)
            await (await biel.open()).tap("new", game)
        async with Browser(server.url) as host:
            assert json.loads((await host.get("/healthz/held"))[1]) == {}
