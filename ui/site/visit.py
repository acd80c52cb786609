"""One visitor's request for one page. Every link is built here, so each is right behind a proxy."""

import contextlib
import re
from collections.abc import Container
from copy import copy
from functools import cached_property
from ipaddress import IPv6Address, IPv6Network
from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection, Request

from core.basics.tokens import ID_LENGTH, derived_id, fingerprint, is_secret, new_secret
from core.people.visitor import Visitor
from ui.kit.assets import FILES, STATIC
from ui.kit.language import LANGUAGES, preferred
from ui.kit.protocols import NewAddress
from ui.site.cookies import Cookies
from ui.site.echo import ECHO_PATH
from ui.site.paths import CARRY_PATH
from ui.site.site import STATIC_PATH, Site

PREFIX = "sobremesa.prefix"
"""Where in a request's scope `RequestGuard` notes the sub-path behind a proxy."""
HEAD_ONLY = "sobremesa.head"
"""Where it notes that a GET came as a HEAD, so that nobody will get its body."""
SECRET_COOKIE, LANGUAGE_COOKIE = "sobremesa", "sobremesa_language"
FIRST_COOKIE = "sobremesa_first"
"""Holds a new secret until it comes back. A request may lack a cookie that its browser has."""
PRINT_COOKIE, PRINT_SIZES = "sobremesa_print", ("usual", "large")
_CHOICES: dict[str, Container[str | None]] = {LANGUAGE_COOKIE: LANGUAGES, PRINT_COOKIE: PRINT_SIZES}
_AGENT_LENGTH = 300
_MEANT_FOR_SHARING = re.compile(f"/(t|replay)/[a-z0-9]{{{ID_LENGTH}}}")


class Visit:
    def __init__(self, site: Site, request: Request) -> None:
        self.site = site
        self.prefix: str = request.scope.get(PREFIX, "")
        self._url = request.url
        self._path, self._query = request.scope["path"], request.scope["query_string"]
        self.cookies = Cookies(request.headers, self.prefix, secure=self._root.startswith("https:"))
        sent = self.cookies.get(SECRET_COOKIE) or self.cookies.get(FIRST_COOKIE)
        self.brought_cookie = is_secret(sent)
        self.secret = sent if self.brought_cookie else new_secret()
        agent = request.headers.get("user-agent", "")[:_AGENT_LENGTH]
        self.visitor = Visitor(fingerprint(self.secret), address_of(request), agent)
        # One person's choices follow them. A shared tablet keeps its own.
        here = site.people.on(self.visitor.browser)
        on_device = {name: self.cookies.get(name) for name in _CHOICES}
        chosen = {**on_device, **(here[0].preferences if len(here) == 1 else {})}
        self.choices = {
            name: chosen[name] for name, known in _CHOICES.items() if chosen.get(name) in known
        }
        self._chosen = chosen.get(LANGUAGE_COOKIE)
        self.large_print = chosen.get(PRINT_COOKIE) == "large"
        asked = request.headers.get("accept-language", "")
        self.language = (
            self._chosen if self._chosen in LANGUAGES else preferred(asked, site.language)
        )

    def may_tap(self) -> bool:
        return self.site.taps.take(self.visitor.browser)

    def href(self, path: str) -> str:
        return self.prefix + path

    def static(self, name: str) -> str:
        return self.href(f"{STATIC_PATH}/{FILES[name].relative_to(STATIC).as_posix()}")

    def url(self, path: str) -> str:
        """A whole link, to give to someone else."""
        return self._root_for_friends + path

    @property
    def shared_url(self) -> str:
        """For a preview. Any other path may be a private link, so it names the lobby."""
        shared = _MEANT_FOR_SHARING.match(self._path)
        return self.url(shared[0] if shared else "/")

    @property
    def cookie_trial(self) -> str | None:
        """Where a page that has just given its browser a cookie asks whether it was kept."""
        return None if self.brought_cookie else self.href(ECHO_PATH)

    @property
    def mark(self) -> str:
        """It tells this browser from another, and lets nobody in."""
        return derived_id(f"mark {self.secret}")

    @property
    def new_address(self) -> NewAddress | None:
        """Where a browser that has come by an old address should be known too."""
        address, is_known = self.site.address, self.site.people.on(self.visitor.browser)
        if (
            address.lasting_url
            and address.is_old(self._root)
            and (is_known or not address.public_url)
        ):
            return NewAddress(address.lasting_url, self.site.run, stays=not address.public_url)
        return None

    @property
    def carry_href(self) -> str | None:
        """At the new address, the link that asks the old one who this browser is."""
        address = self.site.address
        return (
            self._there_and_back(CARRY_PATH)
            if address.old_url and self._root == address.lasting_url
            else None
        )

    def with_query(self, **query: int) -> "Visit":
        """For links that must come back to a place which the page has moved on to."""
        moved = copy(self)
        moved._query = urlencode({key: value for key, value in query.items() if value}).encode()
        return moved

    def as_nobody(self) -> "Visit":
        """For a big screen, which may be the laptop of someone who has a seat."""
        stranger = copy(self)
        stranger.visitor = self.visitor._replace(browser=f"screen {self.visitor.browser}")
        return stranger

    def language_href(self, language: str) -> str:
        return self._there_and_back(f"/language/{language}")

    def print_href(self, size: str) -> str:
        return self._there_and_back(f"/print/{size}")

    def _there_and_back(self, path: str) -> str:
        here = quote(self._path) + (f"?{self._query.decode('latin-1')}" if self._query else "")
        return self.href(f"{path}?{urlencode({'back': here})}")

    def cookie(self, name: str, value: str) -> str:
        return self.cookies.header(name, value)

    @property
    def renewed_cookies(self) -> list[str]:
        chosen = [self.cookie(LANGUAGE_COOKIE, self.language)] if self._chosen in LANGUAGES else []
        large = [self.cookie(PRINT_COOKIE, "large")] if self.large_print else []
        name = SECRET_COOKIE if self.brought_cookie else FIRST_COOKIE
        return [self.cookie(name, self.secret), *chosen, *large]

    @cached_property
    def _root(self) -> str:
        url, public = self._url, self.site.address.public_url or ""
        # The public URL says that this is HTTPS even where no proxy is trusted to say so.
        scheme = "https" if f"{public}/".startswith(f"https://{url.netloc}/") else url.scheme
        return f"{scheme}://{url.netloc}{self.prefix}"

    @cached_property
    def _root_for_friends(self) -> str:
        return self.site.address.for_friends(self._root)


def address_of(request: HTTPConnection) -> str:
    """What rate limits count by. One IPv6 household has a whole /64."""
    host = request.client.host if request.client else ""
    with contextlib.suppress(ValueError):
        ip = IPv6Address(host)
        return str(ip.ipv4_mapped or IPv6Network((int(ip), 64), strict=False))
    return host


def visit_of(site: Site, request: Request) -> Visit:
    """The same one each time that it is asked for, since it may have made a new secret."""
    visit: Visit = request.scope.get("visit") or Visit(site, request)
    request.scope["visit"] = visit
    return visit
