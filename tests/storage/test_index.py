import asyncio
import os
import shutil
from random import Random

import pytest
from tinydb import TinyDB, where

from core.matches.index import MatchIndex
from core.matches.summary import as_damaged, summarise
from storage.checksums import End
from storage.matches import index
from storage.matches.log import LogFiles
from tests.client import Browser
from tests.server import Server
from tests.storage.folders import (
    ANA,
    AWAITING_VERDICT,
    BOLAS_OVER,
    BOLAS_PAUSED,
    COOKIES,
    MATCHES,
    NOT_STARTED,
    converted,
    index_of,
    log_of,
    no_space,
    opened,
)
from tests.storage.kills import every_moment_of
from tests.summaries import result

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("quick_disk")]

HOLDERS = ["ana", "biel", "cai", "dora"]


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def test_a_person_can_open_it_with_tinydb_alone(folder):
    [month] = folder.glob("index/2*.json")
    with TinyDB(month, access_mode="r", encoding="utf-8") as database:
        assert database.table("matches").get(where("id") == BOLAS_OVER)["scores"] == [380, -380]


def test_it_is_made_again_from_the_logs(folder):
    whole = index_of(folder)
    shutil.rmtree(folder / "index")
    assert index_of(folder) == index_of(folder) == whole
    assert len(list(folder.glob("index/*.json"))) == 2


def test_a_start_reads_no_log_that_is_as_long_as_it_knows(folder, monkeypatch):
    monkeypatch.setattr(LogFiles, "raw", None)
    assert index_of(folder).keys() == MATCHES


async def test_a_month_that_rots_under_a_running_server_changes_no_answer(folder):
    whole, [month] = index_of(folder), folder.glob("index/2*.json")
    sound = month.read_bytes()
    with opened(folder) as data:
        month.write_bytes(rotten := sound.replace(b"380", b"381"))
        assert data.index.get(BOLAS_OVER) == whole[BOLAS_OVER]
        await data.read_through()
        assert month.read_bytes() == sound
    assert (folder / "damaged" / month.name).read_bytes() == rotten


def test_results_count_once_before_a_save_after_it_and_after_a_restart(tmp_path):
    def answers(of):
        return {holder: (of.finished_of(holder, 3), of.tallies(holder)) for holder in HOLDERS}

    rng, expected, played = Random(0), MatchIndex(), []
    with opened(tmp_path / "data") as data:
        for number in range(20):
            scores = {holder: rng.randrange(-50, 50) for holder in rng.sample(HOLDERS, 2)}
            played.append(summary := result("bolas", scores, updated=number * 10**6))
            log_of(data.path, summary["id"]).touch()
            data.logs.ends[summary["id"]] = End()
            expected.note(summary)
            data.index.note(summary)
            data.index.note(played[number // 2])  # someone chats in an old one
            assert answers(data.index) == answers(expected)
            if number % 3 == 0:
                data.index.save()
    with opened(tmp_path / "data") as data:
        assert answers(data.index) == answers(expected)


async def test_what_was_logged_outlives_a_kill_before_a_save_or_during_one(folder):
    resignation = {"do": "event", "event": {"type": "resign", "seat": 0}}
    changes = {AWAITING_VERDICT: resignation, BOLAS_OVER: {"do": "chat", "chair": 0, "text": "?"}}
    with opened(folder) as data:
        for match_id, entry in changes.items():
            await data.logs.append(match_id, {"at": 10**9, "entries": [entry]})
            data.index.note(summarise(data.logs.load(match_id)))
        with every_moment_of(folder) as kills:
            data.index.save()
    whole = index_of(folder)
    assert (whole[AWAITING_VERDICT]["status"], any(whole[BOLAS_OVER]["unread"])) == ("over", True)
    assert len(kills) > 3
    assert [index_of(kill) for kill in kills] == [whole] * len(kills)


async def test_a_damaged_log_costs_its_own_match_until_it_is_put_right(folder):
    whole, file = index_of(folder), log_of(folder, NOT_STARTED)
    sound = file.read_bytes()
    file.write_bytes(b"x" + sound)
    assert index_of(folder) == whole | {NOT_STARTED: as_damaged(whole[NOT_STARTED])}
    file.write_bytes(sound)
    with opened(folder) as data:
        await data.read_through()
    assert index_of(folder) == whole


async def test_a_save_that_fails_keeps_the_old_index_and_is_tried_again(folder, monkeypatch):
    loop, outcomes = asyncio.get_running_loop(), []
    file = folder / "index/current.json"
    before, retried = file.read_bytes(), asyncio.Event()

    def full_at_first(_):
        outcomes.append(file.read_bytes() == before)
        if len(outcomes) == 1:
            no_space()
        if len(outcomes) == 3:
            loop.call_soon_threadsafe(retried.set)

    with opened(folder) as data:
        await data.logs.delete(NOT_STARTED)
        monkeypatch.setattr(index, "SAVE_DELAY", 0)
        monkeypatch.setattr(os, "fsync", full_at_first)
        data.index.remove(NOT_STARTED)
        writer = asyncio.create_task(data.index.keep_saved())
        await asyncio.wait_for(retried.wait(), 30)
        writer.cancel()
    assert outcomes == [True, True, False]
    assert NOT_STARTED not in file.read_text()


async def test_a_damaged_match_says_so_to_its_players_and_the_rest_works(tmp_path, folder):
    for match_id in (AWAITING_VERDICT, BOLAS_OVER):
        log_of(folder, match_id).write_bytes(b"damaged\n")
    with Server(tmp_path) as server:
        async with Browser(server.url, headers={"Cookie": f"sobremesa={COOKIES[ANA]}"}) as ana:
            for match_id in (AWAITING_VERDICT, BOLAS_OVER) * 2:
                assert "its file is damaged" in (await ana.get(f"/t/{match_id}"))[1]
                assert f"{match_id[:6]}*.jsonl is damaged" in server.output
            lobby = await ana.open()
            assert ([key for key in MATCHES if key not in lobby.html], "Damaged" in lobby.text) == (
                [],
                True,
            )
            assert (await ana.open(f"/t/{BOLAS_PAUSED}")).called
