import pytest

from tests.push.stand_in import StandIn


@pytest.fixture(scope="module")
def service():
    with StandIn() as running:
        yield running
