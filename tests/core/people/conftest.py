import time

import pytest

from tests.core.people.family import Family


@pytest.fixture
async def family(club):
    return Family(club)


@pytest.fixture
async def ana(family):
    return await family.by_key("phone", "Ana")


@pytest.fixture
async def words(family, ana):
    return await family.table("apalabrados", ana, await family.by_nickname("his", "Biel"))


@pytest.fixture
def later(monkeypatch):
    now = time.monotonic
    return lambda minutes: monkeypatch.setattr(time, "monotonic", lambda: now() + 60 * minutes)
