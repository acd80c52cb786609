"""Carrying a browser over to the server's new address, which has no cookie of its own for it.

The browser goes from the new address to the old one and back. The old one hands over its secret
only for the mark of the browser that set out, so a link from someone else's journey does nothing.
"""

import time
from typing import NamedTuple
from urllib.parse import urlencode

from nicegui import app
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from core import limits
from core.basics.tokens import fingerprint, is_id, new_secret
from core.refusal import Why, require
from ui.site.paths import CARRY_PATH, own_path
from ui.site.visit import SECRET_COOKIE, visit_of


class _Journey(NamedTuple):
    token: str
    mark: str
    until: float


_journeys: dict[str, _Journey] = {}
"""By the secret that the old address knows."""


@app.get(CARRY_PATH)
async def set_out(request: Request, back: str = "/", old: str = "") -> Response:
    """With `old`, the browser came from that address by itself."""
    visit = visit_of(app.state.site, request)
    there = old or visit.site.address.old_url or ""
    require(visit.site.address.is_old(there), Why.NO_SUCH_TABLE)
    query = urlencode({"back": back, "old": old})
    return _to(f"{there}{CARRY_PATH}/old/{visit.mark}?{query}", visit.renewed_cookies)


@app.get(CARRY_PATH + "/old/{mark}")
async def at_the_old(request: Request, mark: str, back: str = "/", old: str = "") -> Response:
    visit, token = visit_of(app.state.site, request), new_secret()
    require(visit.site.address.lasting_url and is_id(mark), Why.NO_SUCH_TABLE)
    if visit.site.people.on(visit.visitor.browser):
        until = time.monotonic() + 60 * limits.PROOF_MINUTES
        _journeys[visit.secret] = _Journey(token, mark, until)
    query = urlencode({"back": back, "old": old})
    return _to(f"{visit.site.address.lasting_url}{CARRY_PATH}/new/{token}?{query}", [])


@app.get(CARRY_PATH + "/new/{token}")
async def at_the_new(request: Request, token: str, back: str = "/", old: str = "") -> Response:
    visit, cookies = visit_of(app.state.site, request), []
    for secret, journey in list(_journeys.items()):
        if journey[:2] == (token, visit.mark) and time.monotonic() < _journeys.pop(secret).until:
            if visit.site.people.on(visit.visitor.browser):
                await visit.site.devices.carry_over(fingerprint(secret), visit.visitor)
            else:
                cookies.append(visit.cookie(SECRET_COOKIE, secret))
    # Play at home should need no internet.
    returns = visit.site.address.public_url and visit.site.address.is_old(old)
    return _to((old if returns else "") + own_path(back), cookies)


def _to(url: str, cookies: list[str]) -> Response:
    response = RedirectResponse(url, 303, headers={"Cache-Control": "no-store"})
    for cookie in cookies:
        response.headers.append("Set-Cookie", cookie)
    return response
