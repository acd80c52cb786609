"""The part of a table's page that a game draws."""

from collections.abc import Collection, Sequence
from typing import Any

from core.game import Event, Level
from core.matches.match import PlayedFor
from ui.kit.markup import Child
from ui.kit.regions import Regions
from ui.table.frame import TableFrame
from ui.table.part import Part


class Screen(Part):
    page: TableFrame
    hint_level: Level | None = None
    """The computer whose move `show_hint` is given. With none, the game offers no hints."""

    @property
    def is_the_same_for_all_who_watch(self) -> bool:
        """If so, one drawing serves every watcher of a language."""
        return False

    def draw(self, view: Any) -> Regions:
        """Changes nothing. A region that is left out is drawn empty."""
        raise NotImplementedError

    def gestures(self) -> frozenset[str]:
        """The taps that it takes right now and that no button offers."""
        return frozenset()

    def menu(self) -> Child:
        """Its ways out of a match, for the foot of the table's menu."""
        return None

    def options(self) -> Child:
        """Its other buttons in that menu."""
        return None

    def show_hint(self, event: Event) -> None:
        raise NotImplementedError

    def losers(self, view: Any) -> Collection[int]:
        """The seats that come last in a result, whatever their scores."""
        return ()

    def last_scene(self, view: Any) -> Child:
        """Beside the result on a big screen."""
        return None

    def missed(self, seat: int, ended: range, played: Sequence[PlayedFor]) -> Child:
        """For a player who returns: the deals that have ended, and the turns taken for them."""
        return None
