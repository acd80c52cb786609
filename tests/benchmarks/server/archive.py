"""Fills a data folder with real logs, people and an index, before its server starts."""

import os
import time
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from core.apalabrados.events import place_event
from core.basics.person import Device, Person
from core.basics.tokens import fingerprint, new_id, new_secret
from core.game import Level
from core.games import GAMES
from core.matches.log import FORMAT, enter_all, event_entry, fold, opening_entry
from core.matches.match import Chair, Match, Status, Terms
from core.matches.seating import sit_entry
from core.matches.summary import summarise
from core.people.keys import HASHER
from storage.checksums import End, encode
from storage.circles import names_of
from storage.folder import DataFolder
from storage.matches.log import name_of
from tests.benchmarks.server.party import SEATS, TILES_A_WORD
from tests.placements import free_line

SCRIPTS = 20
"""How many different matches of each game are played. The stored ones repeat their moves."""
TABLES_A_CIRCLE, A_MONTH = 5, 200
PHONE = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
_NOW = int(time.time())


class Member(NamedTuple):
    secret: str
    id: str
    name: str

    @classmethod
    def new(cls):
        return cls(new_secret(), new_id(), new_id()[:8])


class Stored(NamedTuple):
    game: str
    path: str
    members: list
    circle: str | None = None
    """The path of its page."""


class Archive:
    """It files everything at once as it closes, which is far quicker than a match at a time."""

    def __init__(self, server):
        self._data = DataFolder(server.data)
        self._rng = Random(0)
        self._has_key = {}
        self._summaries = {}
        self.months_ago = 0
        """When the next matches were played."""

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        key_hash, device = HASHER.hash("a key"), Device(PHONE, _NOW)
        people = (
            Person(m.id, m.name, key_hash if has_key else None, nickname=not has_key).with_device(
                fingerprint(m.secret), device
            )
            for m, has_key in self._has_key.items()
        )
        with patch("os.fsync", lambda _: None):  # thousands of files, which no power cut threatens
            self._data.people.add_all(people)
            for summary in self._summaries.values():
                self._data.index.note(summary)
            self._data.close()
        os.sync()  # or it would be written during the measurement

    def store(self, game, played, members=None, circle=None):
        """A match of which the share `played` is over, between newcomers unless told otherwise."""
        members = members or [Member.new() for _ in range(SEATS[game])]
        script = _script(game, self._rng.randrange(SCRIPTS))
        return self._keep(script[int(played * (len(script) - 1))], members, circle)

    def store_events(self, game, players, settings, events):
        """A match with these events, each on a line of its own."""
        match, lines = _begun(game, players, settings), [[event_entry(e)] for e in events]
        for entries in lines:
            match = enter_all(match, entries)
        stage = _Stage(b"".join(map(_line, lines)), match)
        return self._keep(stage, [Member.new() for _ in range(players)])

    def summary_of(self, stored):
        return self._summaries[stored.path.removeprefix("/t/")]

    def store_club(self, players):
        """Matches at every stage, with half of the players at each game, and all in circles."""
        games = [game for game, seats in SEATS.items() for _ in range(players // 2 // seats)]
        games += ["apalabrados"] * ((players - sum(SEATS[game] for game in games)) // 2)
        stored = []
        for first in range(0, len(games), TABLES_A_CIRCLE):
            circle, its_games = new_id(), games[first : first + TABLES_A_CIRCLE]
            tables = [self.store(g, self._rng.uniform(0, 0.9), circle=circle) for g in its_games]
            expected = [{"do": "expect", "id": self.summary_of(table)["id"]} for table in tables]
            self.store_circle(circle, [m for table in tables for m in table.members], [expected])
            stored += tables
        return stored

    def store_circle(self, circle, members, lines):
        """Each of `lines` is a list of entries."""
        found = {"do": "found", "format": FORMAT, "id": circle, "name": "Club", "invited": []}
        joins = ({"do": "join", "holder": member.id, "name": member.name} for member in members)
        log = b"".join(map(_line, [[found | {"secret": new_secret()}, *joins], *lines]))
        for name in names_of(circle):
            (self._data.path / name).write_bytes(log)

    def _keep(self, stage, members, circle=None):
        match_id, game, logs = new_id(), stage.match.game, self._data.logs
        seats = [
            seat | {"name": m.name, "player": m.id if game.keyed else None, "browsers": [m.id]}
            for seat, m in zip(stage.summary["seats"], members, strict=True)
        ]
        self._summaries[match_id] = stage.summary | {"id": match_id, "seats": seats}
        self._summaries[match_id]["updated"] = _NOW - self.months_ago * 31 * 24 * 60 * 60
        opening = _opening(match_id, game, stage.match.terms, members)
        opening += [{"do": "circle", "id": circle}] if circle else []
        log = _line(opening) + stage.log
        (self._data.path / name_of(match_id)).write_bytes(log)
        logs.ends[match_id] = End().after(log)
        for member in members:
            self._has_key[member] = game.keyed or self._has_key.get(member, False)
        return Stored(game.name, f"/t/{match_id}", members, circle and f"/c/{circle}")


@dataclass
class _Stage:
    log: bytes
    """But for its first line, which says who plays."""
    match: Match

    @cached_property
    def summary(self):
        return summarise(self.match)


def _opening(match_id, game, terms, members):
    chairs = (
        Chair(seat, m.name, m.id if game.keyed else None, browsers=(m.id,))
        for seat, m in enumerate(members)
    )
    start = {"do": "start", "order": list(range(len(members)))}
    return [opening_entry(match_id, game.name, terms), *map(sit_entry, chairs), start]


def _begun(name, players, settings):
    game, members = GAMES[name], [Member.new() for _ in range(players)]
    entries = _opening(new_id(), game, Terms(players, game.settings(players, settings)), members)
    return fold([{"at": _NOW, "entries": entries}])


@cache
def _script(game, seed):
    """A whole match, as it is after each action."""
    rng, match = Random(seed), _begun(game, SEATS[game], {})
    log, stages = b"", []
    while match.status is not Status.OVER:
        entries = []
        while event := match.game.chance(match.state, rng) or (not entries and _move(match, rng)):
            entries.append(event_entry(event))
            match = enter_all(match, entries[-1:])
        log += _line(entries)
        stages.append(_Stage(log, match))
    return stages


def _move(match, rng):
    state, seat = match.state, match.turn
    if forced := match.game.forced(state):
        return forced
    if match.game.name == "bolas":
        return match.game.choose(match.view(seat), Level.EASY, rng, None)
    if state.pending:
        return {"type": "accept", "seat": seat}
    rack = state.racks[seat][:TILES_A_WORD]
    squares = free_line(state.board, len(rack), rng)
    return place_event(seat, dict(zip(squares, rack, strict=False)))


def _line(entries):
    return encode({"at": _NOW, "entries": entries})
