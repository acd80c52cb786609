import os

import pytest
from hypothesis import HealthCheck, settings

from tests.server import Server

# Every test comes from one address, and together they open more tables than a household may.
SHARED = "import tests.pure_drawing, core.limits as most; most.NEW_THINGS = most.Rate(9_999, 1)"

# No test may find the data of a server that this user has set up.
os.environ["SOBREMESA_SETTINGS"] = os.devnull

# The same examples on every run, and no clock in any verdict.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so a test that stops a server or counts its tables starts one of its own."""
    with Server(tmp_path_factory.mktemp("server"), prelude=SHARED) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def anyio_backend():
    return "asyncio"
