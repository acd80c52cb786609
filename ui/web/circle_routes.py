"""A circle's page and its CSV. A GET never joins one."""

from typing import Annotated

from fastapi import Depends
from nicegui import Client, app, ui
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from core.basics.tokens import ID_LENGTH, SECRET_LENGTH
from core.refusal import Why, require
from ui.circles.page import CirclePage
from ui.circles.spreadsheet import spreadsheet
from ui.kit.language import LANGUAGES
from ui.site.visit import visit_of


async def _circle(request: Request, link: str) -> tuple[str, str]:
    """Its id and the secret, less whatever a chat app has added to the end."""
    visit = visit_of(app.state.site, request)
    circles = visit.site.lobby.circles
    circle, secret = circles.get(link[:ID_LENGTH].lower()), link[ID_LENGTH + 1 :][:SECRET_LENGTH]
    await circles.catch_up(circle.id)  # a full disk may have kept a result out
    return circle.id, secret.lower()


@ui.page("/c/{link:path}")
def circle(
    request: Request, client: Client, found: Annotated[tuple[str, str], Depends(_circle)]
) -> None:
    CirclePage(visit_of(app.state.site, request), client, *found)


@app.get("/ledger/{circle_id}/{language}")
async def ledger(request: Request, circle_id: str, language: str) -> Response:
    require(language in LANGUAGES, Why.NO_SUCH_CIRCLE)
    visit = visit_of(app.state.site, request)
    circles = visit.site.lobby.circles
    view = circles.view(circle_id, visit.visitor.browser)
    require(visit.site.downloads.take(visit.visitor.browser), Why.TOO_FAST)
    headers = {"Content-Disposition": f'attachment; filename="sobremesa-{language}.csv"'}
    pieces = spreadsheet(view, circles.history(view.circle), language)
    return StreamingResponse(pieces, media_type="text/csv", headers=headers)
