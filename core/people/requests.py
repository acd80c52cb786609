"""A browser asks to be someone. One of their devices may say yes, or the host, and nobody else."""

import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from core import limits
from core.basics.person import Person, Way
from core.basics.throttle import Throttle
from core.basics.tokens import new_id
from core.people.arriving import coming_back
from core.people.keys import Keys
from core.people.offers import require_room
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require


class Request(NamedTuple):
    id: str
    visitor: Visitor
    person: str
    digits: str
    """Both ends see them, so that whoever answers can tell this request from a stranger's."""
    until: float


class Requests:
    """They are only in memory, so after a restart people ask again."""

    def __init__(self, keys: Keys) -> None:
        self.watchers: list[Callable[[Request], None]] = []
        """Told when one is made, and when it ends."""
        self._keys, self._people = keys, keys.people
        self._by_browser: dict[str, Request] = {}
        self._made = Throttle(limits.REQUESTS)

    def open(self) -> list[Request]:
        """The latest comes last."""
        return list(filter(self._is_open, self._by_browser.values()))

    def of(self, browser: str) -> Request | None:
        request = self._by_browser.get(browser)
        return request if request and self._is_open(request) else None

    def put_to(self, browser: str) -> list[Request]:
        return [each for each in self.open() if browser in self._people.browsers_of(each.person)]

    def make(self, visitor: Visitor, person: Person) -> None:
        if (earlier := self.of(visitor.browser)) and earlier.person == person.id:
            return
        self.withdraw(visitor.browser)
        self._by_browser = {each.visitor.browser: each for each in self.open()}
        taken = {each.digits for each in self.open()}
        free = [digits for number in range(1000, 10_000) if (digits := str(number)) not in taken]
        require(free and self._made.take(visitor.address), Why.TOO_FAST)
        until = time.monotonic() + limits.REQUEST_HOURS * 60 * 60
        request = Request(new_id(), visitor, person.id, secrets.choice(free), until)
        self._by_browser[visitor.browser] = request
        self._tell(request)

    def withdraw(self, browser: str) -> None:
        if request := self._by_browser.pop(browser, None):
            self._tell(request)

    async def answer(self, browser: str, request_id: str, *, yes: bool) -> None:
        async with self._people.writing:
            request = self._find(request_id)
            person = self._people.own(browser, request.person)
            if yes:
                require_room(person)
                back = coming_back(person, request.visitor, Way.YES)
                await self._people.save(back.with_device(browser, person.device(browser)))
            self.withdraw(request.visitor.browser)

    async def answer_as_host(self, request_id: str, *, yes: bool) -> None:
        """The host's yes stands in for the key too, which may be forgotten or a thief's."""
        async with self._people.writing:
            request = self._find(request_id)
            if yes and (person := self._people.get(request.person)):
                await self._people.save(coming_back(person, request.visitor, Way.HOST))
                self._keys.note_proof(request.visitor.browser, person.id)
            self.withdraw(request.visitor.browser)

    def _find(self, request_id: str) -> Request:
        for request in self.open():
            if request.id == request_id:
                return request
        raise Refusal(Why.REQUEST_GONE)

    def _is_open(self, request: Request) -> bool:
        is_in = request.visitor.browser in self._people.browsers_of(request.person)
        gone = self._people.is_deleted(request.person)
        return time.monotonic() < request.until and not (is_in or gone)

    def _tell(self, request: Request) -> None:
        for watcher in self.watchers:
            watcher(request)
