"""A club whose players are people, as on the server."""

from dataclasses import replace

from argon2 import PasswordHasher

from core.games import GAMES
from core.live import seat_links
from core.live.lobby import Lobby
from core.matches import seating
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people.devices import Devices
from core.people.people import People
from core.people.players import Players
from core.people.recognition import newcomer
from core.people.visitor import Visitor
from tests.core.tables import MemoryPeople, visitor

QUICK = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


async def give_key(players, visitor, name, key):
    async with players.introduce(visitor, name, key) as (_, remember):
        return await remember()


async def lend(table, browser, to):
    await seat_links.redeem(table, to, 0, await seat_links.issue(table, browser, 0))


class Family:
    def __init__(self, club):
        self.club, self.stored = club, MemoryPeople()
        self.start()

    def start(self):
        """Afresh, from what was stored."""
        club, self.people = self.club, People(self.stored, self.club.services.index)
        club.services = replace(club.services, people=self.people)
        club.lobby = Lobby(club.services)
        self.players = Players(self.people, club.services.links, QUICK)
        self.devices = Devices(self.players, club.services.links)

    async def by_nickname(self, browser, name):
        return await self.players.remember_nickname(visitor(browser), newcomer(name), name)

    async def by_key(self, browser, name, key="a key"):
        return await give_key(self.players, visitor(browser), name, key)

    async def remember(self, person, browser, agent=""):
        """As taking another seat does."""
        await self.players.remember_nickname(Visitor(browser, "", agent), person, "")

    async def link(self, person, old, new, **options):
        await self.devices.take(visitor(new), await self.devices.offer(old, person.id), **options)

    async def table(self, game, one, other):
        keyed = GAMES[game].keyed
        first, second = (
            Applicant(p.browsers[0], p.name, p.id if keyed else None, p.id) for p in (one, other)
        )
        terms = Terms(2, {"hands": 1})
        table = await self.club.lobby.open(visitor(first.browser), GAMES[game], terms, first)
        await table.do(seating.sit, second, 0, another=True)
        return table

    def matches_of(self, browser):
        return {summary["id"] for summary in self.club.lobby.matches_of(browser)}
