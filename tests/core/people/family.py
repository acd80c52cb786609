"""A club whose players are people, as on the server."""

from dataclasses import replace

from argon2 import PasswordHasher

from core.games import GAMES
from core.live.lobby import Lobby
from core.matches import seating
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people.arriving import newcomer
from core.people.devices import Devices
from core.people.keys import Keys
from core.people.offers import Offers
from core.people.people import People
from core.people.requests import Requests
from core.store import key_subject
from tests.core.tables import MemoryPeople, visitor

QUICK = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


async def give_key(keys, visitor, name, key):
    async with keys.introduce(visitor, name, key) as (_, remember):
        return await remember()


class Family:
    def __init__(self, club):
        self.club, self.stored = club, MemoryPeople()
        self.start()

    def start(self):
        """Afresh, from what was stored."""
        club, self.people = self.club, People(self.stored, self.club.services.index)
        club.services = replace(club.services, people=self.people)
        club.lobby = Lobby(club.services)
        self.keys = Keys(self.people, club.services.links, QUICK)
        self.devices, self.offers = Devices(self.keys), Offers(self.people)
        self.requests = Requests(self.keys)

    async def by_code(self, person, new):
        await self.offers.take(visitor(new), self.offers.make(person))

    async def by_the_hosts_link(self, person, new, key="a new key"):
        secret = await self.club.services.links.issue(key_subject(person.id))
        await self.keys.start_afresh(visitor(new), person.id, secret, key)

    def ask(self, person, new):
        self.requests.make(visitor(new), person)
        return self.requests.of(new).id

    async def by_nickname(self, browser, name):
        return await self.people.remember(visitor(browser), newcomer(name), name)

    async def by_key(self, browser, name, key="a key"):
        return await give_key(self.keys, visitor(browser), name, key)

    async def table(self, game, one, other, circle=None):
        keyed = GAMES[game].keyed
        first, second = (
            Applicant(p.browsers[0], p.name, p.id if keyed else None, p.id) for p in (one, other)
        )
        terms = Terms(2, {"hands": 1})
        table = await self.club.lobby.open(
            visitor(first.browser), GAMES[game], terms, first, circle=circle
        )
        await table.do(seating.sit, second, 0, another=True)
        return table

    def matches_of(self, browser):
        return {summary["id"] for summary in self.club.lobby.matches_of(browser)}
