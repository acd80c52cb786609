"""Damage one file of a club's folder, start on it, and compare all that it says with the truth."""

import asyncio
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from core.basics.person import Device
from core.basics.subscriber import PushKey, Subscriber
from core.circles import ledger
from core.games import GAMES
from core.live.lobby import Lobby
from core.live.notes import Notes
from core.matches import playing, seating
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people.visitor import Visitor
from core.refusal import Refusal, Why
from core.store import Host
from storage.admin import FolderAdmin
from storage.check import FolderInspector
from storage.notes import leave_notes, take_notes
from tests.safety.rigged import contents
from tests.storage.folders import ANA, BIEL, FORMAT_1, back_up_by_itself, host_files, opened


def _change_a_byte(data, older, rng):
    at = rng.randrange(len(data))
    return data[:at] + bytes([data[at] ^ rng.choice([1, rng.randrange(1, 256)])]) + data[at + 1 :]


def _somewhere_in(data, rng):
    """Often at the start of a line, where no checksum is spoilt."""
    at = rng.choice([rng.randrange(len(data)), max(0, len(data) - 512), max(0, len(data) - 4096)])
    return rng.choice([at, data.rfind(b"\n", 0, at) + 1])


WAYS = {
    "a changed byte": _change_a_byte,
    "a zeroed end": lambda data, _, rng: data[: _somewhere_in(data, rng)].ljust(len(data), b"\0"),
    "a missing end": lambda data, _, rng: data[: _somewhere_in(data, rng)],
    "an older copy": lambda data, older, rng: older or data,
    "its deletion": lambda data, older, rng: None,
}


class Facts(NamedTuple):
    results: dict
    events: dict
    """None for a match that says it is damaged."""
    tallies: dict
    ledgers: dict
    people: list
    hosts: list
    push: tuple
    link_works: bool


class Club:
    """A folder with something of everything, which has changed since its last backup."""

    def __init__(self, place, *, backed_up):
        self.folder = shutil.copytree(FORMAT_1.with_name("format-3"), Path(place) / "club")
        asyncio.run(self._an_evening("phone"))
        shutil.rmtree(next(self.folder.glob("before-upgrade-*")))
        self.older = contents(self.folder)
        if backed_up:
            with opened(self.folder) as data:
                asyncio.run(back_up_by_itself(data))
        asyncio.run(self._an_evening("tablet"))
        self.files = {name: data for name, data in contents(self.folder).items() if data}
        self.truth = self._start_on(self._copy())

    def kinds(self):
        """One file of each."""
        return {re.sub(r"/(?!current)[^.]+", "/", name): name for name in self.files}.values()

    def suffer(self, name, way, rng):
        """Returns "whole" or "named", and fails on anything else."""
        folder = self._copy()
        damaged = WAYS[way](self.files[name], self.older.get(name), rng)
        (folder / name).unlink()
        if damaged is not None:
            (folder / name).write_bytes(damaged)
        self._require_honest_commands(folder)
        facts, truth = self._start_on(folder), self.truth
        survey = FolderInspector(folder).survey()
        assert (survey.curable, survey.gaps) == ([], [])
        if facts == truth:
            assert not survey.incurable
            return "whole"
        if name.startswith("links/"):
            assert facts == truth._replace(link_works=False)
            return "named"
        key = Path(name).stem
        assert facts.events == truth.events | {key: None}
        assert [each[:14] for each in survey.incurable] == [name[:14]]
        result = truth.results[key] if truth.results[key][0] == "over" else facts.results[key]
        assert result[0] in ("over", "cancelled")
        assert facts == truth._replace(events=facts.events, results=truth.results | {key: result})
        return "named"

    def _require_honest_commands(self, folder):
        """They mend nothing, so they may call damaged what a start would cure."""
        admin = FolderAdmin(folder)
        for key, match in zip(
            self.truth.events, admin.sound_matches(self.truth.events), strict=True
        ):
            assert match is None or match.events == self.truth.events[key]
        for each in admin.matches():
            assert each.get("damaged") or _result(each) == self.truth.results[each["id"]]
        for key, circle in admin.circles().items():
            assert circle is None or _ledger(circle) == self.truth.ledgers[key]

    def _copy(self):
        copy = self.folder.with_name("copy")
        shutil.rmtree(copy, ignore_errors=True)
        return shutil.copytree(self.folder, copy)

    def _start_on(self, folder):
        async def start():
            with opened(folder) as data:
                lobby = Lobby(data.services(notes=take_notes(folder)))
                await lobby.circles.catch_up_all()
                await data.read_through()
                events = {key: await _events(data, key) for key in list(data.logs.ends)}
                people = sorted(data.people.all(), key=lambda person: person.id)
                facts = Facts(
                    {each["id"]: _result(each) for each in data.index.all()},
                    events,
                    {person.id: _tally(data.index.tallies(person.id)) for person in people},
                    {circle.id: _ledger(circle) for circle in lobby.circles.all()},
                    people,
                    host_files(data).hosts(),
                    (data.push.key(), data.push.subscribers()),
                    await data.links.is_valid("a subject", self._secret),
                )
                await lobby.close()
                return facts

        return asyncio.run(start())

    async def _an_evening(self, device):
        with opened(self.folder) as data:
            lobby = Lobby(data.services(pace=0))
            people, (circle,) = lobby.services.people, lobby.circles.all()
            ana, biel = people.named(ANA), people.named(BIEL)
            for summary in data.index.unfinished():
                await play(await lobby.table(summary["id"]), 3)
            for moves in (99, 99, 4):
                await play(await lay(lobby, circle.id, ana, biel), moves)
                await lobby.circles.count(circle.id)
                seen = lobby.circles.get(circle.id).lines
                await lobby.circles.do(circle.id, biel.browsers[0], ledger.pay, 0, 1, moves, seen)
            await people.save(replace(ana.with_device(device, Device(device)), key_hash=device))
            await host_files(data).appoint([Host(ana.id, device)])
            await data.push.save_key(PushKey(device, device, device))
            await data.push.save(Subscriber(device, "ca"))
            self._secret = data.links.write("a subject")
            leave_notes(self.folder, Notes({"a note": device}))
            await lobby.close()


async def play(table, moves):
    for _ in range(moves):
        match = table.match
        if match.state is None or match.turn is None:
            return
        balls = match.view(match.turn).playable
        event = {"type": "play", "ball": balls[0]} if balls else {"type": "pass"}
        browser = match.chairs[match.turn].browsers[0]
        await table.do(playing.move, browser, match.turn_number, event | {"seat": match.turn})


async def lay(lobby, circle, *people):
    first, second = (Applicant(each.browsers[0], each.name, each.id, each.id) for each in people)
    visitor, terms = Visitor(first.browser, "home"), Terms(2, {"hands": 1})
    table = await lobby.open(visitor, GAMES["bolas"], terms, first, circle=circle)
    await table.do(seating.sit, second, table.match.revision)
    return table


async def _events(data, match_id):
    try:
        return (await data.logs.open(match_id))[0].events
    except Refusal as refusal:
        if refusal.code is not Why.DAMAGED:
            raise
        return None


def _result(summary):
    return summary["status"], summary["scores"], [seat["name"] for seat in summary["seats"]]


def _tally(tallies):
    return {game: (each["matches"], each["wins"], each["total"]) for game, each in tallies.items()}


def _ledger(circle):
    return circle.rows, circle.members, circle.matches, circle.secret, circle.has_gap
