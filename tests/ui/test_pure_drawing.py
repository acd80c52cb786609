import pytest

from tests.client import Browser
from tests.server import Server

pytestmark = pytest.mark.anyio

READS_WHILE_DRAWING = """
import tests.pure_drawing
from ui.table.during.chat import Chat

def unread(chat):
    chat._read += 1
    return 0

Chat.unread = unread
"""


async def test_the_check_on_the_shared_server_notices_a_drawing_that_changes_something(tmp_path):
    with Server(tmp_path, prelude=READS_WHILE_DRAWING) as server:
        async with Browser(server.url) as ana:
            with pytest.raises(AssertionError, match="answered 500"):
                await ana.open_table("apalabrados")
    assert "Drawing changed the page" in server.output
