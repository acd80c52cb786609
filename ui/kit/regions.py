"""The regions of a page: each one NiceGUI element that holds HTML."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup
from nicegui import ui

from ui.kit.markup import NOTHING

Layout = Sequence["str | Mapping[str, Layout]"]
"""Region names, and boxes around them. Each name is also a class for the stylesheet.

A browser that translates the page leaves a box of the class `verbatim` alone.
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
        for name, inner in item.items():
            with ui.element().classes(name) as box:
                if "verbatim" in name.split():
                    box.props["translate"] = "no"
                _add(regions, lay_out(inner))
    return regions


def _add(regions: dict[str, Region], more: dict[str, Region]) -> None:
    if twice := regions.keys() & more.keys():
        raise ValueError(f"The layout has two regions called {min(twice)!r}")
    regions |= more
