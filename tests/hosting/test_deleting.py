"""Deleting under a lobby that is in use, where the host's page cannot arrange the moment."""

import asyncio
import errno

import pytest

from core.host.deleting import delete_match
from core.live.lobby import Lobby
from core.matches import seating
from core.people.visitor import Visitor
from core.refusal import Refusal
from storage.cabinet import Cabinet
from storage.eraser import FolderEraser
from storage.logs import LogFiles
from tests.hosting.evening import ODD_NAME, contents
from tests.storage.folders import opened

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
@pytest.mark.parametrize("step", [(Cabinet, "file"), (LogFiles, "remove")])
async def test_a_disk_that_refuses_leaves_the_match_as_it_was(
    running, evening, monkeypatch, step, which
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (lobby, eraser), match_id = running, getattr(evening, which)
    table, register = await lobby.table(match_id), lobby.services.index
    owner = table.match.chairs[0].logged[0]
    before = register.get(match_id), register.tallies(owner)
    with monkeypatch.context() as patch:
        patch.setattr(*step, full)
        with pytest.raises(Refusal, match="not saved"):
            await delete_match(lobby, eraser, match_id)
    await register.flush()
    assert (register.get(match_id), register.tallies(owner)) == before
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
    assert evening.waiting not in str(contents(data))


async def test_a_result_leaves_its_players_records_at_once(running, evening):
    lobby, eraser = running
    register = lobby.services.index
    owner = register.get(evening.finished)["seats"][0]["player"]
    assert register.tallies(owner)["bolas"]["matches"] == 1
    await delete_match(lobby, eraser, evening.finished)
    assert (register.tallies(owner), register.finished_of(owner, 5)) == ({}, [])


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
    [ledger] = data.glob("circles/*.jsonl")
    assert f'"do":"result","id":"{evening.finished}"' in ledger.read_text()
