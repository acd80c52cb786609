"""One visitor's request for one page. Every link is built here, so each is right behind a proxy."""

import contextlib
from collections.abc import Container
from copy import copy
from functools import cached_property
from ipaddress import IPv6Address, IPv6Network
from urllib.parse import quote, urlencode

from starlette.requests import HTTPConnection, Request

from core.tokens import fingerprint, is_secret, new_secret
from core.visitor import Visitor
from ui.kit.language import LANGUAGES, preferred
from ui.site.site import STATIC_PATH, Site

PREFIX = "sobremesa.prefix"
"""Where in a request's scope the doorman notes the sub-path behind a proxy."""
SECRET_COOKIE, LANGUAGE_COOKIE = "sobremesa", "sobremesa_language"
PRINT_COOKIE, PRINT_SIZES = "sobremesa_print", ("usual", "large")
_CHOICES: dict[str, Container[str | None]] = {LANGUAGE_COOKIE: LANGUAGES, PRINT_COOKIE: PRINT_SIZES}
_AGENT_LENGTH = 300
_COOKIE_LIFE = 400 * 24 * 60 * 60  # the most that browsers allow; each visit renews it


class Visit:
    def __init__(self, site: Site, request: Request) -> None:
        self.site = site
        self.prefix: str = request.scope.get(PREFIX, "")
        sent = request.cookies.get(SECRET_COOKIE, "")
        self._secret = sent if is_secret(sent) else new_secret()
        agent = request.headers.get("user-agent", "")[:_AGENT_LENGTH]
        self.visitor = Visitor(fingerprint(self._secret), address_of(request), agent)
        # One person's choices follow them. A shared tablet keeps its own.
        here = site.people.on(self.visitor.browser)
        chosen = {**request.cookies, **(here[0].preferences if len(here) == 1 else {})}
        self.choices = {
            name: chosen[name] for name, known in _CHOICES.items() if chosen.get(name) in known
        }
        self._chosen = chosen.get(LANGUAGE_COOKIE)
        self.large_print = chosen.get(PRINT_COOKIE) == "large"
        asked = request.headers.get("accept-language", "")
        self.language = (
            self._chosen if self._chosen in LANGUAGES else preferred(asked, site.language)
        )
        # Not the request itself, which holds this visit: see ui/web/internals.py.
        self._url = request.url
        self._path, self._query = request.scope["path"], request.scope["query_string"]

    def may_tap(self) -> bool:
        return self.site.taps.take(self.visitor.browser)

    def href(self, path: str) -> str:
        return self.prefix + path

    def static(self, name: str) -> str:
        return self.href(f"{STATIC_PATH}/{name}")

    def url(self, path: str) -> str:
        """A whole link, to give to someone else."""
        return self._root_for_friends + path

    def with_query(self, **query: int) -> "Visit":
        """For links that must come back to a place which the page has moved on to."""
        moved = copy(self)
        moved._query = urlencode({key: value for key, value in query.items() if value}).encode()
        return moved

    def language_href(self, language: str) -> str:
        return self._there_and_back(f"/language/{language}")

    def print_href(self, size: str) -> str:
        return self._there_and_back(f"/print/{size}")

    def _there_and_back(self, path: str) -> str:
        here = quote(self._path) + (f"?{self._query.decode('latin-1')}" if self._query else "")
        return self.href(f"{path}?{urlencode({'back': here})}")

    def cookie(self, name: str, value: str) -> str:
        # Lax, not Strict: a link followed from a chat must keep its seat.
        secure = "; Secure" if self._root.startswith("https:") else ""
        path = quote(self.prefix or "/", safe="/%")
        return (
            f"{name}={value}; Max-Age={_COOKIE_LIFE}; Path={path}; HttpOnly; SameSite=Lax{secure}"
        )

    @property
    def renewed_cookies(self) -> list[str]:
        chosen = [self.cookie(LANGUAGE_COOKIE, self.language)] if self._chosen in LANGUAGES else []
        large = [self.cookie(PRINT_COOKIE, "large")] if self.large_print else []
        return [self.cookie(SECRET_COOKIE, self._secret), *chosen, *large]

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
