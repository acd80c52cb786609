"""How long ago. Only a browser knows its own day, and how long its page has been open."""

from markupsafe import Markup

from ui.kit.markup import tag


def ago(timestamp: int) -> Markup:
    """static/kit/time-ago.js writes it, and keeps it true."""
    return tag("time", data_at=timestamp)


def present(now: int) -> Markup:
    """For a page's signals: what `ago` counts from, since the two clocks may differ."""
    return tag("data", data_now=now)
