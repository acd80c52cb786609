"""A part of the table's page."""

from core.matches.view import MatchView
from ui.table.base import TableBase


class Part:
    """It draws something, and its `on_…` methods answer the taps on what it drew."""

    def __init__(self, page: TableBase) -> None:
        self.page = page
        self.table = page.table
        self.browser = page.browser

    @property
    def match(self) -> MatchView:
        return self.table.match

    def catch_up(self) -> None:
        """Before each drawing: the one place, outside a tap, where a part's own state changes."""
