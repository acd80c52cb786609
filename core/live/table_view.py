"""A table as one browser's page has it.

Drawing cannot await, and whatever reaches the game's state here is behind an await.
"""

from core.live.table import Table
from core.matches.match import Chair, Match
from core.matches.view import MatchView


class TableView:
    def __init__(self, table: Table, browser: str) -> None:
        self.do, self.refresh = table.do, table.refresh
        self.services, self.croupier = table.services, table.croupier
        self.react, self.reactions, self.drawings = table.react, table.reactions, table.drawings
        self._table, self._browser = table, browser
        self._viewed: tuple[Match, MatchView] | None = None

    @property
    def match(self) -> MatchView:
        match = self._table.match
        if self._viewed is None or self._viewed[0] is not match:
            self._viewed = match, self._table.view(self._browser)
        return self._viewed[1]

    def is_present(self, chair: Chair) -> bool:
        """Whoever reads a page is here, even before it has connected."""
        return self._browser in chair.browsers or self._table.is_present(chair)

    async def whole(self) -> Table:
        """For an action that takes more than one decision, such as a rematch."""
        return self._table
