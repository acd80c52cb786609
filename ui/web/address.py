"""Where friends can reach this server."""

from dataclasses import dataclass
from enum import Enum, auto
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

_EVERY_INTERFACE = ("0.0.0.0", "::", "")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "utun", "wg", "tailscale", "vmnet", "vbox")
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")


class Reach(Enum):
    THIS_COMPUTER = auto()
    THIS_NETWORK = auto()
    ANYWHERE = auto()


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    public_url: str | None = None
    trusted_proxy: str | None = None

    @property
    def url(self) -> str:
        """The best link to the lobby that the server knows, without its last slash."""
        if self.public_url:
            return self.public_url.rstrip("/")
        host = (home_network_ip() or "localhost") if self.host in _EVERY_INTERFACE else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def for_friends(self, used: str) -> str:
        """Given the URL that a visitor used, the one that they should pass on."""
        if self.public_url:
            return self.url
        if reach(used) is Reach.THIS_COMPUTER and reach(self.url) is not Reach.THIS_COMPUTER:
            return self.url
        return used


def home_network_ip() -> str | None:
    """Read from the interfaces each time: a Pi may get its address after the server starts."""
    candidates = [
        (adapter.nice_name.startswith(_VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(candidates)[-1] if candidates else None


def reach(url: str) -> Reach:
    host = urlsplit(url).hostname or "localhost"
    try:
        ip = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return Reach.THIS_COMPUTER
        at_home = "." not in host or host.endswith(_HOME_NAMES)
        return Reach.THIS_NETWORK if at_home else Reach.ANYWHERE
    if ip.is_loopback or ip.is_unspecified:
        return Reach.THIS_COMPUTER
    return Reach.ANYWHERE if ip.is_global else Reach.THIS_NETWORK
