"""The regions of a page: each one NiceGUI element that holds HTML."""

from collections.abc import Iterator, Mapping, Sequence

from markupsafe import Markup
from nicegui import ui

from ui.kit.markup import NOTHING, tag

Layout = Sequence["str | Mapping[str, Layout]"]
"""Region names, and boxes around them. Each name is also a class for the stylesheet.

A browser that translates the page leaves a box of the class `verbatim` alone, and a screen reader
skips a region of the class `silent`.
"""
Regions = dict[str, Markup]


class Region(ui.element, component="region.js"):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.classes(name)
        self.html = NOTHING

    def show(self, html: Markup) -> None:
        if html != self.html:
            self.html = self.props["html"] = html


def lay_out(layout: Layout) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    for item in layout:
        if isinstance(item, str):
            _add(regions, {item: Region(item)})
            continue
        for inner in item.values():
            _add(regions, lay_out(inner))
    return regions


def as_html(layout: Layout, regions: Mapping[str, Region]) -> Iterator[Markup]:
    """As they stand, for the first response. These elements stay for the life of the page."""
    for item in layout:
        if isinstance(item, str):
            role = "alert" if item == "toast" else None
            silent = "true" if "silent" in item.split() else None
            html = regions[item].html
            yield tag("div", html, class_=item, data_region=item, role=role, aria_hidden=silent)
            continue
        for name, inner in item.items():
            translate = "no" if "verbatim" in name.split() else None
            yield tag("div", as_html(inner, regions), class_=name, translate=translate)


def _add(regions: dict[str, Region], more: dict[str, Region]) -> None:
    if twice := regions.keys() & more.keys():
        raise ValueError(f"The layout has two regions called {min(twice)!r}")
    regions |= more
