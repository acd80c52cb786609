import asyncio

import pytest

from tests.core.tables import Club


@pytest.fixture
async def club(tmp_path):
    club = Club(tmp_path)
    yield club
    await club.lobby.close()
    del asyncio.get_running_loop().time
