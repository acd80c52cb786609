"""The end of a match: who won, and what to do next."""

from markupsafe import Markup

from core.game import Outcome
from core.match import Status
from core.summary import waits_for
from ui.controls import button, buttons, link_button
from ui.language import _, listing
from ui.table.part import Part
from ui.tap import Tap
from ui.web.paths import replay_path, table_path


class Result(Part):
    def headline(self) -> str:
        outcome: Outcome = self.match.game.outcome(self.match.state)
        winners = [self.page.names[seat] for seat in outcome.winners]
        if len(winners) == len(self.match.chairs):
            return _("It is a draw")
        if len(winners) > 1:
            return _("{names} share the win", names=listing(winners))
        if self.page.device.seats == list(outcome.winners):
            return _("You win!")
        return _("{name} wins", name=winners[0])

    def options(self) -> Markup:
        rematch = self.table.house.register.get(self.match.rematch or "")
        offered = (
            rematch and rematch["status"] == Status.SEATING and waits_for(rematch, self.browser)
        )
        label = _("Accept the rematch") if offered else _("Rematch")
        return buttons(
            link_button(_("Look back"), self.page.visit.href(replay_path(self.match.id))),
            bool(self.page.chair) and button(label, "rematch", main=True),
        )

    async def on_rematch(self, tap: Tap) -> None:
        visit = self.page.visit
        table = await visit.site.lobby.rematch(visit.visitor, self.table)
        self.page.go_to(table_path(table.match.id, self.page.device.pinned))
