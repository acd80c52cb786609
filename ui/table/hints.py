"""What a computer would do in my place. Only where no other person plays."""

from random import Random

from core.refusal import Why, require
from ui.kit.controls import worded_button
from ui.kit.language import _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.table.part import Part
from ui.table.screen import Screen


class Hints(Part):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.page)
        self._screen = screen

    @property
    def are_offered(self) -> bool:
        is_alone = sum(not chair.computer for chair in self.match.chairs) == 1
        return is_alone and self.page.seat is not None and self._screen.hint_level is not None

    async def on_ask_for_a_hint(self, tap: Tap) -> None:
        match, seat, level = self.match, self.page.seat, self._screen.hint_level
        require(seat is not None and match.chooser == seat, Why.NOT_YOUR_TURN)
        assert level is not None
        services, view = self.table.services, match.view(seat)
        rng = Random(f"{match.id} {match.turn_number}")  # asking twice gives the same one
        event = await services.think(
            (await self.table.whole()).match,
            lambda: match.game.choose(view, level, rng, services.library),
        )
        require(self.match.turn_number == match.turn_number, Why.TOO_LATE)
        self._screen.show_hint(event)


def hint_button() -> Child:
    return worded_button("hint", _("Hint"), data_do="ask_for_a_hint")
