"""The part of a table's page that a game draws."""

from collections.abc import Sequence
from typing import Any

from core.matches.match import PlayedFor
from ui.kit.markup import Child
from ui.kit.regions import Regions
from ui.table.frame import TableFrame
from ui.table.part import Part


class Screen(Part):
    page: TableFrame

    def draw(self, view: Any) -> Regions:
        """Changes nothing. A region that is left out is drawn empty."""
        raise NotImplementedError

    def gestures(self) -> frozenset[str]:
        """The taps that it takes right now and that no button offers."""
        return frozenset()

    def menu(self) -> Child:
        """Its own buttons in the table's menu."""
        return None

    def missed(self, seat: int, ended: range, played: Sequence[PlayedFor]) -> Child:
        """For a player who returns: the deals that have ended, and the turns taken for them."""
        return None
