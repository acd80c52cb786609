import asyncio

import pytest

from core.people import players
from tests.core.tables import Club


@pytest.fixture(autouse=True)
def no_waiting_for_a_lull(monkeypatch):
    """A club's clock stands still, so none would come."""
    monkeypatch.setattr(players, "PATIENCE", 0)


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path)
    yield club
    await club.lobby.close()
    del asyncio.get_running_loop().time
