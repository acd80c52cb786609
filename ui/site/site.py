"""What every page shares."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core import limits
from core.basics.person import Person
from core.basics.throttle import Throttle
from core.basics.tokens import new_id
from core.host.access import HostAccess
from core.live.lobby import Lobby
from core.notices.notices import Notices
from core.people.devices import Devices
from core.people.keys import Keys
from core.people.offers import Offers
from core.people.people import People
from core.people.requests import Request, Requests
from ui.kit.assets import FILES
from ui.site.address import Address

# Named after its contents, so that browsers can keep the files for good and still see an upgrade.
_DIGEST = hashlib.sha256(b"".join(file.read_bytes() for file in FILES.values()))
STATIC_PATH = f"/static/{_DIGEST.hexdigest()[:10]}"


class Installation(NamedTuple):
    """What the host's page tells of this server."""

    version: str
    settings: Mapping[str, str]
    findings: Callable[[], Iterable[tuple[str, str, str]]]
    """The lines of `sobremesa check`. It reads everything, so it is for a thread."""


@dataclass(frozen=True, kw_only=True)
class Site:
    lobby: Lobby
    keys: Keys
    requests: Requests
    address: Address
    language: str
    """For a browser that asks for none of ours."""
    host_access: HostAccess
    notices: Notices | None
    """None if the host has turned Web Push off."""
    installation: Installation
    run: str = field(default_factory=new_id)
    """New at each start, so no other server has it."""
    taps: Throttle = field(default_factory=lambda: Throttle(limits.TAPS))
    messages: Throttle = field(default_factory=lambda: Throttle(limits.CHAT))
    downloads: Throttle = field(default_factory=lambda: Throttle(limits.REQUESTS))

    def __post_init__(self) -> None:
        self.people.watchers.append(self._hear_of_person)
        self.requests.watchers.append(self._hear_of_request)

    @property
    def people(self) -> People:
        return self.lobby.services.people

    @cached_property
    def devices(self) -> Devices:
        return Devices(self.keys)

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.people)

    def _hear_of_person(self, before: Person | None, after: Person) -> None:
        for browser in {*(before.browsers if before else ()), *after.browsers}:
            self.lobby.viewers.tell(browser)

    def _hear_of_request(self, request: Request) -> None:
        hosts = self.host_access.browsers()
        for browser in {request.visitor.browser, *self.people.browsers_of(request.person), *hosts}:
            self.lobby.viewers.tell(browser)
        if self.notices and self.requests.of(request.visitor.browser):
            self.notices.tell_of_request(request, hosts)
