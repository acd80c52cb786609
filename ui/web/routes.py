"""The site's pages. A GET never takes a seat, opens a table or spends a link."""

import re
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Depends
from nicegui import Client, app, ui
from starlette.requests import Request
from starlette.responses import (
    FileResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)

from core import limits
from core.basics.person import Person
from core.basics.tokens import ID_LENGTH, SECRET_LENGTH
from core.host.tools import HostTools
from core.live import seat_links
from core.live.codes import as_shown
from core.live.table import Table
from core.matches.export import export, file_name
from core.matches.match import Status
from core.people.offers import Offer
from core.refusal import Refusal, Why, require
from core.store import Condition, key_subject
from ui.faces import FACES
from ui.host.link import HostLinkPage
from ui.host.page import HostPage
from ui.kit.assets import FILES, STATIC
from ui.kit.head import manifest
from ui.kit.language import LANGUAGES, speaking
from ui.lobby.page import LobbyPage
from ui.notices.receiver import read_subscription
from ui.people.me import MyPage
from ui.people.private_links import AreYouPage, KeyLinkPage, SeatLinkPage
from ui.replay.page import ReplayPage
from ui.replay.shared import timeline_of
from ui.replay.timeline import Timeline
from ui.site.paths import BACKUP_PATH, HOST_PATH, SUBSCRIPTION_PATH, own_path, table_path
from ui.site.site import STATIC_PATH
from ui.site.visit import HEAD_ONLY, LANGUAGE_COOKIE, PRINT_COOKIE, PRINT_SIZES, Visit, visit_of
from ui.table.page import TablePage
from ui.tv.idle import IdleScreen
from ui.tv.table import TableScreen
from ui.web.static_pages import refusal_page, rules_page

_YEAR = 365 * 24 * 60 * 60
_ASLEEP_SECONDS = 30 * 60
"""How long a table keeps the page of a phone that has gone to sleep, so that it needs no reload."""


def _visit(request: Request) -> Visit:
    return visit_of(app.state.site, request)


def _number(request: Request, name: str) -> int | None:
    digits = re.match("[0-9]{1,6}", request.query_params.get(name, ""))
    return int(digits[0]) if digits else None


# What may be missing is looked up as a dependency: before NiceGUI makes a client for the page.
async def _table(request: Request) -> Table:
    """Chat apps and people add full stops, brackets and slashes to the end of a link."""
    link = request.path_params["link"].lstrip("/ ")
    return await _visit(request).site.lobby.table(link[:ID_LENGTH].lower())


async def _finished(request: Request) -> Table:
    table = await _table(request)
    require(table.match.status is Status.OVER, Why.NOT_ALLOWED)
    return table


async def _timeline(table: Annotated[Table, Depends(_finished)]) -> Timeline:
    return await timeline_of(table)


async def _with_room(request: Request, table: Annotated[Table, Depends(_table)]) -> Table:
    table.require_room_for(_visit(request).visitor.browser)
    return table


async def _seat_link(request: Request, chair: str, secret: str) -> tuple[Table, int, str]:
    table, secret = await _table(request), secret[:SECRET_LENGTH]
    chairs = {str(held.id): held.id for held in table.match.chairs}
    valid = chair in chairs and await seat_links.is_valid(table, chairs[chair], secret)
    require(valid, Why.LINK_SPENT)
    return table, chairs[chair], secret


async def _key_link(request: Request, player_id: str, secret: str) -> tuple[Person, str]:
    site, secret = _visit(request).site, secret[:SECRET_LENGTH]
    player = site.people.get(player_id)
    if player and await site.lobby.services.links.is_valid(key_subject(player.id), secret):
        return player, secret
    raise Refusal(Why.LINK_SPENT)


async def _offer(request: Request, secret: str) -> Offer:
    visit = _visit(request)
    return visit.site.offers.by_secret(visit.visitor.browser, secret[:SECRET_LENGTH])


async def _own_link(request: Request, secret: str) -> tuple[Person, str]:
    secret = secret[:SECRET_LENGTH]
    return _visit(request).site.devices.owner_of_link(secret), secret


async def _host_link(request: Request, secret: str) -> str:
    secret = secret[:SECRET_LENGTH]
    await _visit(request).site.host_access.subject_of(secret)
    return secret


def _tools(request: Request) -> HostTools:
    visit = _visit(request)
    return visit.site.host_access.tools(visit.visitor.browser)


async def _condition(request: Request) -> Condition:
    return await _tools(request).condition()


@ui.page("/host-link/{secret:path}")
def host_link(request: Request, client: Client, valid: Annotated[str, Depends(_host_link)]) -> None:
    HostLinkPage(_visit(request), client, valid)


@ui.page(HOST_PATH)
def host(
    request: Request, client: Client, condition: Annotated[Condition, Depends(_condition)]
) -> None:
    HostPage(_visit(request), client, condition)


@app.get(BACKUP_PATH)
async def backup(request: Request) -> Response:
    tools = _tools(request)
    pieces = () if HEAD_ONLY in request.scope else await tools.download()
    headers = {
        "Content-Disposition": time.strftime('attachment; filename="sobremesa-%Y-%m-%d.tar.gz"'),
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",  # or nginx would keep a copy on the card
    }
    return StreamingResponse(pieces, media_type="application/gzip", headers=headers)


@ui.page("/me")
def me(request: Request, client: Client, who: str = "") -> None:
    MyPage(_visit(request), client, who)


@ui.page("/device/{secret:path}")
def device_link(request: Request, client: Client, offer: Annotated[Offer, Depends(_offer)]) -> None:
    visit = _visit(request)
    AreYouPage(visit, client, offer.person, partial(visit.site.offers.take, visit.visitor, offer))


@ui.page("/back/{secret:path}")
def own_link(
    request: Request, client: Client, found: Annotated[tuple[Person, str], Depends(_own_link)]
) -> None:
    visit, (person, secret) = _visit(request), found
    AreYouPage(
        visit, client, person.id, partial(visit.site.devices.use_link, visit.visitor, secret)
    )


@ui.page("/")
def lobby(request: Request, client: Client, screen: str = "") -> None:
    LobbyPage(_visit(request), client, screen)


@ui.page("/t/{link:path}", reconnect_timeout=_ASLEEP_SECONDS)
def table(request: Request, client: Client, table: Annotated[Table, Depends(_with_room)]) -> None:
    TablePage(_visit(request), client, table, FACES)


@app.get("/join/{code:path}")
async def join(request: Request, code: str) -> Response:
    visit = _visit(request)
    found = visit.site.lobby.codes.find(visit.visitor, code)
    match_id = found if isinstance(found, str) else found.match_id
    return RedirectResponse(table_path(match_id) if match_id else f"/?screen={as_shown(code)}", 303)


@ui.page("/tv")
def idle_screen(request: Request, client: Client) -> None:
    IdleScreen(_visit(request), client)


@ui.page("/tv/{link:path}")
def table_screen(
    request: Request, client: Client, table: Annotated[Table, Depends(_with_room)]
) -> None:
    TableScreen(_visit(request), client, table, FACES)


@ui.page("/replay/{link:path}")
def replay(
    request: Request,
    client: Client,
    table: Annotated[Table, Depends(_finished)],
    states: Annotated[Timeline, Depends(_timeline)],
) -> None:
    face = FACES[table.match.game.name]
    step, tried = (_number(request, name) or 0 for name in ("step", "instead"))
    ReplayPage(_visit(request), client, table.match, face, states, step, tried)


@ui.page("/seat/{link}/{chair}/{secret:path}")
def seat_link(
    request: Request, client: Client, found: Annotated[tuple[Table, int, str], Depends(_seat_link)]
) -> None:
    SeatLinkPage(_visit(request), client, *found)


@ui.page("/key/{player_id}/{secret:path}")
def key_link(
    request: Request, client: Client, found: Annotated[tuple[Person, str], Depends(_key_link)]
) -> None:
    KeyLinkPage(_visit(request), client, *found)


@app.get("/record/{link:path}")
async def record(table: Annotated[Table, Depends(_finished)]) -> Response:
    match = table.match
    headers = {"Content-Disposition": f'attachment; filename="{file_name(match)}"'}
    return Response(export(match), media_type="application/json", headers=headers)


@app.get("/rules/{game}")
async def rules(request: Request, game: str) -> Response:
    require(game in FACES, Why.NO_SUCH_TABLE)
    return rules_page(_visit(request), FACES[game])


@app.get("/language/{language}")
async def switch_language(request: Request, language: str, back: str = "/") -> Response:
    require(language in LANGUAGES, Why.NO_SUCH_TABLE)
    return await _remember(request, LANGUAGE_COOKIE, language, back)


@app.get("/print/{size}")
async def switch_print(request: Request, size: str, back: str = "/") -> Response:
    require(size in PRINT_SIZES, Why.NO_SUCH_TABLE)
    return await _remember(request, PRINT_COOKIE, size, back)


async def _remember(request: Request, cookie: str, value: str, back: str) -> Response:
    """The one GET that may write: for a person, who takes the choice to their other devices."""
    visit = _visit(request)
    if len(here := visit.site.people.on(visit.visitor.browser)) == 1:
        await visit.site.people.change(
            here[0].id,
            lambda person: replace(person, preferences={**person.preferences, cookie: value}),
        )
    response = RedirectResponse(own_path(back), 303)
    response.headers.append("Set-Cookie", _visit(request).cookie(cookie, value))
    return response


@app.get("/manifest.webmanifest")
async def web_app_manifest(request: Request) -> Response:
    visit = _visit(request)
    with speaking(visit.language):
        return JSONResponse(manifest(visit), media_type="application/manifest+json")


@app.get("/notifier.js")
async def notifier() -> Response:
    """Outside the static folder, because a service worker's address must never change."""
    return FileResponse(FILES["notifier.js"])


@app.post(SUBSCRIPTION_PATH)
async def renew_subscription(request: Request) -> Response:
    """From the service worker. No other site's page can post JSON here, or bring the cookie."""
    visit, length = _visit(request), request.headers.get("content-length", "")
    is_json = request.headers.get("content-type") == "application/json"
    notices, browser = visit.site.notices, visit.visitor.browser
    subscriber = notices and notices.subscribers.get(browser)
    if not (notices and subscriber and is_json and visit.may_tap()):
        return Response(status_code=403)
    with suppress(Refusal, ValueError, RecursionError):
        require(int(length) <= limits.MESSAGE_BYTES, Why.MALFORMED)
        await notices.subscribe(
            browser, read_subscription(await request.json()), subscriber.language
        )
        return Response(status_code=204)
    return Response(status_code=400)


@app.get("/healthz")
async def health(run: str = "") -> Response:
    is_meant = run in ("", app.state.site.run)
    return PlainTextResponse(
        "ok" if is_meant else "another server", headers={"Access-Control-Allow-Origin": "*"}
    )


@app.exception_handler(Refusal)
async def refused(request: Request, refusal: Refusal) -> Response:
    return refusal_page(_visit(request), refusal)


@app.exception_handler(404)
async def missing(request: Request, error: Exception) -> Response:
    return refusal_page(_visit(request), Refusal(Why.NO_SUCH_TABLE))


app.add_static_files(STATIC_PATH, STATIC, max_cache_age=_YEAR)
