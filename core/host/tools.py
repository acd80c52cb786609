"""All that the host's page can know and do. It deals in summaries: no piece, and no chat."""

from collections.abc import Iterator
from heapq import nlargest, nsmallest
from operator import itemgetter
from typing import NamedTuple

from core.basics.person import Person
from core.basics.text import likeness
from core.host import deleting
from core.host.naming import CODE_LENGTH, code_in, person_at
from core.live.lobby import Lobby
from core.matches.summary import SeatSummary, Summary
from core.notices.subscribers import Subscribers
from core.people.requests import Request, Requests
from core.refusal import Why, require
from core.store import FURTHER_HOST_LINK, Condition, HostFolder, key_subject

MOST = 20
"""In any list."""


class Playing(NamedTuple):
    match: Summary
    present: list[int]
    """The seats of those who have it open."""


class Found(NamedTuple):
    people: list[Person]
    matches: list[Summary]


class HostTools:
    """`HostAccess.tools` hands it over, to the host alone."""

    def __init__(
        self, lobby: Lobby, folder: HostFolder, subscribers: Subscribers, requests: Requests
    ) -> None:
        self._requests = requests
        self._lobby, self._folder, self._subscribers = lobby, folder, subscribers
        self._people, self._index = lobby.services.people, lobby.services.index

    async def condition(self) -> Condition:
        condition = await self._folder.condition()
        gaps = (c.name or f"circles/{c.id:.6}*" for c in self._lobby.circles.all() if c.has_gap)
        return condition._replace(damaged=[*condition.damaged, *gaps])

    async def download(self) -> Iterator[bytes]:
        return await self._folder.download()

    def playing_now(self) -> list[Playing]:
        """The latest to have opened comes first, so that a move shifts no row under a finger."""
        playing = []
        for table in self._lobby.in_memory():
            seats = enumerate(table.match.chairs)
            present = [seat for seat, chair in seats if table.is_present(chair)]
            if present and (summary := self.match(table.match.id)):
                playing.append(Playing(summary, present))
        return sorted(playing, key=lambda each: (-each.match["opened"], each.match["id"]))

    async def find(self, typed: str) -> Found:
        """By a part of a name, or by a match's code or link."""
        part, code = likeness(typed), code_in(typed)
        named = (p for p in self._people.all() if p.name and part in likeness(p.name))
        people = nsmallest(MOST, named, key=lambda p: (likeness(p.name) != part, likeness(p.name)))
        coded = await self._folder.matches_starting(code) if len(code) >= CODE_LENGTH else []
        seated = (
            match
            for match in self._index.unfinished()
            if any(part in likeness(seat["name"]) for seat in match["seats"])
        )
        latest = nlargest(MOST, seated, key=itemgetter("updated"))
        return Found(people, [*filter(None, map(self.match, coded))] or latest)

    def match(self, match_id: str) -> Summary | None:
        return self._index.get(match_id)

    def matches_of(self, person: Person) -> list[Summary]:
        """The unfinished ones, and then the latest."""
        unfinished = (s for each in person.ids for s in self._index.unfinished_of(each))
        finished = (s for each in person.ids for s in self._index.finished_of(each, MOST))
        lists = (nlargest(MOST, each, key=itemgetter("updated")) for each in (unfinished, finished))
        return list({match["id"]: match for found in lists for match in found}.values())

    def latest_of(self, person: Person) -> Summary | None:
        return max(self._index.matches_of(person.ids, 1), key=itemgetter("updated"), default=None)

    def person(self, person_id: str) -> Person | None:
        person = self._people.get(person_id)
        return None if person is None or person.is_deleted else person

    def person_at(self, seat: SeatSummary) -> Person | None:
        person = person_at(seat, self._people.get)
        return None if person and self._people.get(person.id) and person.is_deleted else person

    def requests(self) -> list[Request]:
        return self._requests.open()[-MOST:]

    async def answer(self, request_id: str, *, yes: bool) -> None:
        await self._requests.answer_as_host(request_id, yes=yes)

    async def link_for(self, person_id: str) -> str:
        """Its secret."""
        require(self.person(person_id), Why.TOO_LATE)
        return await self._lobby.services.links.issue(key_subject(person_id))

    async def link_for_another_device(self) -> str:
        return await self._lobby.services.links.issue(FURTHER_HOST_LINK)

    async def delete_match(self, match_id: str) -> None:
        await deleting.delete_match(self._lobby, self._folder, match_id)

    async def delete_person(self, holder: str) -> None:
        await deleting.delete_person(self._lobby, self._folder, self._subscribers, holder)
