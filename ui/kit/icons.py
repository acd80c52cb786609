"""Icons as inline SVG: an icon font would add a third to the first load."""

from functools import cache

from markupsafe import Markup

from ui.kit.markup import tag

_PATHS = {
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "first": "M17 5l-7 7 7 7M6 5v14",
    "last": "M7 5l7 7-7 7M18 5v14",
    "close": "M6 6l12 12M18 6L6 18",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "help": "M8.5 9a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1",
    "chat": "M4 5h16v11H10l-4 4v-4H4z",
    "list": "M9 7h11M9 12h11M9 17h11M4 7h.1M4 12h.1M4 17h.1",
    "bag": "M8 7 6 3h12l-2 4c4 2 6 6 6 9 0 4-4 6-10 6S2 20 2 16c0-3 2-7 6-9zM8 7h8",
    "shuffle": "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
    "recall": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "zoom": "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    "keyboard": "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
    "book": "M12 6c-2-2-5-2-9-2v14c4 0 7 0 9 2 2-2 5-2 9-2V4c-4 0-7 0-9 2zv14",
    "hint": "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
    "screen": "M3 5h18v12H3zM8 21h8M12 17v4",
    "link": "M10 14l4-4M8 11l-2 2a3.5 3.5 0 0 0 5 5l2-2M16 13l2-2a3.5 3.5 0 0 0-5-5l-2 2",
    "sound": "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
    "muted": "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
    "yes": "M4 13l5 5L20 6",
    "pause": "M9 6v12M15 6v12",
    "resume": "M8 5l11 7-11 7z",
}


@cache
def icon(name: str) -> Markup:
    return tag("svg.icon", tag("path", d=_PATHS[name]), viewBox="0 0 24 24", aria_hidden="true")
