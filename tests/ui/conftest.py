import pytest

from tests.client import Browser


@pytest.fixture
async def browser(server):
    """Makes light clients, by default at the shared server."""
    made = []

    def make(url=server.url, **options):
        made.append(Browser(url, **options))
        return made[-1]

    yield make
    for each in made:
        await each.close()
