"""Deleting under a lobby that is in use, where the host's page cannot arrange the moment."""

import asyncio
import os

import pytest

from core.host.deleting import delete_match
from core.live.lobby import Lobby
from core.matches import seating
from core.people.visitor import Visitor
from core.refusal import Refusal
from storage.host import FolderEraser
from storage.matches.log import LogFiles
from tests.hosting.evening import ODD_NAME, contents
from tests.storage.folders import back_up_by_itself, index_of, no_space, opened

pytestmark = pytest.mark.anyio


@pytest.fixture
async def running(data):
    with opened(data) as folder:
        lobby = Lobby(folder.services())
        yield lobby, FolderEraser(folder)
        await lobby.close()


def cancelling(table):
    return table.do(seating.cancel, table.match.chairs[0].browsers[0])


@pytest.mark.parametrize("which", ["finished", "waiting"])
async def test_a_disk_that_refuses_leaves_the_match_as_it_was(running, evening, monkeypatch, which):
    (lobby, eraser), match_id = running, getattr(evening, which)
    table, index = await lobby.table(match_id), lobby.services.index
    owner = table.match.chairs[0].logged[0]
    before = index.get(match_id), index.tallies(owner)
    with monkeypatch.context() as patch:
        patch.setattr(LogFiles, "_delete", no_space)
        with pytest.raises(Refusal, match="not saved"):
            await delete_match(lobby, eraser, match_id)
    await index.flush()
    assert (index.get(match_id), index.tallies(owner)) == before
    assert await lobby.table(match_id) is table


async def test_a_move_and_a_second_deletion_at_once_bring_nothing_back(running, data, evening):
    lobby, eraser = running
    table = await lobby.table(evening.waiting)
    first, second = (delete_match(lobby, eraser, evening.waiting) for _ in range(2))
    racing = first, cancelling(table), second, lobby.table(evening.waiting)
    outcomes = await asyncio.gather(*racing, return_exceptions=True)
    assert (outcomes[0], outcomes[2]) == (None, None)
    with pytest.raises(Refusal, match="no such table"):
        await cancelling(table)
    await lobby.services.index.flush()
    assert evening.waiting not in str(contents(data).values())


async def test_a_result_leaves_its_players_records_at_once(running, evening):
    lobby, eraser = running
    index = lobby.services.index
    owner = index.get(evening.finished)["seats"][0]["player"]
    assert index.tallies(owner)["bolas"]["matches"] == 1
    await delete_match(lobby, eraser, evening.finished)
    assert (index.tallies(owner), index.finished_of(owner, 5)) == ({}, [])


def test_a_result_that_a_kill_kept_from_its_ledger_is_counted_first(sobremesa, data, evening):
    async def found_a_circle():
        with opened(data) as folder:
            people = (services := folder.services()).people
            circles = Lobby(services).circles
            circle = await circles.found(Visitor("", ""), "Fridays", people.named("Ana"))
            await circles.join(circle.id, people.named(ODD_NAME), circle.secret)
            adoption = {"do": "adopt", "id": evening.finished}
            await folder.circles.append(circle.id, {"at": 1, "entries": [adoption]})

    asyncio.run(found_a_circle())
    assert sobremesa("delete-match", evening.finished, "--yes", "--data", data).status == 0
    [ledger] = data.glob("circles/*.spare.jsonl")
    assert f'"do":"result","id":"{evening.finished}"' in ledger.read_text()


def test_a_match_is_deleted_on_a_full_disk_and_no_backup_brings_it_back(
    sobremesa, data, evening, monkeypatch
):
    with opened(data) as folder:
        asyncio.run(back_up_by_itself(folder))
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_space)
        assert sobremesa("delete-match", evening.finished, "--yes", "--data", data).status == 0
    assert index_of(data).keys() == {evening.playing, evening.waiting}
    assert [file.stat().st_size for file in data.glob(f"matches/{evening.finished}*")] == [0]
