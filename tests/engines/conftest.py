import contextlib

import pytest

from tests.engines import drivers
from tests.engines.player import Player

NAMES = ("Ana", "Biel")


@pytest.fixture(scope="session", params=["webkit", "firefox"])
def browsers(request, tmp_path_factory):
    """Two of one engine, and what to point with. WebKitGTK turns a touch into a mouse."""
    with contextlib.ExitStack() as running:
        if request.param == "webkit":
            display = running.enter_context(drivers.virtual_display())
            started = (drivers.webkit(tmp_path_factory.mktemp("webkit"), display) for _ in NAMES)
        else:
            started = (drivers.firefox() for _ in NAMES)
        pointer = "mouse" if request.param == "webkit" else "touch"
        yield [running.enter_context(driver) for driver in started], pointer


@pytest.fixture
def players(browsers):
    """Strangers to the server, at each test."""
    started, pointer = browsers
    yield [Player(driver, name, pointer) for driver, name in zip(started, NAMES, strict=True)]
    for driver in started:
        driver.delete_all_cookies()
        driver.get("about:blank")
