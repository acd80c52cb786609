"""A part of the table's page."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING

from core.matches.match import Match

if TYPE_CHECKING:
    from ui.table.page import TablePage


class Part:
    """It draws something, and its `on_…` methods answer the taps on what it drew."""

    def __init__(self, page: TablePage) -> None:
        self.page: TablePage = weakref.proxy(page)  # which owns this part: see ui/web/sweeper.py
        self.table = page.table
        self.browser = page.browser

    @property
    def match(self) -> Match:
        return self.table.match
