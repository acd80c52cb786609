"""Short lines that teach a newcomer during a first match. Nobody waits for them to be read."""

from dataclasses import replace

from core.games import GAMES
from ui.kit.controls import icon_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.part import Part

_LOOKED_BACK = 10


class Tips(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._people = self.table.services.people
        self._skipped = f"skipped the tips of {self.match.game.family}"
        self.are_wanted: bool | None = None
        """None until this browser has a seat."""

    def catch_up(self) -> None:
        if self.are_wanted is None and self.page.seats:
            self.are_wanted = self._is_new()

    def line(self, text: str, about: str) -> Child:
        """`about` names the thing that the stylesheet makes stand out."""
        return self.are_wanted and tag(
            "div.tip", tag("p", text, role="status"), self.skip(), data_tip=about
        )

    def skip(self) -> Child:
        return icon_button("close", _("Skip the tips"), data_do="skip_tips")

    async def on_skip_tips(self, tap: Tap) -> None:
        self.are_wanted = False
        for person in self._people.on(self.browser)[:1]:
            await self._people.change(
                person.id, lambda p: replace(p, preferences={**p.preferences, self._skipped: "yes"})
            )

    def _is_new(self) -> bool:
        if any(self._skipped in person.preferences for person in self._people.on(self.browser)):
            return False
        finished = self._people.finished_of(self.browser, _LOOKED_BACK)
        return all(GAMES[each["game"]].family != self.match.game.family for each in finished)
