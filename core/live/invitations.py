"""Whom a browser may invite by name, and who has stopped its invitations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from core import limits
from core.basics.throttle import Throttle
from core.basics.tokens import derived_id
from core.circles.view import CircleView
from core.game import AnyGame
from core.live.inbox import Want, wanted_of
from core.matches.match import Chair
from core.matches.seating import Applicant
from core.matches.summary import SeatSummary, Summary
from core.people.people import People
from core.refusal import Refusal, Why, require


class Opponent(NamedTuple):
    handle: str
    """What one browser's pages call them. A holder is never shown to anyone else."""
    holder: str
    name: str
    has_key: bool
    played: int


class Invitations:
    def __init__(self, people: People) -> None:
        self._people = people
        self._sent = Throttle(limits.REQUESTS)

    def opponents(self, browser: str, game: AnyGame) -> list[Opponent]:
        """Those of its latest matches who could sit at this game, the latest first."""
        found: dict[str, Opponent] = {}
        for opponent in self._met(browser):
            if opponent.has_key or not game.keyed:
                found.setdefault(opponent.holder, opponent)
        return list(found.values())

    def applicants(self, browser: str, game: AnyGame, handles: Sequence[str]) -> list[Applicant]:
        """The opponents with these handles."""
        known = {each.handle: each for each in self.opponents(browser, game)} if handles else {}
        require(known.keys() >= set(handles), Why.NOT_ALLOWED)
        return self.as_applicants(
            browser, game, [known[handle] for handle in dict.fromkeys(handles)]
        )

    def as_applicants(
        self, browser: str, game: AnyGame, invited: Sequence[Opponent]
    ) -> list[Applicant]:
        """For a new table, if each may be invited now."""
        for each in invited:
            require(not self.has_stopped(each.holder, browser), Why.NOT_INVITING, name=each.name)
            has_room = self._waiting(browser, each.holder) < limits.INVITATIONS_WAITING
            require(has_room, Why.TOO_MANY_INVITATIONS, name=each.name)
            require(self._sent.has_left((browser, each.holder)), Why.TOO_FAST)
        return [Applicant(o.holder, o.name, o.holder if game.keyed else None) for o in invited]

    def members(self, view: CircleView) -> list[Opponent]:
        """A circle's members, by the numbers of their accounts."""
        people = ((each, self._people.get(each.holders[0])) for each in view.members)
        return [
            Opponent(str(each.number), person.id, each.name, not person.nickname, 0)
            for each, person in people
            if person
        ]

    def count(self, browser: str, applicants: Sequence[Applicant]) -> None:
        for applicant in applicants:
            self._sent.take((browser, applicant.browser))

    def has_stopped(self, holder: str, browser: str) -> bool:
        """Everyone at that browser is stopped, or another name would get round it."""
        person = self._people.get(holder)
        return bool(person and person.stopped.keys() & self._people.holders_for(browser))

    def stopped_by(self, browser: str) -> dict[str, str]:
        """Their names, by handle."""
        stopped = (item for person in self._people.on(browser) for item in person.stopped.items())
        return {_handle(browser, holder): name for holder, name in stopped}

    async def stop(self, browser: str, own: Chair, asker: Chair) -> None:
        async with self._people.writing:
            for person in self._people.on(browser):
                if {own.player, *own.logged}.intersection(person.ids):
                    stopped = {**person.stopped, asker.logged[0]: asker.name}
                    most = limits.LIST_LENGTH
                    require(len(stopped) <= most, Why.TOO_MANY_STOPPED, most=most)
                    await self._people.save(replace(person, stopped=stopped))
                    return
        raise Refusal(Why.NOT_ALLOWED)

    async def allow(self, browser: str, handle: str) -> None:
        async with self._people.writing:
            for person in self._people.on(browser):
                left = {h: n for h, n in person.stopped.items() if _handle(browser, h) != handle}
                await self._people.save(replace(person, stopped=left))

    def waiting_from(self, asker: str, browser: str) -> list[Summary]:
        """The offers of this holder's that the browser has yet to answer."""
        ids = person.ids if (person := self._people.get(asker)) else (asker,)
        return [
            summary
            for summary in self._people.unfinished_of(browser)
            if wanted_of(summary, browser) in (Want.INVITATION, Want.REMATCH)
            and _asker(summary)["holders"][0] in ids
        ]

    def _waiting(self, browser: str, holder: str) -> int:
        return sum(
            holder in summary["seats"][seat]["holders"]
            for summary in self._people.unfinished_of(browser)
            if summary["offer"] and not summary["started"]
            if browser in _asker(summary)["browsers"]
            for seat in summary["awaited"]
        )

    def _met(self, browser: str) -> Iterator[Opponent]:
        people = self._people
        matches = people.unfinished_of(browser) + people.finished_of(browser, limits.RECENT)
        for summary in sorted(matches, key=itemgetter("updated"), reverse=True):
            for seat in summary["seats"] if summary["started"] else ():
                if not seat["name"] or browser in seat["browsers"]:
                    continue
                holder, played = seat["holders"][0], summary["updated"]
                if (person := people.get(holder)) and (person.browsers or not person.nickname):
                    handle, name = _handle(browser, person.id), person.name or seat["name"]
                    yield Opponent(handle, person.id, name, not person.nickname, played)


def _handle(browser: str, holder: str) -> str:
    return derived_id(f"{browser} knows {holder}")


def _asker(summary: Summary) -> SeatSummary:
    offer = summary["offer"]
    return next(seat for seat in summary["seats"] if offer and seat["chair"] == offer["chair"])
