"""What a page says about itself: to the browser, to the home screen, and to a chat's preview."""

import json
from collections.abc import Collection
from typing import NamedTuple

from markupsafe import Markup

from ui.kit.assets import EVERYTHING, first_scripts, scripts, styles
from ui.kit.controls import card
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.protocols import VisitLike

LARGE_PRINT = "130%"
_PAPER, _NIGHT = "#f6eddf", "#1e1814"


class Preview(NamedTuple):
    title: str
    description: str

    @classmethod
    def of_site(cls) -> "Preview":
        return cls("Sobremesa", _("Table games with friends, from a link."))


def common_head(visit: VisitLike, needs: Collection[str] = EVERYTHING) -> Markup:
    return join(
        styles(needs),
        visit.large_print and tag("style", f"html {{ font-size: {LARGE_PRINT} }}"),
        tag("link", rel="icon", href=visit.static("logo.svg"), id="icon"),
        tag("meta", name="theme-color", content=_PAPER, media="(prefers-color-scheme: light)"),
        tag("meta", name="theme-color", content=_NIGHT, media="(prefers-color-scheme: dark)"),
    )


def page_head(visit: VisitLike, preview: Preview, needs: Collection[str] = EVERYTHING) -> Markup:
    image = visit.static("icon-512.png").removeprefix(visit.prefix)
    return join(
        common_head(visit, needs),
        tag("link", rel="apple-touch-icon", href=visit.static("icon-192.png")),
        tag("link", rel="manifest", href=visit.href("/manifest.webmanifest")),
        tag("meta", name="description", content=preview.description),
        tag("meta", property="og:title", content=preview.title),
        tag("meta", property="og:description", content=preview.description),
        tag("meta", property="og:url", content=visit.shared_url),
        tag("meta", property="og:image", content=visit.url(image)),
        tag("meta", name="language", content=visit.language),
        _cookies_needed(visit),
        scripts(visit, needs),
    )


def page_body(visit: VisitLike, regions: Child) -> Markup:
    return join(
        tag("p.unfit", _("Sobremesa needs JavaScript, and a browser from 2023 or later.")),
        tag("div.regions", regions, lang=visit.language),
        tag("p.offline", _("No connection. Trying again…"), role="status"),
        first_scripts(),
    )


def _cookies_needed(visit: VisitLike) -> Markup:
    """What static/kit/cookies.js shows in place of the page."""
    help_ = _("They keep your seat at a table. Allow cookies for this site, and reload the page.")
    room = tag("div.room", card(_("Sobremesa needs cookies"), tag("p", help_)))
    page = tag("main.page", room, lang=visit.language)
    return tag(
        "template",
        page,
        id="cookies-needed",
        data_trial=visit.cookie_trial,
        data_mark=visit.cookie_trial and visit.mark,
        data_new_address=visit.new_address and json.dumps(visit.new_address._asdict()),
    )


def manifest(visit: VisitLike) -> dict[str, object]:
    icons = [
        {"src": visit.static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    return {
        "name": "Sobremesa",
        "description": Preview.of_site().description,
        "lang": visit.language,
        "start_url": visit.href("/"),
        "scope": visit.href("/"),
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": icons,
    }
