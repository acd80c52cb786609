"""Tables in this process, with no disk and no threads, on a clock that the test moves."""

import asyncio
import json
from concurrent.futures import Executor, Future
from dataclasses import replace
from random import Random

from argon2 import PasswordHasher

from core.basics.tokens import new_secret
from core.circles import log as circle_log
from core.games import GAMES
from core.live.inbox import Inbox
from core.live.listeners import Listeners
from core.live.lobby import Lobby
from core.live.services import Services
from core.live.thinker import Thinker
from core.matches import playing, seating
from core.matches.index import MatchIndex
from core.matches.log import fold
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people.people import People
from core.people.visitor import Visitor
from core.refusal import Refusal, Why
from storage.words.lists import WordLists

NAMES = ("ana", "biel", "carme", "dani")
"""Each stands for a name, a browser and a player's id."""
QUICK = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


class MemoryLogs:
    def __init__(self):
        self.lines = {}
        self.full = False
        self.stuck = set()
        """The matches whose logs refuse a line, while others can still be written."""
        self.ready = asyncio.Event()
        """Cleared, it holds every write back, as a slow card would."""
        self.ready.set()

    def create(self, match_id):
        return MemoryLog(self, match_id)

    async def open(self, match_id):
        await asyncio.sleep(0)
        return fold(self.lines[match_id]), self.create(match_id)

    async def delete(self, match_id):
        del self.lines[match_id]

    take_back = delete


class MemoryLog:
    def __init__(self, logs, match_id):
        self._logs, self._id = logs, match_id

    async def append(self, line):
        await asyncio.sleep(0)
        await self._logs.ready.wait()
        if self._logs.full or self._id in self._logs.stuck:
            raise Refusal(Why.NOT_SAVED)
        self._logs.lines.setdefault(self._id, []).append(json.loads(json.dumps(line)))


class MemoryCircles:
    def __init__(self):
        self.lines = {}
        self.full = False
        self.damaged = set()

    def all(self):
        return map(circle_log.fold, self.lines.values())

    async def append(self, circle_id, line):
        await asyncio.sleep(0)
        if self.full:
            raise Refusal(Why.NOT_SAVED)
        self.lines.setdefault(circle_id, []).append(json.loads(json.dumps(line)))

    def read(self, circle_id, *, backwards=False):
        return iter(self.lines[circle_id][:: -1 if backwards else 1])


class MemoryPeople(dict):
    full = False

    def all(self):
        return self.values()

    async def save(self, person):
        await asyncio.sleep(0)
        if self.full:
            raise Refusal(Why.NOT_SAVED)
        self[person.id] = person
        for former in person.former_ids:
            self.pop(former, None)


def nobody_yet():
    return People(MemoryPeople(), MatchIndex())


class MemoryLinks(dict):
    async def issue(self, subject):
        self[subject] = new_secret()
        return self[subject]

    async def is_valid(self, subject, secret):
        return self.get(subject) == secret

    async def void(self, subject):
        self.pop(subject, None)


class AtOnce(Executor):
    def submit(self, work, /):
        future = Future()
        future.set_result(work())
        return future


class Screen:
    def __init__(self, table, browser):
        self.browser, self.connected, self.turns_seen = browser, True, []
        self._table = table
        table.watch(self)
        table.tell()

    def refresh(self):
        self.turns_seen.append(self._table.match.turn_number)

    def set_connected(self, connected):
        self.connected = connected
        self._table.tell()


class Club:
    def __init__(self, folder):
        self.logs, self.circles = MemoryLogs(), MemoryCircles()
        index = MatchIndex()
        self.services = Services(
            logs=self.logs,
            index=index,
            people=People(MemoryPeople(), index),
            links=MemoryLinks(),
            library=WordLists(folder),
            rng=Random(7),
            thinker=Thinker(AtOnce()),
            circle_logs=self.circles,
        )
        self.lobby = Lobby(self.services)
        self._now = 0.0
        asyncio.get_running_loop().time = lambda: self._now

    async def wait(self, seconds):
        for _ in range(round(seconds * 5) + 1):
            for _ in range(25):  # enough turns of the loop for every task to reach its next wait
                await asyncio.sleep(0)
            self._now += 0.2
        self._now -= 0.2

    async def skip(self, seconds):
        """A long wait, in one step."""
        self._now += seconds
        await self.wait(0)

    async def restart(self, table):
        await self.lobby.close()
        self.lobby = Lobby(self.services)
        return await self.lobby.table(table.match.id)

    async def kill(self):
        """Whatever was in the listeners' hands is lost."""
        self.services.listeners.stop()
        await self.lobby.close()
        self.services = replace(self.services, listeners=Listeners(), inbox=Inbox())
        self.lobby = Lobby(self.services)
        await self.lobby.circles.catch_up_all()

    async def open(self, game="bolas", players=2, clock=None, computer=None, **settings):
        terms = Terms(players, settings, clock)
        return await self.lobby.open(visitor("ana"), GAMES[game], terms, guest("ana"), computer)

    async def full_table(self, *terms, **settings):
        table = await self.open(*terms, **settings)
        for name in NAMES[1 : table.match.terms.players]:
            await sit(table, name)
        return table


def visitor(name):
    return Visitor(name, f"address of {name}")


def guest(name):
    return Applicant(name, name, name)


async def sit(table, name):
    await table.do(seating.sit, guest(name), table.match.revision)


def name_at(table, seat):
    return table.match.chairs[seat].name


async def act(table, seat, kind, **fields):
    event = {"type": kind, "seat": seat, **fields}
    await table.do(playing.move, name_at(table, seat), table.match.turn_number, event)


async def play_a_ball(table):
    seat = table.match.turn
    balls = table.match.view(seat).playable
    await (act(table, seat, "play", ball=balls[0]) if balls else act(table, seat, "pass"))


async def finish_the_hand(table):
    while table.match.turn is not None:
        await play_a_ball(table)


def everyone_looks(table):
    screens = {chair.name: Screen(table, chair.name) for chair in table.match.chairs if chair.name}
    for name in screens:
        table.croupier.saw_deal(name)
    return screens
