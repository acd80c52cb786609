"""Which browsers stand for the holders that a log names, and who is listed."""

import pytest

from core import limits
from core.basics.person import Person
from core.basics.tokens import new_id
from core.matches import playing
from tests.core.tables import nobody_yet

pytestmark = pytest.mark.anyio

ANA = Person(new_id(), "Ana", "a hash", ("phone", "laptop"))
GUEST = Person(new_id(), "Biel", None, ("his", "his other"), nickname=True)


@pytest.mark.parametrize(
    ("seat", "browsers"),
    [
        ({"player": ANA.id, "browsers": ["tablet"]}, ["phone", "laptop", "tablet"]),
        ({"player": ANA.id, "browsers": [GUEST.id]}, ["phone", "laptop", "his", "his other"]),
        ({"player": ANA.id, "browsers": ["tablet"], "handed_over": True}, ["tablet"]),
        ({"player": "whose file is lost", "browsers": ["tablet"]}, ["tablet"]),
    ],
)
async def test_a_seat_with_a_key_is_its_players_unless_handed_over_or_nobodys(seat, browsers):
    people = nobody_yet()
    for person in (ANA, GUEST):
        await people.save(person)
    assert people.in_summary({"seats": [seat]})["seats"][0]["browsers"] == browsers


async def test_two_who_became_one_are_listed_once_on_each_device_and_in_all():
    people, nameless = nobody_yet(), Person(new_id(), "", None, ("his",), nickname=True)
    for person in (ANA, nameless, both := ANA.taking_in(nameless)):
        await people.save(person)
    assert people.all() == people.on("his") == people.on("phone") == [both]
    assert [await people.save(GUEST)] == people.all()[1:]
    assert [a.taking_in(b).name for a, b in [(ANA, GUEST), (nameless, GUEST)]] == ["Ana", "Biel"]


@pytest.mark.parametrize(
    ("name", "browsers", "deleted"), [("", (), True), ("Ana", (), False), ("", ("phone",), False)]
)
def test_only_someone_with_neither_name_nor_device_is_deleted(name, browsers, deleted):
    assert Person("id", name, None, browsers).is_deleted is deleted


async def test_finished_matches_come_latest_first(club, family, ana):
    biel, ids = await family.by_nickname("his", "Biel"), {}
    for ended in (2, 3, 1):
        table = await family.table("apalabrados", ana, biel)
        resign = {"type": "resign", "seat": table.match.seats_of("his")[0]}
        await table.do(playing.move, "his", table.match.turn_number, resign)
        index, ids[ended] = club.services.index, table.match.id
        index.note({**index.get(table.match.id), "updated": ended})
    assert [each["id"] for each in family.people.finished_of("his", 3)] == [ids[3], ids[2], ids[1]]


async def test_the_last_device_that_the_limit_allows_is_added(family, ana, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 2)
    await family.by_code(ana, "laptop")
    assert family.people.get(ana.id).browsers == ("phone", "laptop")
