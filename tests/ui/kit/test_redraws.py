import asyncio

import pytest

from ui.kit import redraws
from ui.kit.redraws import Redraws

pytestmark = pytest.mark.anyio


class Page:
    def __init__(self, name, drawn):
        self._name, self._drawn = name, drawn

    def redraw(self):
        self._drawn.put_nowait(self._name)
        assert self._name != "broken"


@pytest.fixture
def quiet(monkeypatch):
    event = asyncio.Event()
    monkeypatch.setattr(redraws, "lull", lambda latest: event.wait())
    return event


async def test_a_burst_of_news_draws_each_page_once_in_order_and_only_in_a_lull(quiet, caplog):
    waiting, drawn = Redraws(), asyncio.Queue()
    ana, broken, gone, biel = (Page(name, drawn) for name in ("ana", "broken", "gone", "biel"))
    for page in (ana, broken, gone, ana, biel, ana):
        waiting.add(page.redraw)
    del gone
    for _ in range(20):
        await asyncio.sleep(0)
    assert drawn.empty()

    quiet.set()
    assert [await drawn.get() for _ in range(3)] == ["ana", "broken", "biel"]
    assert "A page could not be drawn" in caplog.text
    waiting.add(biel.redraw)
    assert await drawn.get() == "biel"
