"""What every page shares."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from core import limits
from core.basics.throttle import Throttle
from core.host.access import HostAccess
from core.live.lobby import Lobby
from core.notices.notices import Notices
from core.people.devices import Devices
from core.people.people import People
from core.people.players import Players
from ui.kit.assets import FILES
from ui.site.address import Address

# Named after its contents, so that browsers can keep the files for good and still see an upgrade.
_DIGEST = hashlib.sha256(b"".join(file.read_bytes() for file in FILES.values()))
STATIC_PATH = f"/static/{_DIGEST.hexdigest()[:10]}"


@dataclass(frozen=True, kw_only=True)
class Site:
    lobby: Lobby
    players: Players
    address: Address
    language: str
    """For a browser that asks for none of ours."""
    host_access: HostAccess
    notices: Notices | None
    """None if the host has turned Web Push off."""
    taps: Throttle = field(default_factory=lambda: Throttle(limits.TAPS))
    messages: Throttle = field(default_factory=lambda: Throttle(limits.CHAT))
    downloads: Throttle = field(default_factory=lambda: Throttle(limits.REQUESTS))

    @property
    def people(self) -> People:
        return self.lobby.services.people

    @cached_property
    def devices(self) -> Devices:
        return Devices(self.players, self.lobby.services.links)
