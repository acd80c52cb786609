"""Which of the stylesheets and scripts in static/ a page gets, and how they reach it."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from markupsafe import Markup

from ui.kit.markup import join, tag
from ui.kit.protocols import VisitLike

STATIC = Path(__file__).parents[1] / "static"
FILES = {file.name: file for file in sorted(STATIC.rglob("*.*"))}
"""A page asks for each by its name alone, whichever folder it is in."""
_ALWAYS = ("base.css", "cards.css", "controls.css", "forms.css", "people.css", "sheets.css")
_ALWAYS_RUN = (
    "aim.js",
    "connection.js",
    "device.js",
    "forms.js",
    "history.js",
    "morph.js",
    "paint.js",
    "taps.js",
)
_WRITTEN_IN = ("cookies.js", "early.js", "time-ago.js")
_NO_PAGES = ("notifier.js",)

# The games' own come last, so that they can overrule what they share.
_FIRST = (*_ALWAYS, "lobby.css", "table.css", "between.css")
_STYLESHEETS = tuple(dict.fromkeys([*_FIRST, *sorted(n for n in FILES if n.endswith(".css"))]))
_SCRIPTS = sorted({name for name in FILES if name.endswith(".js")} - {*_WRITTEN_IN, *_NO_PAGES})
EVERYTHING = (*_STYLESHEETS, *_SCRIPTS)


def styles(needs: Iterable[str]) -> Markup:
    """Written into the page, which can then be read after one round trip."""
    names = sorted({*_ALWAYS, *filter(is_stylesheet, needs)}, key=_STYLESHEETS.index)
    return tag("style", map(_text_of, names))


def scripts(visit: VisitLike, needs: Iterable[str]) -> Markup:
    """They are fetched side by side and run in one go, and then static/kit/early.js hands over."""
    wanted = {*_ALWAYS_RUN, *(name for name in needs if not is_stylesheet(name))}
    links = [visit.static(name) for name in sorted(wanted, key=_SCRIPTS.index)]
    imports = "".join(f"import {json.dumps(link)};" for link in links)
    return join(
        (tag("link", rel="modulepreload", href=link) for link in links),
        tag("script", Markup(f"{imports} handOver();"), type="module"),
    )


@cache
def first_scripts() -> Markup:
    """Written into the page, to run before it is first shown. Each is a block of its own."""
    return tag("script", (Markup(f"{{{_text_of(name)}}}") for name in _WRITTEN_IN))


def is_stylesheet(name: str) -> bool:
    return name.endswith(".css")


@cache
def _text_of(name: str) -> Markup:
    return Markup(FILES[name].read_text("utf-8"))
