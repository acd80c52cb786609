"""`sobremesa check`, on the way in that friends outside use."""

import contextlib
import time
from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

from ui.site.echo import Echo
from ui.terminal import probes
from ui.terminal.finding import Finding, fault, note, ok
from ui.terminal.probes import NoAnswer
from ui.terminal.settings import USUAL_PORTS

FUNNEL_NAMES = ".ts.net"
_FORGED = "192.0.2.1"
"""Set aside for examples, so that no real visitor has it."""
_RENEWED_BY = 0.9
"""Of a certificate's life. Its renewal is due well before."""


def public_findings(url: str, local_url: str, run: str) -> Iterator[Finding]:
    way = _Way(url, local_url)
    try:
        own_address = probes.own_address_towards(way.host, way.port)
    except OSError as error:
        remedy = "Check the name, the tunnel or proxy, and the router. Some fail only from inside."
        yield fault("Public URL", f"Cannot reach {url}: {probes.reason_of(error)}. {remedy}")
        return
    seen = None
    try:
        seen = probes.reflect(url, {"X-Forwarded-For": _FORGED})
    except NoAnswer as error:
        yield way.dead_end(error)
    else:
        yield way.arrival(seen, run)
    yield way.certificate()
    if seen and seen.run == run:
        yield way.websockets(seen)
        yield way.prefix(seen)
        if way.is_https:
            yield way.scheme(seen)
            yield way.redirect()
        yield way.addresses(seen, own_address)
    if way.is_funnel:
        advice = "Open it on a phone, with Wi-Fi and Tailscale off."
        yield note("Funnel", f"From here this name bypasses Funnel. {advice}")


class _Way:
    def __init__(self, url: str, local_url: str) -> None:
        parts = urlsplit(url)
        self.host, self.port = parts.hostname or "", parts.port or USUAL_PORTS[parts.scheme]
        self.is_https, self.is_funnel = parts.scheme == "https", self.host.endswith(FUNNEL_NAMES)
        self._url, self._path, self._local_url = url, parts.path, local_url

    def dead_end(self, error: NoAnswer) -> Finding:
        remedy = f"Have the proxy pass it to {self._local_url}"
        if error.status == 404 and self._path:
            remedy += f", with {self._path} taken off"
        elif 300 <= error.status < 400:
            remedy = "Give --public-url the final address, with no redirect or login before it"
        elif not error.status:
            remedy = "Check its scheme and port against the proxy's"
        return fault("Public URL", f"{self._url} does not reach Sobremesa ({error}). {remedy}.")

    def arrival(self, seen: Echo, run: str) -> Finding:
        if seen.run == run:
            return ok("Public URL", f"{self._url} reaches this server.")
        remedy = f"Have the proxy pass it to {self._local_url}, uncached."
        return fault("Public URL", f"{self._url} reaches another Sobremesa. {remedy}")

    def certificate(self) -> Finding:
        if not self.is_https:
            return fault("Certificate", "Over http:// others can read keys and cookies. Use HTTPS.")
        try:
            began, ends = probes.certificate_life(self.host, self.port)
        except OSError as error:
            why = probes.reason_of(error)
            remedy = f"Get one for {self.host}, and check this computer's clock."
            return fault("Certificate", f"Not to be trusted: {why}. {remedy}")
        until = time.strftime("%Y-%m-%d", time.localtime(ends))
        if time.time() > began + _RENEWED_BY * (ends - began):
            return fault("Certificate", f"It ends on {until}. See why it has not been renewed.")
        return ok("Certificate", f"Good until {until}.")

    def websockets(self, seen: Echo) -> Finding:
        why = "closed with no greeting"
        try:
            if probes.first_message(self._url + seen.socket_path) == seen.run:
                return ok("Websockets", "They get through.")
        except NoAnswer as error:
            why = str(error)
        remedy = "Have the proxy pass the Upgrade and Connection headers."
        return fault("Websockets", f"They fail ({why}), so pages must poll. {remedy}")

    def prefix(self, seen: Echo) -> Finding:
        if seen.prefix == self._path:
            return ok("Prefix", f"Links begin with {self._path}/.")
        wanted = f"X-Forwarded-Prefix: {self._path}" if self._path else "no X-Forwarded-Prefix"
        found = f"Links begin with {seen.prefix}/, not {self._path}/."
        return fault("Prefix", f"{found} Have the proxy send {wanted}.")

    def scheme(self, seen: Echo) -> Finding:
        remedy = "Have a trusted proxy send X-Forwarded-Proto: https."
        if seen.trusted and seen.forwarded_proto == "http":
            return fault("HTTPS", f"The proxy calls it HTTP, so redirects may loop. {remedy}")
        if not seen.secure:
            return fault("HTTPS", f"Cookies are not kept to HTTPS. {remedy}")
        return ok("HTTPS", "Cookies are kept to it.")

    def redirect(self) -> Finding:
        if self.port != USUAL_PORTS["https"]:
            return note("Redirect", "Not tried: with a port of its own, http:// leads elsewhere.")
        host = f"[{self.host}]" if ":" in self.host else self.host
        remedy = 'Have the proxy redirect port 80. On Cloudflare, turn on "Always Use HTTPS".'
        try:
            answer = probes.get(f"http://{host}:{USUAL_PORTS['http']}{self._path}/healthz")
        except NoAnswer as error:
            if self.is_funnel:
                return note("Redirect", "Funnel serves only HTTPS. Share links with https://.")
            return fault("Redirect", f"Nothing answers http:// ({error}). {remedy}")
        if 300 <= answer.status < 400 and self._is_health_page(answer.location):
            return ok("Redirect", "http:// leads to https://.")
        return fault("Redirect", f"http:// does not lead to the same page over https://. {remedy}")

    def addresses(self, seen: Echo, own_address: str) -> Finding:
        """The request claimed a forged address. A proxy puts the true one after it, or instead."""
        last = seen.forwarded_for[-1] if seen.forwarded_for else _FORGED
        remedy = "Have the proxy put the visitor's address in X-Forwarded-For."
        if last == _FORGED and seen.trusted:
            return fault("Addresses", f"Visitors share one, or choose their own. {remedy}")
        if last == _FORGED and not self._has_proxy(seen):
            return ok("Addresses", "Visitors come with their own, through no proxy.")
        if not seen.trusted:
            trust = f"Serve with --trusted-proxy {seen.peer}."
            return fault("Addresses", f"All visitors share the proxy's, and its limits. {trust}")
        if last == seen.peer != own_address:
            remedy = "Have the nearer of two proxies believe the other's X-Forwarded-For."
            return fault("Addresses", f"All visitors seem to come from {last}. {remedy}")
        return ok("Addresses", "Visitors come with their own.")

    def _has_proxy(self, seen: Echo) -> bool:
        """Sobremesa speaks no TLS, and a router that forwards a port is not on this computer."""
        on_another_port = self.port != urlsplit(self._local_url).port
        return self.is_https or (on_another_port and ip_address(seen.peer).is_loopback)

    def _is_health_page(self, location: str) -> bool:
        with contextlib.suppress(ValueError):
            target = urlsplit(location)
            found = target.scheme, target.hostname, target.port or self.port, target.path
            return found == ("https", self.host, self.port, f"{self._path}/healthz")
        return False
