"""`make soak`: kill the server again and again in mid-play, flood it, and damage its files."""

import argparse
import asyncio
import logging
import re
import sys
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, closing
from random import Random
from unittest.mock import patch

import aiohttp
import psutil

from core.matches.index import MatchIndex
from core.matches.summary import holders_in, summarise
from storage.admin import FolderAdmin
from storage.folder import DataFolder
from tests.client import PATIENCE, Browser
from tests.safety.flood import flood
from tests.safety.rigged import GAMES, begin, contents
from tests.server import Server
from tests.soak_circle import Club, check_ledger
from tests.storage import damage

# The index is saved all the time, so that kills land in the middle of saves too.
PRELUDE = """
import core.limits, storage.circles, storage.matches.index
storage.matches.index.SAVE_DELAY, storage.circles.FOLD_AGAIN_AFTER = 0.02, 3
core.limits.NEW_THINGS = core.limits.Rate(burst=10**6, every=1)
core.limits.TAPS = core.limits.Rate(burst=10**6, every=1)
"""
NO_CHORES = """
import storage.backup.daily, storage.matches.index
storage.backup.daily.LOOK_EVERY = storage.matches.index.SAVE_DELAY = 10**6
"""
LONGEST_LIFE = 0.5
MOST_MEGABYTES = 50


class Pair:
    """Two players who play one match after another, and pick up where a kill left them."""

    def __init__(self, server, game, browsers, rng):
        self.server, self.game, self.browsers, self.rng = server, game, browsers, rng
        self.link = None
        self.finished = {}
        self.moved = asyncio.Event()
        self._tabs, self._events = [], ()

    async def play(self):
        while True:
            await self._sit_down()
            async with asyncio.TaskGroup() as players:
                for tab in self._tabs:
                    players.create_task(self._play_out(tab))
            self.check()
            self.finished[self.link] = self._events
            self.link, self._tabs, self._events = None, [], ()

    def check(self):
        """What was on each screen must be a moment of the match that is on disk."""
        if not self.link:
            return
        match = self.server.match(self.link)
        assert match.events[: len(self._events)] == self._events, "a saved move was lost"
        self._events = match.events
        states = list(match.record.states()) if match.events else []
        for tab in self._tabs:
            assert tab.turn <= match.turn_number, "a move that a player saw was lost"
            if tab.regions.get("tiles"):
                layers = tab.regions["tiles"] + tab.regions["later"]
                shown = re.findall(r"grid-area:(\d+)/(\d+)[^>]*>(\w)<", layers)
                board = {(int(row) - 1, int(column) - 1): letter for row, column, letter in shown}
                assert board == states[tab.turn].board, "the board is not the one that was seen"

    async def _sit_down(self):
        for browser in self.browsers:
            for tab in list(browser.tabs):
                await tab.close()
        ana, biel = self.browsers
        if not self.link:
            terms = {"players": "2", "closure": "everyone"}
            opened = await ana.open_table(self.game, name="Ana", **terms)
            self.link = opened.link
            await opened.close()
        self._tabs = [await browser.open(self.link) for browser in self.browsers]
        if self._tabs[1].offers("sit"):
            self._tabs.append(await biel.sit(self.link, "Biel"))
            await self._tabs.pop(1).close()

    async def _play_out(self, tab):
        while True:
            await tab.until(lambda: tab.over or tab.can_move)
            if tab.over:
                return
            turn = tab.turn
            await tab.move(self.rng)
            if tab.turn > turn:
                self.moved.set()


class Newcomers:
    """One after another, each becomes a person, resigns a match at once, and chats about it."""

    def __init__(self, server, rng):
        self.server, self.rng = server, rng
        self.moved = asyncio.Event()
        self._seated = set()

    async def play(self):
        while True:
            async with (
                Browser(self.server.url, record=False) as one,
                Browser(self.server.url, record=False) as other,
            ):
                name = f"New {self.rng.randrange(10**9)}"
                tab = await one.open_table("apalabrados", name=name)
                self._seated.add(name)
                self.moved.set()
                await other.sit(tab.link, "Guest")
                await tab.until(lambda tab=tab: tab.turn)
                for tap in ("menu", "ask_resign", "resign"):
                    await tab.tap(tap)
                for _ in range(5):
                    await tab.tap("say", form={"text": "Another?"})

    def check(self):
        stored = {person.name for person in FolderAdmin(self.server.data).people()}
        assert self._seated <= stored, "a person who saw their seat was lost"


def check_index(folder):
    """It must say just what the logs do."""
    with closing(DataFolder(folder)) as data:
        summaries = [summarise(data.logs.load(match_id)) for match_id in data.logs.ends]
        assert _by_id(data.index.all()) == _by_id(summaries), "a summary is not its log's"
        expected = MatchIndex()
        for summary in summaries:
            expected.note(summary)
        for holder in set().union(*map(holders_in, summaries)):
            assert _history(data.index, holder) == _history(expected, holder), "a wrong history"


def _by_id(summaries):
    return {summary["id"]: summary for summary in summaries}


def _history(index, holder):
    """Without what depends on the order of matches that ended in the same second."""
    tallies = {game: {**t, "best_feat": None} for game, t in index.tallies(holder).items()}
    return sorted(summary["id"] for summary in index.finished_of(holder, 10**6)), tallies


async def survive_kills(folder, kills, seed, prelude=""):
    """Returns the events of each match that was played to its end."""
    rng = Random(seed)
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(folder, prelude=PRELUDE + prelude, same_luck=False))
        pairs = []
        for game in GAMES:
            two = [await stack.enter_async_context(Browser(server.url, record=False)) for _ in "ab"]
            pairs.append(Pair(server, game, two, rng))
        two = [await stack.enter_async_context(Browser(server.url, record=False)) for _ in "ab"]
        club = Club(server, two, rng)
        await club.found()
        everyone = [*pairs, Newcomers(server, rng), club]
        for kill in range(1, kills + 1):
            await _play_until_killed(server, everyone, rng.uniform(0, LONGEST_LIFE))
            server.start()
            for players in everyone:
                players.check()
            if kill % 20 == 0:
                print(f"{kill} of {kills} kills", flush=True)
        await _play_until_killed(server, everyone, 0)

    finished = {link: events for pair in pairs for link, events in pair.finished.items()}
    assert all(server.match(link).events == events for link, events in finished.items())
    check_index(server.data)
    print(f"{check_ledger(server.data)} matches in the ledger, each once", flush=True)
    assert "damaged or lost" not in server.output, server.output
    assert not (server.data / "damaged").exists(), server.output
    assert "Traceback" not in server.output, server.output
    return list(finished.values())


async def _play_until_killed(server, pairs, seconds):
    """Every table must first move on from where the last kill left it."""
    for pair in pairs:
        pair.moved.clear()
    playing = [asyncio.create_task(pair.play()) for pair in pairs]
    try:
        async with asyncio.timeout(PATIENCE):
            for pair in pairs:
                await pair.moved.wait()
        await asyncio.sleep(seconds)
    finally:
        server.kill()
        for ended in await asyncio.gather(*playing, return_exceptions=True):
            _, unexpected = ExceptionGroup("", [ended]).split((OSError, aiohttp.ClientError))
            if unexpected:
                raise unexpected


async def survive_gets(folder, count):
    """Returns the most megabytes that they added, while a match was played move by move."""
    rng, added = Random(0), 0
    with Server(folder, prelude=NO_CHORES) as server:
        async with Browser(server.url) as ana, Browser(server.url) as biel:
            tabs = await begin("apalabrados", ana, biel)
            process = psutil.Process(server.process.pid)
            before = process.memory_info().rss
            for _ in range(20):
                written = contents(server.data).keys(), server.output
                mover = next(tab for tab in tabs if tab.can_move)
                lines = server.match(mover.link).lines
                await asyncio.gather(flood(server.url, mover.link, count // 20), mover.move(rng))
                assert server.match(mover.link).lines == lines + 1
                assert (contents(server.data).keys(), server.output) == written
                added = max(added, process.memory_info().rss - before)
                for tab in tabs:
                    await tab.tap("sync")
    return added / 1e6


def survive_damage(folder, count, seed):
    """Returns how many cases ended whole, and how many named as damaged."""
    rng, ends = Random(seed), Counter()
    with patch("os.fsync"), patch("storage.circles.FOLD_AGAIN_AFTER", 3):
        clubs = [damage.Club(f"{folder}/{each}", backed_up=each) for each in (True, False)]
        logging.disable()
        for _ in range(count):
            club = rng.choice(clubs)
            name, way = rng.choice(sorted(club.files)), rng.choice(list(damage.WAYS))
            try:
                ends[club.suffer(name, way, rng)] += 1
            except Exception as error:
                error.add_note(f"After {way} in {name}")
                raise
    return ends["whole"], ends["named"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--gets", type=int, default=20_000)
    parser.add_argument("--damage", type=int, default=3_000)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        matches = asyncio.run(survive_kills(folder, options.kills, options.seed))
    events = sum(map(len, matches))
    print(
        f"{options.kills} kills lost nothing: {len(matches)} matches, {events} events", flush=True
    )
    with tempfile.TemporaryDirectory() as folder:
        added = asyncio.run(survive_gets(folder, options.gets))
    print(f"{options.gets} GETs wrote nothing and added {added:.0f} MB (at most {MOST_MEGABYTES})")
    with tempfile.TemporaryDirectory() as folder:
        whole, named = survive_damage(folder, options.damage, options.seed)
    print(f"{options.damage} damaged files changed no result: {whole} whole, {named} named")
    return int(added >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
