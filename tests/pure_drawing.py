"""A server's prelude that draws each page twice, and fails if drawing changed anything.

The shared server runs it, so every screen that any test visits is checked.
"""

from copy import copy

from ui.kit.page import Page


def _state(page):
    place = getattr(page, "table", None)
    owners = [page, *page.parts, *([place.croupier] if place else [])]
    return [
        {name: copy(v) if isinstance(v, list | set | dict) else v for name, v in vars(o).items()}
        for o in owners
    ]


def _draw_twice(page, draw=Page._draw_all):
    before = _state(page)
    first, second = draw(page), draw(page)
    assert _state(page) == before, "Drawing changed the page or its table"
    timeless = [{k: v for k, v in d.items() if "data-seconds" not in v} for d in (first, second)]
    assert timeless[0] == timeless[1], "Drawing twice differs from drawing once"
    return first


Page._draw_all = _draw_twice
