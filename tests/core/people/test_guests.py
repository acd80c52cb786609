"""Whom a private link lets into a seat, and how they are put out of it."""

import pytest

from core.game import Level
from core.games import GAMES
from core.live import seat_links
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people import guests
from core.store import key_subject
from tests.core.people.family import lend
from tests.core.tables import visitor

pytestmark = pytest.mark.anyio


def guests_of(family, person):
    return [seat.guests for seat in guests.seats_of(family.people, person)]


@pytest.mark.parametrize(
    ("here", "recognised"),
    [(["ana"], True), ([""], True), (["Carme"], False), (["ana", "Ana"], False)],
)
async def test_a_guest_is_someone_already_at_the_browser_only_if_the_name_leaves_no_doubt(
    family, ana, words, here, recognised
):
    known = [(await family.by_nickname("tablet", name)).id for name in here]
    await lend(words, "phone", "tablet")
    [[guest]] = guests_of(family, ana)
    assert (guest in known) is recognised
    assert family.people.get(guest).ids == (guest,)


async def test_a_guest_who_is_put_out_is_out_on_every_device_and_by_any_link_they_made(
    family, ana, words
):
    await lend(words, "phone", "guest")
    [guest] = family.people.on("guest")
    await family.link(guest, "guest", "guest's tablet")
    link = await seat_links.issue(words, "guest", 0)
    his = await seat_links.issue(words, "his", 1)
    assert family.matches_of("guest's tablet") == {words.match.id}
    await family.devices.turn_out("phone", ana.id, guest.id)
    assert (words.match.chair(0).browsers, guests_of(family, ana)) == (("phone",), [[]])
    assert not await seat_links.is_valid(words, 0, link)
    assert await seat_links.is_valid(words, 1, his)


async def test_a_guest_is_put_out_under_every_id_that_they_have_had(family, ana, words):
    await lend(words, "phone", "guest")
    [guest], carme = family.people.on("guest"), await family.by_nickname("hers", "Carme")
    await family.link(carme, "hers", "guest", along=guest.id)
    assert words.match.seats_of("hers")
    await family.devices.turn_out("phone", ana.id, carme.id)
    assert words.match.chair(0).browsers == ("phone",)


async def test_a_guest_does_not_own_the_seat_and_a_new_key_puts_them_out(club, family, ana, words):
    await lend(words, "phone", "guest")
    chair = words.match.chair(0)
    assert [family.people.owns(browser, chair) for browser in ("phone", "guest")] == [True, False]
    assert guests_of(family, family.people.on("guest")[0]) == []
    secret = await club.services.links.issue(key_subject(ana.id))
    await family.players.reset_key("new", ana.id, secret, "a new key")
    assert words.match.chair(0).browsers == ("new",)


async def test_a_computers_seat_has_no_owner_and_no_guests(club, family, ana):
    opener = Applicant("phone", ana.name, None, ana.id)
    await club.lobby.open(visitor("phone"), GAMES["apalabrados"], Terms(2, {}), opener, Level.EASY)
    assert guests_of(family, ana) == [[]]


async def test_a_seat_of_format_1_whose_browser_is_no_person_yet_can_be_lent(club, family):
    terms, opener = Terms(2, {}), Applicant("old", "Ana")
    table = await club.lobby.open(visitor("old"), GAMES["apalabrados"], terms, opener)
    await lend(table, "old", "guest")
    assert table.match.chair(0).browsers == ("old", "guest")
