"""Our cookies, for one way in to the site.

A browser has one jar for a host, whatever the scheme, port or path. So HTTPS and each sub-path get
names of their own, and a look through one way in never overwrites the seats of another.
"""

from urllib.parse import quote

from starlette.datastructures import Headers
from starlette.requests import cookie_parser

from core.basics.tokens import fingerprint

_LIFE = 400 * 24 * 60 * 60  # the most that browsers allow; each visit renews it


class Cookies:
    def __init__(self, headers: Headers, prefix: str, *, secure: bool) -> None:
        self.secure = secure
        self._path = quote(prefix or "/", safe="/%")
        place = f"-{fingerprint(prefix):.8}" if prefix else ""
        self._suffix = "-https" * secure + place
        # A change of flags can alter what the server takes the scheme for. Earlier releases used
        # the plain name for every way in.
        self._accepted = (self._suffix, "-https" * (not secure) + place, "")
        # Of two with one name, browsers send the nearer path first, and the parser keeps the last.
        pairs = ";".join(headers.getlist("cookie")).split(";")
        self._sent = cookie_parser(";".join(reversed(pairs)))

    def get(self, name: str) -> str:
        return next(filter(None, (self._sent.get(name + end) for end in self._accepted)), "")

    def header(self, name: str, value: str) -> str:
        # Lax, not Strict: a link followed from a chat must keep its seat.
        attributes = f"Max-Age={_LIFE}; Path={self._path}; HttpOnly; SameSite=Lax"
        return f"{name}{self._suffix}={value}; {attributes}{'; Secure' * self.secure}"
