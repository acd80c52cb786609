"""A mistake in a page fails as the page is built, and names itself."""

import pytest

from tests.client import Browser
from tests.server import Server

pytestmark = pytest.mark.anyio

MISTAKES = """
from nicegui import Client, app, ui
from starlette.requests import Request
from ui.kit.head import Preview
from ui.kit.markup import tag
from ui.kit.page import Page
from ui.site.visit import visit_of

class Clashing:
    def on_close(self, tap): ...

class Mistaken(Page):
    def draw(self):
        return {"grid": tag("p")}

@ui.page("/mistake/{name}")
def mistake(request: Request, client: Client, name: str):
    page = Mistaken(visit_of(app.state.site, request), client)
    page.parts = [Clashing()] if name == "handler" else []
    layouts = {"region": ["gird"], "layout": ["grid", "toast"]}
    page.build(layouts.get(name, ["grid"]), Preview.of_site)
"""


async def test_a_duplicate_handler_or_region_and_an_unknown_region_fail_loudly(tmp_path):
    with Server(tmp_path, prelude=MISTAKES) as server:
        async with Browser(server.url) as ana:
            names = "none", "handler", "region", "layout"
            statuses = [(await ana.get(f"/mistake/{name}"))[0].status for name in names]
    assert statuses == [200, 500, 500, 500]
    assert "Mistaken and Clashing both have on_close" in server.output
    assert "no region called 'grid'" in server.output
    assert "two regions called 'toast'" in server.output
