"""The matches of an evening: one link, one chat, and people who come and go."""

import time

import pytest

from core import limits
from core.matches import offers, playing, rematches, seating
from core.matches.evening import totals_of
from core.matches.log import fold
from core.matches.match import Status
from core.refusal import Why
from tests.core.tables import act, everyone_looks, finish_the_hand, guest, visitor
from tests.refusals import refused
from ui.bolas.terms import for_players

pytestmark = pytest.mark.anyio


async def first_match(club, players=3, **settings):
    table = await club.full_table("bolas", players, hands=1, **settings)
    await finish_the_hand(table)
    return table


async def rematch(club, table, *names):
    """Each of them taps once."""
    for name in names:
        new = await club.lobby.rematch(visitor(name), table, for_players)
    return new


async def accept(table, *names):
    for name in names:
        await table.do(seating.agree, name, table.match.revision)


async def ask(table, name):
    await table.do(rematches.ask_for_next, guest(name), for_players)


async def start_without(table, name):
    absent = [chair.id for chair in table.match.chairs if not chair.agreed]
    await table.do(rematches.start_with_the_willing, name, absent, for_players)


def seated(table):
    return {chair.name: chair.agreed for chair in table.match.chairs}


async def test_every_match_of_an_evening_leads_to_the_latest_and_has_the_same_total(club):
    tables = [await first_match(club)]
    for _ in range(2):
        tables.append(await rematch(club, tables[0], "biel", "ana", "carme"))
        await finish_the_hand(tables[-1])
    now = await rematch(club, tables[1], "carme")
    ids = [table.match.id for table in tables]
    for match_id in (*ids, now.match.id):
        evening = club.lobby.evening(match_id)
        assert ([s["id"] for s in evening.played], evening.now["id"]) == (ids, now.match.id)
    anas = sum(t.match.outcome.scores[t.match.seats_of("ana")[0]] for t in tables)
    totals = {total.name: total for total in totals_of(evening.played)}
    assert (totals["ana"].score, totals["ana"].matches, now.match.number) == (anas, 3, 4)
    assert sum(total.score for total in totals.values()) == 0


@pytest.mark.parametrize("late", ["to offer", "to accept", "no, but there have been too many"])
async def test_a_rematch_on_another_day_begins_another_evening(club, monkeypatch, late):
    first, now = await first_match(club, 2), time.monotonic()
    if late == "to accept":
        await rematch(club, first, "ana")
    if late.startswith("to"):
        monkeypatch.setattr(
            time, "monotonic", lambda: now + limits.HOURS_BETWEEN_MATCHES * 3600 + 2
        )
    else:
        monkeypatch.setattr(limits, "MATCHES_AN_EVENING", 1)
    second = await rematch(club, first, "ana", "biel")
    await finish_the_hand(second)
    for table in (first, second):
        assert [s["id"] for s in club.lobby.evening(table.match.id).played] == [table.match.id]
    assert club.lobby.evening(first.match.id).latest["id"] == second.match.id
    assert fold(club.logs.lines[second.match.id]).number == 1


async def test_a_rematch_asked_for_from_far_back_follows_the_very_latest(club, monkeypatch):
    monkeypatch.setattr(limits, "MATCHES_AN_EVENING", 1)
    tables = [await first_match(club, 2)]
    for _ in range(3):
        tables.append(await rematch(club, tables[-1], "ana", "biel"))
        await finish_the_hand(tables[-1])
    tables.append(await rematch(club, tables[0], "ana"))
    assert [t.match.rematch for t in tables[:-1]] == [t.match.id for t in tables[1:]]


async def test_the_chat_carries_on_and_only_what_is_new_is_unread(club):
    first = await club.full_table("apalabrados")
    await first.do(playing.say, "ana", 0, "Good one")
    await act(first, 0, "resign")
    second = await rematch(club, first, "ana")
    assert second.match.unread == [0, 0]
    await first.do(playing.say, "biel", 1, "Coming")
    await club.wait(0)
    await rematch(club, first, "biel")
    assert second.match.unread == [1, 1]
    await act(second, 0, "resign")
    third = await rematch(club, second, "ana")
    said = [(message.chair.name, message.text) for message in third.match.chat]
    assert said == [("ana", "Good one"), ("biel", "Coming")]


async def test_a_latecomer_has_a_seat_at_the_next_match_and_everyone_accepts_the_new_number(club):
    first = await club.full_table("bolas", 2, hands=1, closure="everyone")
    for _ in range(2):
        await ask(first, "dani")
    await finish_the_hand(first)
    second = await rematch(club, first, "biel", "ana")
    assert seated(second) == {"ana": False, "biel": True, "dani": False}
    assert (second.match.terms.players, second.match.terms.settings["closure"]) == (3, "others")
    await accept(second, "ana", "dani")
    assert second.match.status is Status.PLAYING


async def test_a_latecomer_between_matches_makes_the_table_and_if_need_be_the_model_larger(club):
    second = await rematch(club, await first_match(club, highest=3, copies=3), "ana")
    await ask(second, "dani")
    assert seated(second) == dict.fromkeys(("ana", "biel", "carme", "dani"), False)
    assert (second.match.terms.settings["highest"], second.match.queue) == (7, ())


async def test_at_a_full_table_a_latecomer_gets_the_seat_of_whoever_declines(club):
    first = await club.full_table("apalabrados", 4, limit=30)
    await ask(first, "eva")
    while first.match.turn is not None:
        seat, view = first.match.turn, first.match.view(first.match.turn)
        if view.bag_size:
            await act(first, seat, "place", tiles=[[7, 7 + n, view.rack[n]] for n in range(2)])
            await act(first, first.match.turn, "accept")
        else:
            await act(first, seat, "pass")
    second = await club.lobby.rematch(visitor("biel"), first)
    assert [each["name"] for each in second.match.queue] == ["eva"]
    await second.do(offers.decline, "ana")
    assert (set(seated(second)), second.match.is_opener("biel")) == (
        {"biel", "carme", "dani", "eva"},
        True,
    )


async def test_asking_for_the_next_match_has_its_refusals_and_can_be_taken_back(club, monkeypatch):
    waiting = await club.open(players=3)
    table = await club.full_table()
    monkeypatch.setattr(limits, "LATECOMERS", 1)
    await ask(table, "dani")
    for where, who, why in (
        (waiting, guest("dani"), Why.TOO_LATE),
        (table, guest("biel"), Why.ALREADY_SEATED),
        (table, guest("eva")._replace(name="DANI"), Why.NAME_AT_TABLE),
        (table, guest("eva")._replace(player=None), Why.NOT_ALLOWED),
        (table, guest("eva"), Why.QUEUE_FULL),
    ):
        with refused(why):
            await where.do(rematches.ask_for_next, who, for_players)
    for name, left in (("eva", 1), ("dani", 0)):
        await table.do(rematches.leave_queue, [name])
        assert len(table.match.queue) == left


async def test_someone_who_left_the_match_is_not_awaited_at_the_next(club):
    first = await club.full_table("bolas", 3, hands=1)
    everyone_looks(first)
    await act(first, first.match.seats_of("ana")[0], "leave")
    for _ in range(100):
        await club.wait(2)
        if (seat := first.match.chooser) is not None:
            await act(first, seat, "play", ball=first.match.view(seat).playable[0])
    second = await rematch(club, first, "carme")
    assert (seated(second), second.match.is_opener("carme")) == (
        {"biel": False, "carme": True},
        True,
    )


@pytest.mark.parametrize("declines", [True, False])
async def test_the_others_start_without_an_opener_who_has_gone_home(club, declines):
    second = await rematch(club, await first_match(club), "biel", "carme")
    if declines:
        await second.do(offers.decline, "ana")
    for name, absent, why in (("ana", None, Why.NOT_ALLOWED), ("biel", [1], Why.TOO_LATE)):
        with refused(why):
            absent = absent or [c.id for c in second.match.chairs if not c.agreed]
            await second.do(rematches.start_with_the_willing, name, absent, for_players)
    await start_without(second, "carme")
    assert seated(second) == {"biel": False, "carme": True}
    assert second.match.terms.settings["closure"] == "everyone"
    await accept(second, "biel")
    await finish_the_hand(second)
    third = await rematch(club, await club.restart(second), "biel", "carme")
    assert (third.match.status, third.match.number) == (Status.PLAYING, 3)


async def test_nobody_starts_alone_or_asks_for_a_rematch_of_a_match_that_they_sat_out(club):
    first = await first_match(club)
    second = await rematch(club, first, "biel")
    with refused(Why.TOO_LATE):
        await start_without(second, "biel")
    await accept(second, "carme")
    await start_without(second, "biel")
    await accept(second, "carme")
    await finish_the_hand(second)
    with refused(Why.NOT_ALLOWED):
        await rematch(club, first, "ana")
