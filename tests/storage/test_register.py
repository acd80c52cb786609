import asyncio
import errno
import os
import shutil

import pytest

from core.matches.summary import summarise
from storage import register
from storage.cabinet import Cabinet
from storage.logs import LogFiles
from tests.client import Browser
from tests.server import Server
from tests.storage.folders import (
    ANA,
    APALABRADOS_OVER,
    AWAITING_VERDICT,
    BOLAS_OVER,
    BOLAS_PAUSED,
    COOKIES,
    MATCHES,
    NOT_STARTED,
    converted,
    log_of,
    opened,
    register_of,
)

pytestmark = pytest.mark.anyio


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def test_a_missing_register_is_rebuilt_from_the_logs_and_the_host_is_told(folder, caplog):
    whole = register_of(folder)
    shutil.rmtree(folder / "register")
    assert register_of(folder) == whole
    assert "Building register/ from the logs" in caplog.text
    assert len(list(register.each_registered(folder))) == len(MATCHES)


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (None, b""),
        (None, b"\0" * 99),
        (None, b"[]"),
        (None, b'{"matches": []}'),
        (None, b"[" * 99_999),
        (b"\n}}", b""),
        (b'"1":', b'"one":'),
        (b'"seats": [', b'"seats": [7, '),
        (b'"browsers": [', b'"browsers": [[], '),
        (b'"name": "Ana"', b'"name": null'),
        (b'"name": "Ana"', b'"name": "\\ud800"'),
        (b'"started": true', b'"started": 1'),
        (b'"last":', b'"least":'),
        (b'"game": "bolas"', b'"game": "chess"'),
        (b'"status": "over"', b'"status": "won"'),
        (b'"updated": ', b'"updated": 99999'),
        (b'"scores": [380, -380]', b'"scores": [380]'),
        (b'"winners": [0]', b'"winners": [9]'),
        (b'"computer": null', b'"computer": "yes"'),
        (BOLAS_OVER.encode(), b"../../elsewhere"),
        (BOLAS_OVER.encode(), APALABRADOS_OVER.encode()),
    ],
    ids=lambda text: repr(text and text[:20]),
)
def test_a_damaged_register_is_kept_aside_and_rebuilt(folder, caplog, sound, damaged):
    file = folder / "register/ended/_.json"
    data = file.read_bytes().replace(sound, damaged) if sound else damaged
    whole = register_of(folder)
    file.write_bytes(data)
    with opened(folder) as running:
        assert running.index.get(BOLAS_OVER) == whole[BOLAS_OVER]
    assert register_of(folder) == whole
    assert (folder / "damaged" / "_.json").read_bytes() == data
    assert "_.json is damaged" in caplog.text


def test_a_register_that_is_behind_its_logs_catches_up(folder):
    whole, cabinet = register_of(folder), Cabinet(folder)
    cabinet.file(dict.fromkeys(MATCHES - {APALABRADOS_OVER}))
    cabinet.file({BOLAS_OVER: whole[BOLAS_OVER] | {"status": "playing"}})
    assert register_of(folder) == whole


async def test_a_change_to_a_finished_match_outlives_a_kill(folder, tmp_path):
    with opened(folder) as data:
        _, log = await data.logs.open(BOLAS_OVER)
        await log.append({"at": 1, "entries": [{"do": "admit", "chair": 0, "browser": "guest"}]})
        killed = shutil.copytree(folder, tmp_path / "killed")
    for _ in ("from its log", "as it was then saved"):
        with opened(killed) as data:
            assert [s["id"] for s in data.index.finished_of("guest", 9)] == [BOLAS_OVER]
    assert not list(killed.glob(f"live/{BOLAS_OVER}*"))


async def test_a_log_that_is_being_written_is_not_retired(folder):
    done = log_of(folder, BOLAS_OVER)
    live = done.rename(folder / "live" / done.name)
    with opened(folder) as data:
        _, log = await data.logs.open(BOLAS_OVER)
        chat = {"at": 1, "entries": [{"do": "chat", "chair": 0, "text": "Again?"}]}
        writing = asyncio.create_task(log.append(chat))
        asyncio.get_running_loop().call_soon(data.index.save)
        await writing
        assert live.exists()


def test_a_finished_log_leaves_live_only_once_the_register_is_saved(folder):
    done = log_of(folder, BOLAS_OVER)
    live = done.rename(folder / "live" / done.name)
    with opened(folder):
        assert live.exists()
    assert (live.exists(), done.exists()) == (False, True)


def test_a_damaged_log_costs_its_own_match_until_the_host_puts_it_right(folder):
    whole, file = register_of(folder), log_of(folder, NOT_STARTED)
    sound = file.read_bytes()
    file.write_bytes(b"x" + sound)
    closed = whole[NOT_STARTED] | {"status": "cancelled", "listed": False}
    assert register_of(folder) == whole | {NOT_STARTED: closed}
    file.write_bytes(sound)
    assert register_of(folder) == whole


def test_a_log_that_the_disk_cannot_read_is_left_alone_and_stops_no_other(
    folder, caplog, monkeypatch
):
    whole, read = register_of(folder), LogFiles.read
    Cabinet(folder).file({BOLAS_PAUSED: whole[BOLAS_PAUSED]})

    def read_badly(logs, match_id):
        if match_id == BOLAS_PAUSED:
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return read(logs, match_id)

    monkeypatch.setattr(LogFiles, "read", read_badly)
    assert register_of(folder) == whole
    assert f"{BOLAS_PAUSED}.jsonl cannot be opened" in caplog.text


async def test_a_save_that_fails_keeps_the_old_register_and_is_tried_again(folder, monkeypatch):
    loop, outcomes = asyncio.get_running_loop(), []
    file = folder / "register/current/_.json"
    before, retried = file.read_bytes(), asyncio.Event()

    def full_at_first(_):
        outcomes.append(file.read_bytes() == before)
        if len(outcomes) == 1:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if len(outcomes) == 3:
            loop.call_soon_threadsafe(retried.set)

    with opened(folder) as data:
        monkeypatch.setattr(register, "SAVE_DELAY", 0)
        monkeypatch.setattr(os, "fsync", full_at_first)
        data.index.remove(NOT_STARTED)
        writer = asyncio.create_task(data.index.keep_saved())
        await asyncio.wait_for(retried.wait(), 30)
        writer.cancel()
    assert outcomes == [True, True, False]
    assert {d["id"] for d in register.each_registered(folder)} == MATCHES - {NOT_STARTED}


async def test_the_link_to_a_damaged_match_says_so_and_the_rest_of_the_site_works(tmp_path, folder):
    for match_id in (AWAITING_VERDICT, BOLAS_OVER):
        log_of(folder, match_id).write_bytes(b"damaged\n")
    with Server(tmp_path) as server:
        async with Browser(server.url, headers={"Cookie": f"sobremesa={COOKIES[ANA]}"}) as ana:
            for match_id in (AWAITING_VERDICT, BOLAS_OVER) * 2:
                assert "This match cannot be opened" in (await ana.get(f"/t/{match_id}"))[1]
                assert f"{match_id}.jsonl is damaged" in server.output
            lobby = await ana.open()
            assert {match for match in MATCHES if match not in lobby.html} == {AWAITING_VERDICT}
            assert (await ana.open(f"/t/{BOLAS_PAUSED}")).called


async def test_unread_chat_in_a_result_is_in_the_register_after_a_kill_and_after_a_stop(folder):
    ended = register_of(folder)[BOLAS_OVER]["updated"]
    with opened(folder) as data:
        match, log = await data.logs.open(BOLAS_OVER)
        said = {"do": "chat", "chair": match.chairs[0].id, "text": "another day"}
        await log.append({"at": ended + 999, "entries": [said]})
        killed = shutil.copytree(folder, folder.with_name("killed"))
        data.index.note(summarise(data.logs.load(BOLAS_OVER)[0]))
    for summary in (register_of(each)[BOLAS_OVER] for each in (killed, folder)):
        assert (summary["unread"][0], summary["unread"][1] > 0) == (0, True)
        assert summary["updated"] == ended
