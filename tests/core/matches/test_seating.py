from dataclasses import replace

import pytest

from core.game import Level
from core.games import GAMES
from core.matches import playing, seating
from core.matches.match import Status, Terms
from core.matches.seating import Applicant
from core.refusal import Why
from tests.core.tables import act, guest, name_at, sit, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def test_the_seats_are_drawn_when_the_last_player_sits_and_the_first_is_mano(club):
    table = await club.open("bolas", 3)
    await sit(table, "biel")
    assert table.match.status is Status.SEATING
    await sit(table, "carme")
    assert (table.match.status, table.match.turn) == (Status.PLAYING, 0)
    tables = [await club.full_table("bolas", 3) for _ in range(30)]
    assert len({table.match.record.players for table in tables}) == 6


async def test_a_seat_at_bolas_takes_a_validated_key_and_one_at_apalabrados_not_even_a_name(club):
    with refused(Why.NOT_ALLOWED):
        await (await club.open()).do(seating.sit, Applicant("biel", "Biel"), 0)
    table = await club.open("apalabrados")
    await table.do(seating.sit, Applicant("biel"), 0)
    assert table.match.status is Status.PLAYING


async def test_one_name_sits_once_however_it_is_spelt(club):
    with refused(Why.NAME_AT_TABLE):
        await (await club.open("apalabrados")).do(seating.sit, Applicant("biel", " ANA"), 0)


async def test_a_browser_takes_a_second_seat_only_by_asking(club):
    table = await club.open("apalabrados")
    with refused(Why.ALREADY_SEATED):
        await table.do(seating.sit, Applicant("ana", "Biel"), 0)
    await table.do(seating.sit, Applicant("ana", "Biel"), 0, another=True)
    assert table.match.seats_of("ana") == [0, 1]


async def test_when_the_terms_change_those_seated_accept_again(club):
    table = await club.open("bolas", 3)
    await sit(table, "biel")
    await table.do(seating.change_terms, "ana", Terms(2, {}))
    assert (table.match.status, table.match.awaited) == (Status.SEATING, [1])
    with refused(Why.TERMS_CHANGED):
        await table.do(seating.agree, "biel", 0)
    await table.do(seating.agree, "biel", 1)
    assert table.match.status is Status.PLAYING


async def test_nobody_sits_down_to_terms_that_they_have_not_seen(club):
    table = await club.open()
    await table.do(seating.change_terms, "ana", Terms(2, {"point": 1000}))
    with refused(Why.TERMS_CHANGED):
        await table.do(seating.sit, guest("biel"), 0)


async def test_the_terms_must_fit_the_game_and_those_seated(club):
    table = await club.open("bolas", 4)
    await sit(table, "biel")
    await sit(table, "carme")
    with refused(Why.TOO_MANY_SEATED, count=3):
        await table.do(seating.change_terms, "ana", Terms(2, {}))
    with refused(Why.BAD_SETTING, setting="clock"):
        await table.do(seating.change_terms, "ana", Terms(4, {}, clock=1))


async def test_a_guest_stands_up_or_is_asked_to_by_the_opener_alone(club):
    table = await club.open("bolas", 4)
    await sit(table, "biel")
    await sit(table, "carme")
    for browser, chair in (("carme", 1), ("biel", 0), ("ana", 0)):
        with refused(Why.NOT_ALLOWED):
            await table.do(seating.stand, browser, chair)
    await table.do(seating.stand, "biel", 1)
    await table.do(seating.stand, "ana", 2)
    assert table.match.free_seats == 3
    assert club.lobby.matches_of("biel") == []


@pytest.mark.parametrize(
    ("decision", "arguments"),
    [
        (seating.change_terms, [Terms(3, {})]),
        (seating.fill_with_computers, [Level.EASY, Terms(4, {})]),
        (seating.list_in_lobby, [True]),
        (seating.cancel, []),
    ],
)
async def test_only_the_opener_runs_the_table(club, decision, arguments):
    table = await club.open("bolas", 4)
    await sit(table, "biel")
    with refused(Why.NOT_ALLOWED):
        await table.do(decision, "biel", *arguments)


async def test_the_seats_and_terms_are_fixed_by_the_start(club):
    table = await club.full_table()
    with refused(Why.TOO_LATE):
        await table.do(seating.stand, "biel", 1)
    with refused(Why.TOO_LATE):
        await table.do(seating.change_terms, "ana", Terms(3, {}))


async def test_calling_off_leaves_no_result_and_gives_the_opener_a_new_link(club):
    table = await club.full_table("apalabrados", bonus=30)
    await act(table, 0, "pass")
    new = await club.lobby.call_off(visitor("ana"), table)
    assert (table.match.status, table.match.outcome) == (Status.CANCELLED, None)
    assert new.match.id != table.match.id
    assert (new.match.terms, name_at(new, 0), new.match.free_seats) == (table.match.terms, "ana", 1)
    assert club.lobby.matches_of("biel") == []


async def test_once_everyone_has_moved_it_is_too_late_to_call_off(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "pass")
    await act(table, 1, "pass")
    with refused(Why.TOO_LATE):
        await club.lobby.call_off(visitor("ana"), table)


async def test_a_hand_that_has_been_settled_cannot_be_called_off(club, monkeypatch):
    deal = {"type": "deal", "hands": [[1, 2, 3], [4, 5, 6]]}
    rigged = replace(GAMES["bolas"], chance=lambda state, _: deal if state.turn is None else None)
    monkeypatch.setitem(GAMES, "bolas", rigged)
    table = await club.full_table(highest=6, copies=1)
    assert seating.can_call_off(table.match)  # the antes are only in the pot
    await act(table, 0, "play", ball=1)
    with refused(Why.TOO_LATE):
        await club.lobby.call_off(visitor("ana"), table)
    await table.do(playing.go_on, "ana", club.services.rng)
    assert not seating.can_call_off(table.match)
    assert seating.can_call_off(replace(table.match, game=replace(rigged, money=False)))
