"""When one of three or more has not moved for a week: the warning, and putting them out."""

import time

from core.matches import stalling
from ui.kit.controls import banner, button
from ui.kit.language import _, listing
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.table.part import Part


class Stalling(Part):
    def catch_up(self) -> None:
        self._now = time.time()

    def draw(self) -> Child:
        stall, own = self.match.stall, set(self.page.seats) - self.match.left
        if not (stall and own and stall.is_long(self._now)):
            return None
        name = self.page.names[stall.seat]
        if stall.seat in own:
            return bool(stall.warned) and banner(warning())
        if stall.is_ripe(self._now):
            out = button(_("Put them out"), "put_out_staller")
            return banner(_("{name} has had a day's warning, and has not moved.", name=name), out)
        if own.intersection(stall.yet_to_warn):
            warn = button(_("Ask to go on without them"), "warn_staller")
            return banner(_("{name} has not moved for a week.", name=name), warn)
        others = listing(self.page.names[seat] for seat in stall.yet_to_warn)
        told = _("{name} has been warned, and has a day to move.", name=name)
        return banner(
            " ".join([told, _("Yet to agree: {names}.", names=others)]) if others else told
        )

    async def on_warn_staller(self, tap: Tap) -> None:
        await self.table.do(stalling.warn, self.browser, tap.turn_number, time.time())

    async def on_put_out_staller(self, tap: Tap) -> None:
        await self.table.do(stalling.put_out, self.browser, tap.turn_number, time.time())


def warning() -> str:
    return _("The others want to go on without you. Move within a day to stay in.")
