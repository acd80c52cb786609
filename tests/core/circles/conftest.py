import pytest

from core.basics.person import Person
from tests.core.circles.evenings import EVERYONE
from tests.core.tables import visitor


@pytest.fixture
async def circle(club):
    """Ana's, which Biel and Carme have joined. Dani and Eva have keys, and have not."""
    people, circles = club.services.people, club.lobby.circles
    for name in EVERYONE:
        await people.save(Person(name, name, "a hash", (name,)))
    founded = await circles.found(visitor("ana"), "Thursdays", people.get("ana"))
    for name in ("biel", "carme"):
        await circles.join(founded.id, people.get(name), founded.secret)
    return founded.id
