"""Each test is named after the function of ui/web/internals.py that an upgrade would break."""

import ast
import inspect
import json
import re

import psutil
import pytest

from core import limits
from tests.client import Browser, Tab
from tests.server import ROOT, Server
from ui.web import internals

pytestmark = pytest.mark.anyio

DOCUMENTED = {
    "nicegui.Client",
    "nicegui.app",
    "nicegui.background_tasks",
    "nicegui.binding",
    "nicegui.events.GenericEventArguments",
    "nicegui.ui",
}


@pytest.fixture(scope="module")
def probed(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("probed"), prelude="import tests.ui.web.probes") as server:
        yield server


@pytest.fixture
async def ana(probed):
    async with Browser(probed.url) as browser:
        yield browser


async def probe(tab, question):
    return json.loads((await tab.browser.get(f"/probe/{question}/{tab.client_id}"))[1])


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_other_file_imports_what_the_libraries_do_not_document():
    files = [ROOT / "main.py", *ROOT.glob("ui/**/*.py"), *ROOT.glob("storage/**/*.py")]
    trespassers = {
        file.relative_to(ROOT).as_posix()
        for file in files
        for name in set(imported_by(file)) - DOCUMENTED
        if name.split(".")[0] in ("nicegui", "engineio", "socketio")
    }
    assert trespassers == {"ui/web/internals.py"}


def test_every_function_has_a_test_named_after_it():
    tests = "".join(file.read_text() for file in ROOT.glob("tests/**/test_internals*.py"))
    functions = [name for name, _ in inspect.getmembers(internals, inspect.isfunction)]
    own = [name for name in functions if getattr(internals, name).__module__ == internals.__name__]
    assert [name for name in own if name[0] != "_" and f"def test_{name}_" not in tests] == []


async def test_limit_messages_is_what_a_page_is_told(ana):
    tab = await ana.open()
    assert tab.greeting["maxPayload"] == limits.MESSAGE_BYTES


async def test_ignore_unknown_listeners_keeps_the_log_clean(probed, ana):
    tab, logged = await ana.open(), probed.output
    event = {"id": 0, "client_id": tab.client_id, "listener_id": 999, "args": ["{}"]}
    await tab.emit("event", event)
    await tab.tap("sync")
    assert probed.output == logged


@pytest.mark.parametrize(("sent", "prefix"), [("/games/", "/games"), ("//elsewhere", "")])
async def test_forwarded_prefix_is_the_one_in_niceguis_own_links(ana, sent, prefix):
    _, page = await ana.get("/", headers={"X-Forwarded-Prefix": sent})
    ours = re.search(r'href="([^"]*)/manifest.webmanifest"', page)[1]
    theirs = re.search(r'src="([^"]*)/_nicegui/', page)[1]
    assert ours == theirs == prefix


@pytest.mark.parametrize(("path", "is_live"), [("/", True), ("/rules/bolas", False)])
async def test_is_live_page_decides_who_is_given_a_cookie(ana, path, is_live):
    response, _ = await ana.get(path)
    assert bool(response.cookies) == is_live


async def test_has_ever_connected_tells_a_page_that_left_from_one_that_never_came(ana):
    never, left = Tab(ana, ana.url, (await ana.get("/"))[1]), await ana.open()
    await left.close()
    assert [await probe(tab, "has_ever_connected") for tab in (never, left)] == [False, True]


async def test_drop_page_ends_its_countdown(ana):
    tab = await ana.open()
    await tab.close()
    assert await probe(tab, "drop") == [1, 0]


async def test_before_shutdown_lets_a_waiting_poll_end_quietly(tmp_path):
    with Server(tmp_path) as server:
        async with Browser(server.url, transport="polling") as ana:
            await (await ana.open()).tap("sync")
            await ana.get("/healthz")  # by when the next poll is waiting
            assert server.stop() == 0
    _address, _data, *logged = server.output.splitlines()
    assert [line.endswith("Stopped") for line in logged] == [True]


def test_start_no_process_pool_leaves_the_server_one_process(probed):
    assert psutil.Process(probed.process.pid).children() == []


async def test_a_slow_binding_is_not_logged(tmp_path):
    with Server(tmp_path, prelude="import tests.ui.web.probes") as server:
        async with Browser(server.url) as ana:
            assert "Late" in (await ana.get("/slow_binding"))[1]
    assert "propagation" not in server.output


async def test_let_pages_load_light_keeps_no_copy_of_what_was_sent(ana):
    assert await probe(await ana.open(), "html_kept") == 0
