"""Where friends can reach this server."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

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
    home_name: str | None = None
    trusted_proxy: str | None = None
    earlier: str | None = None
    """The public URL before this one. Empty if it had none, and None if it has never moved."""

    @property
    def url(self) -> str:
        """The link to the lobby that works for most people today, without its last slash."""
        if self.public_url:
            return self.public_url.rstrip("/")
        host = self._own_ip() or "localhost"
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def lasting_url(self) -> str | None:
        """The one that outlasts a change of IP address. A name at home fails on some devices."""
        if self.public_url:
            return self.url
        return (
            f"http://{self.home_name}:{self.port}".removesuffix(":80") if self.home_name else None
        )

    def for_any_device(self, link: str) -> str:
        """For a link that is scanned or typed at once, and so need not last."""
        lasting = self.lasting_url
        return (
            self.url + link.removeprefix(lasting)
            if lasting and link.startswith(f"{lasting}/")
            else link
        )

    def for_friends(self, used: str) -> str:
        """Given the URL that a visitor used, the one that they should pass on."""
        if self.public_url:
            return self.url
        if reach(used) is Reach.THIS_COMPUTER and reach(self.url) is not Reach.THIS_COMPUTER:
            return self.url
        return used

    @property
    def old_url(self) -> str | None:
        """Where browsers may know the server from, besides its lasting URL."""
        old = self.earlier or replace(self, public_url=None).url
        is_reached = self.earlier is not None or reach(old) is not Reach.THIS_COMPUTER
        return old.rstrip("/") if self.lasting_url and is_reached else None

    def is_old(self, url: str) -> bool:
        """Its old URL, or this server by any name at home. Nothing else may say who someone is."""
        port = "(:80)?" if self.port == 80 else f":{self.port}"
        is_plain = re.fullmatch(rf"http://([\w.-]+|\[[\w:.]+\]){port}", url)
        at_home = is_plain and reach(url) is not Reach.ANYWHERE
        return self.lasting_url not in (None, url) and bool(at_home or url == self.old_url)

    def trusts(self, peer: str) -> bool:
        proxies = self.trusted_proxy.split(",") if self.trusted_proxy else []
        return any(ip_address(peer) in ip_network(proxy) for proxy in proxies)

    def _own_ip(self) -> str | None:
        if self.host == "::":  # which takes no IPv4 connections
            return home_network_ip(version=6)
        return home_network_ip() if self.host == "0.0.0.0" else self.host


def local_url(host: str, port: int) -> str:
    """Where this computer reaches a server that listens there."""
    return Address({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port).url


def home_network_ip(version: int = 4) -> str | None:
    """Read from the interfaces each time: a Pi may get its address after the server starts."""
    candidates = [
        (adapter.nice_name.startswith(_VIRTUAL), not str(ip).startswith("192.168."), str(ip))
        for adapter in ifaddr.get_adapters()
        for ip in (
            ip_address(own.ip if isinstance(own.ip, str) else own.ip[0]) for own in adapter.ips
        )
        if ip.version == version and not (ip.is_loopback or ip.is_link_local)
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
