"""Pages that never change once sent. They hold no NiceGUI client, so they cost no memory."""

from collections.abc import Collection

from starlette.responses import HTMLResponse

from core.refusal import Refusal, Why
from ui.kit.controls import card, link_button
from ui.kit.head import common_head
from ui.kit.language import _, speaking
from ui.kit.markup import Child, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.refusals import explain
from ui.site.visit import Visit
from ui.table.face import Face

_STATUS = {
    Why.SERVER_FULL: 503,
    Why.TOO_MANY_WATCHING: 503,
    Why.DAMAGED: 500,
    Why.LINK_SPENT: 410,
    Why.LINK_REPLACED: 410,
    Why.NOT_ALLOWED: 403,
    Why.NOT_A_MEMBER: 403,
    Why.TOO_FAST: 429,
}


def rules_page(visit: Visit, face: Face) -> HTMLResponse:
    with speaking(visit.language):
        title = _("How to play {game}", game=face.title)
        return _page(visit, title, card(None, face.rules()), 200, face.needs)


def refusal_page(visit: Visit, refusal: Refusal) -> HTMLResponse:
    with speaking(visit.language):
        help_ = _(
            "Check that the whole link was copied, or ask for it again. "
            "Tables where you have a seat are in the lobby, under My matches."
        )
        missing = refusal.code is Why.NO_SUCH_TABLE
        body = card(explain(refusal), missing and tag("p", help_))
        status = next((status for why, status in _STATUS.items() if why is refusal.code), 404)
        return _page(visit, "Sobremesa", body, status)


def failure_page(visit: Visit) -> HTMLResponse:
    with speaking(visit.language):
        body = card(_("Something went wrong on the server. Try again."))
        return _page(visit, "Sobremesa", body, 500)


def _page(
    visit: Visit, title: str, body: Child, status: int, needs: Collection[str] = ()
) -> HTMLResponse:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        common_head(visit, needs),
    )
    home = link_button(_("Go to the lobby"), visit.href("/"), main=True)
    room = tag("main.page", tag("div.room", body, home, language_switch(visit)))
    page = tag("body", tag("div.bar", top_bar(visit, title)), room)
    return HTMLResponse(f"<!doctype html>{tag('html', head, page, lang=visit.language)}", status)
