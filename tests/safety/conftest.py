import itertools

import pytest

from tests.client import Browser
from tests.safety.rigged import RiggedServer

_households = itertools.count()


@pytest.fixture(scope="session")
def rigged_server(tmp_path_factory):
    with RiggedServer(tmp_path_factory.mktemp("rigged")) as running:
        yield running


@pytest.fixture
def rig(rigged_server):
    """A shared server, healthy again after each test. Only a planted fault may reach its log."""
    before = len(rigged_server.output)
    yield rigged_server
    rigged_server.set()
    logged = rigged_server.output[before:]
    assert "Traceback" not in logged or "a planted fault" in logged, logged


@pytest.fixture
def transport():
    """A test that is marked `on_either_transport` runs by polling as well."""
    return "websocket"


@pytest.fixture
async def browser(rig, transport):
    """Makes browsers. Each test has a loopback address of its own, and so its own rate limits."""
    made, household = [], next(_households)

    def make(url=rig.url, *, neighbour=0, **options):
        source = f"127.{1 + household // 250}.{1 + household % 250}.{1 + neighbour}"
        made.append(Browser(url, source=source, transport=transport, **options))
        return made[-1]

    yield make
    for each in made:
        await each.close()
