"""The top and the bottom of every page."""

from markupsafe import Markup

from ui.kit.language import LANGUAGES, _
from ui.kit.markup import Child, tag
from ui.kit.protocols import VisitLike


def top_bar(visit: VisitLike, title: str, *tools: Child) -> Markup:
    logo = tag("img", src=visit.static("logo.svg"), alt="", width=32, height=32)
    home = tag("a.tool", logo, href=visit.href("/"), aria_label=_("Lobby"), title=_("Lobby"))
    return tag("header", home, tag("h1", title), tools)


def language_switch(visit: VisitLike) -> Markup:
    links = (
        tag(
            "a",
            name,
            href=visit.language_href(code),
            lang=code,
            aria_current="true" if code == visit.language else None,
        )
        for code, name in LANGUAGES.items()
    )
    size, label = ("usual", _("Usual print")) if visit.large_print else ("large", _("Large print"))
    size_link = tag("a", label, href=visit.print_href(size))
    return tag("nav.languages", links, size_link, aria_label=_("Language and print"))
