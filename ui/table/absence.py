"""When a turn takes long: the clock, a nudge, and a stand-in for someone who has gone."""

import math

from core.matches import playing
from core.matches.match import Status
from ui.kit.controls import button, icon_button, local_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.part import Part


class Absence(Part):
    def clock(self) -> Child:
        match, croupier = self.match, self.table.croupier
        if not match.terms.clock or match.status is not Status.PLAYING:
            return None
        seconds = croupier.seconds_left
        dial = tag(
            "b.dial",
            math.ceil(seconds),
            role="timer",
            data_seconds=f"{seconds:.1f}" if croupier.deadline else None,
        )
        if match.paused:
            control = icon_button("resume", _("Start the clock"), data_do="pause", data_value=0)
        else:
            control = icon_button("pause", _("Pause the clock"), data_do="pause", data_value=1)
        return tag("div.clock", dial, bool(self.page.chair) and control)

    def remedy(self) -> Child:
        """What the others can do about a player who is away on their turn."""
        match, seat = self.match, self.match.chooser
        if seat is None or self.page.chair is None or match.chairs[seat].computer:
            return None
        if self.table.croupier.overdue == seat:
            return button(_("Let the computer play for them"), "stand_in")
        return not self.table.is_present(match.chairs[seat]) and self.nudge()

    def nudge(self) -> Child:
        """A closed tab gets no notification, so a friend has to send one."""
        seat = self.match.chooser
        if seat is None or seat in self.page.seats or self.match.chairs[seat].computer:
            return None
        text = f"{_('Your turn')}: {self.page.link}"
        return local_button(_("Nudge"), "nudge", data_text=text, data_done=_("Copied"))

    async def on_pause(self, tap: Tap) -> None:
        await self.table.do(playing.pause, self.browser, bool(tap.number))

    def on_stand_in(self, tap: Tap) -> None:
        self.table.croupier.stand_in(self.browser)
