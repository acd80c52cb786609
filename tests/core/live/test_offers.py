"""Invitations by name and rematches: offering, declining, and stopping them."""

from copy import deepcopy
from dataclasses import replace

import pytest

from core import limits
from core.basics.person import Person
from core.game import Level
from core.games import GAMES
from core.live.inbox import Want, wanted_of
from core.matches import offers, playing, seating
from core.matches.match import Status, Terms
from core.matches.seating import Applicant
from core.refusal import Why
from tests.core.tables import NAMES, act, finish_the_hand, guest, sit, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


@pytest.fixture
async def played(club):
    """Ana, Biel and Carme have keys, and have finished a match. Dani has never met them."""
    for name in NAMES:
        await club.services.people.save(Person(name, name, "a hash", (name,)))
    table = await club.full_table("bolas", 3, hands=1)
    await finish_the_hand(table)
    return table


async def finished_words(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "resign")
    return table


def known_to(club, browser, game="apalabrados"):
    return {
        each.name: each.handle for each in club.lobby.invitations.opponents(browser, GAMES[game])
    }


async def invite(club, *names, game="apalabrados", players=None, opener=None):
    opener = opener or guest("ana")
    handles = [known_to(club, opener.browser, game)[name] for name in names]
    terms = Terms(players or len(names) + 1, {})
    return await club.lobby.open(
        visitor(opener.browser), GAMES[game], terms, opener, invited=handles
    )


def wants(club, browser):
    return [wanted_of(summary, browser) for summary in club.lobby.matches_of(browser)]


def told_of(club, browser):
    return [each["name"] for s in club.lobby.declined_of(browser) for each in s["declined"]]


async def test_an_invitation_waits_in_each_lobby_until_everyone_has_agreed(club, played):
    table = await invite(club, "biel", "carme", game="bolas")
    assert [wants(club, name) for name in NAMES] == [[None], *[[Want.INVITATION]] * 2, []]
    table = await club.restart(table)
    for name in ("biel", "carme"):
        assert table.match.status is Status.SEATING
        await table.do(seating.agree, name, table.match.revision)
    assert table.match.status is Status.PLAYING
    assert {chair.player for chair in table.match.chairs} == {"ana", "biel", "carme"}


async def test_only_people_whom_this_browser_has_played_can_be_invited(club, played):
    await club.open(computer=Level.EASY)
    await sit(await club.open(players=3), "dani")  # a table that never starts
    assert known_to(club, "ana").keys() == {"biel", "carme"}
    anas = known_to(club, "ana")["biel"]
    with refused(Why.NOT_ALLOWED):
        game, terms = GAMES["apalabrados"], Terms(2, {})
        await club.lobby.open(visitor("dani"), game, terms, guest("dani"), invited=[anas])
    with refused(Why.TOO_MANY_INVITED):
        await invite(club, "biel", "carme", game="bolas", players=2)


async def test_a_refusal_closes_a_table_for_two_and_is_told_until_it_is_put_away(club, played):
    table = await invite(club, "biel")
    with refused(Why.TOO_LATE):
        await table.do(offers.decline, "ana")
    await table.do(offers.decline, "biel")
    assert table.match.status is Status.CANCELLED
    assert [told_of(club, name) for name in NAMES] == [["biel"], [], [], []]
    await table.do(playing.put_away, "ana")
    assert told_of(club, "ana") == []


async def test_a_refusal_frees_one_seat_where_the_others_can_still_play(club, played):
    table = await invite(club, "biel", "carme", game="bolas")
    await table.do(offers.decline, "carme")
    assert (table.match.free_seats, [chair.name for chair in table.match.declined]) == (
        1,
        ["carme"],
    )
    assert (wants(club, "biel"), wants(club, "carme")) == ([Want.INVITATION], [])
    await sit(table, "dani")
    assert table.match.declined == ()


async def test_stopping_declines_all_that_waits_and_refuses_more_until_it_is_undone(club, played):
    first, second = await invite(club, "biel"), await invite(club, "biel")
    carmes = await invite(club, "biel", opener=guest("carme"))
    await club.lobby.stop_invitations("biel", first)
    statuses = [table.match.status for table in (first, second, carmes)]
    assert statuses == [Status.CANCELLED, Status.CANCELLED, Status.SEATING]

    written = deepcopy(club.logs.lines)
    for opener in (guest("ana"), Applicant("ana", "Another name", person="another person")):
        with refused(Why.NOT_INVITING):
            await invite(club, "biel", opener=opener)
    assert club.logs.lines == written
    await club.lobby.rematch(visitor("ana"), played)
    assert (Want.REMATCH in wants(club, "carme"), wants(club, "biel")) == (True, [Want.INVITATION])

    ((handle, name),) = club.lobby.invitations.stopped_by("biel").items()
    await club.lobby.invitations.allow("biel", handle)
    await invite(club, "biel")
    assert (name, wants(club, "biel")) == ("ana", [Want.INVITATION] * 2)


async def test_invitations_to_one_person_are_limited_in_number_and_in_rate(club, played):
    waiting = [await invite(club, "biel") for _ in range(limits.INVITATIONS_WAITING)]
    with refused(Why.TOO_MANY_INVITATIONS):
        await invite(club, "biel")
    for _ in range(limits.REQUESTS.burst - len(waiting)):
        await waiting.pop().do(seating.cancel, "ana")
        waiting.append(await invite(club, "biel"))
    await waiting.pop().do(seating.cancel, "ana")
    with refused(Why.TOO_FAST):
        await invite(club, "biel")
    await invite(club, "carme")


async def test_someone_who_has_stopped_too_many_keeps_the_invitation(club, played, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 0)
    with refused(Why.TOO_MANY_STOPPED):
        await club.lobby.stop_invitations("biel", await invite(club, "biel"))
    assert wants(club, "biel") == [Want.INVITATION]


@pytest.mark.parametrize(("asker", "other"), [("ana", "biel"), ("biel", "ana")])
async def test_either_player_can_decline_a_rematch_or_withdraw_their_own(club, asker, other):
    table = await finished_words(club)
    declined = await club.lobby.rematch(visitor(asker), table)
    await declined.do(offers.decline, other)
    assert (told_of(club, asker), told_of(club, other)) == ([other], [])
    withdrawn = await club.lobby.rematch(visitor(asker), table)
    await withdrawn.do(seating.cancel, asker)
    assert (withdrawn is declined, wants(club, other)) == (False, [])


async def test_a_rematch_is_joined_while_it_is_played_and_offered_anew_once_it_is_over(club):
    table = await finished_words(club)
    for name in ("ana", "biel", "ana"):
        second = await club.lobby.rematch(visitor(name), table)
    assert second.match.status is Status.PLAYING
    await act(second, 0, "resign")
    third = await club.lobby.rematch(visitor("ana"), table)
    assert (third.match.status, second.match.rematch) == (Status.SEATING, third.match.id)


async def test_an_offer_follows_its_player_to_a_device_of_theirs(club, played):
    await club.lobby.rematch(visitor("ana"), played)
    await club.services.people.change("biel", lambda biel: replace(biel, browsers=("new phone",)))
    assert wants(club, "new phone") == [Want.REMATCH]


async def test_an_offer_follows_a_seat_that_moves_alone(club):
    table = await club.open("apalabrados")
    await table.do(seating.sit, Applicant("old phone", "Eva"), 0)
    await act(table, table.match.seats_of("ana")[0], "resign")
    await club.lobby.rematch(visitor("ana"), table)
    await table.do(seating.hand_over, 1, "new phone")
    await club.wait(0)
    assert (wants(club, "new phone"), wants(club, "old phone")) == (
        [Want.REMATCH],
        [],
    )
    assert (await club.lobby.rematch(visitor("new phone"), table)).match.status is Status.PLAYING


async def test_a_guest_does_not_follow_into_a_seat_that_the_host_has_handed_over(club):
    table = await club.open("apalabrados")
    await table.do(seating.sit, Applicant("lost phone", "Eva"), 0)
    await act(table, table.match.seats_of("ana")[0], "resign")
    rematch = await club.lobby.rematch(visitor("ana"), table)
    await rematch.do(seating.hand_over, 1, "new phone")
    await table.do(lambda match: [{"do": "admit", "chair": 1, "browser": "a guest of format 3"}])
    await club.wait(0)
    assert rematch.match.chair(1).browsers == ("new phone",)
