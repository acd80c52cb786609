import asyncio
import gc
import weakref

import pytest

from core.game import Level
from core.live.lobby import Lobby
from core.matches import playing, seating
from core.matches.match import Status
from core.refusal import Why
from tests.core.tables import Screen, act, finish_the_hand, name_at, sit, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def ids(summaries):
    return [summary["id"] for summary in summaries]


async def test_two_requests_that_load_one_match_get_one_table(club):
    match_id = (await club.open()).match.id
    lobby = Lobby(club.services)
    one, other = await asyncio.gather(lobby.table(match_id), lobby.table(match_id))
    assert one is other


async def test_a_match_that_nobody_is_using_leaves_memory(club):
    table = weakref.ref(await club.full_table())
    await club.wait(0)
    gc.collect()
    assert table() is None


async def test_a_link_that_was_never_given_out_finds_nothing(club):
    with refused(Why.NO_SUCH_TABLE):
        await club.lobby.table("../players")


async def test_my_matches_puts_those_that_wait_for_me_first(club):
    idle, table = await club.open(), await club.full_table("apalabrados")
    if name_at(table, 0) != "ana":
        await act(table, 0, "pass")
    later = await club.open()
    mine = ids(club.lobby.matches_of("ana"))
    assert (mine[0], set(mine[1:])) == (table.match.id, {idle.match.id, later.match.id})
    assert club.lobby.matches_of("a stranger") == []


async def test_a_match_that_is_put_away_leaves_my_list_until_someone_moves(club):
    table = await club.full_table("apalabrados")
    await table.do(playing.put_away, "ana")
    assert (club.lobby.matches_of("ana"), table.match.status) == ([], Status.PLAYING)
    assert ids(club.lobby.matches_of("biel")) == [table.match.id]
    await act(table, 0, "pass")
    assert ids(club.lobby.matches_of("ana")) == [table.match.id]


async def test_a_table_is_listed_only_when_asked_and_only_while_it_has_room(club):
    table = await club.open()
    assert club.lobby.listed() == []
    await table.do(seating.list_in_lobby, "ana", True)
    assert ids(club.lobby.listed()) == [table.match.id]
    await sit(table, "biel")
    assert club.lobby.listed() == []


async def test_a_rematch_starts_once_everyone_has_asked(club):
    table = await club.full_table("bolas", 3, hands=1)
    with refused(Why.NOT_ALLOWED):
        await club.lobby.rematch(visitor("ana"), table)
    await finish_the_hand(table)
    with refused(Why.NOT_ALLOWED):
        await club.lobby.rematch(visitor("a spectator"), table)
    for name in ("biel", "ana"):
        new = await club.lobby.rematch(visitor(name), table)
        assert new.match.status is Status.SEATING
    await club.lobby.rematch(visitor("carme"), await club.restart(table))
    assert (await club.lobby.table(new.match.id)).match.status is Status.PLAYING


async def test_a_cancelled_rematch_can_be_offered_again(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "resign")
    first = await club.lobby.rematch(visitor("ana"), table)
    await first.do(seating.cancel, "ana")
    assert (await club.lobby.rematch(visitor("biel"), table)).match.status is Status.SEATING


async def test_a_players_standing_counts_only_finished_matches_between_people(club):
    await club.full_table()
    with_computer = await club.open(computer=Level.EASY, hands=1)
    Screen(with_computer, "ana")
    await act(with_computer, with_computer.match.seats_of("ana")[0], "leave")
    await club.wait(90)
    assert with_computer.match.status is Status.OVER
    table = await club.full_table(hands=1)
    await finish_the_hand(table)
    (seat,), outcome = table.match.seats_of("ana"), table.match.outcome
    tallies = club.services.index.tallies("ana")
    standing = [tallies["bolas"][figure] for figure in ("matches", "wins", "total")]
    assert standing == [1, seat in outcome.winners, outcome.scores[seat]]
    await table.do(playing.put_away, "ana")
    assert club.services.index.tallies("ana") == tallies
    latest = [table.match.id, with_computer.match.id]
    assert ids(club.services.index.finished_of("ana", 2)) == latest
    assert ids(club.services.index.finished_of("ana", 1)) == latest[:1]


async def test_a_password_guards_opening_a_table_but_not_sitting_at_one(club):
    club.lobby = Lobby(club.services, "sésamo")
    with refused(Why.WRONG_PASSWORD):
        await club.open()
    with refused(Why.WRONG_PASSWORD):
        club.lobby.give_password(visitor("ana"), "sesamo")
    club.lobby.give_password(visitor("ana"), "se\N{COMBINING ACUTE ACCENT}samo")
    assert (await club.full_table()).match.status is Status.PLAYING


async def test_a_summary_has_the_figures_of_the_latest_move(club):
    table = await club.full_table("apalabrados")
    await act(table, 0, "pass")
    passed = {"seat": 0, "kind": "pass", "text": "", "score": 0}
    assert club.services.index.get(table.match.id)["figures"] == {"last": passed, "best": []}
