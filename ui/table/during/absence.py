"""When a turn takes long: the clock, a nudge, and a stand-in for someone who has gone."""

import math

from markupsafe import Markup

from core.matches import playing
from core.matches.match import Status
from ui.kit.controls import button, icon_button, local_button
from ui.kit.language import _, listing
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.during.notice_offer import NoticeOffer
from ui.table.part import Part


class Absence(Part):
    def __init__(self, page: TableBase, notice_offer: NoticeOffer) -> None:
        super().__init__(page)
        self._notice_offer = notice_offer

    def clock(self) -> Child:
        match, croupier = self.match, self.table.croupier
        if not match.terms.clock or match.status is not Status.PLAYING:
            return None
        dial = _dial(croupier.seconds_left, running=croupier.deadline is not None)
        if match.paused:
            control = icon_button("resume", _("Start the clock"), data_do="pause", data_value=0)
        else:
            control = icon_button("pause", _("Pause the clock"), data_do="pause", data_value=1)
        return tag("div.clock", dial, self._player is not None and control)

    def reminder(self, *, covered: bool) -> Child:
        """What the table says about time. `covered` is when something hides the game's screen."""
        match, croupier, names = self.match, self.table.croupier, self.page.names
        if awaited := croupier.waits_for:
            if set(awaited).intersection(self.page.seats):
                words = _("The others are waiting. Seconds until play goes on:")
            else:
                words = _("Waiting for {name}", name=listing(names[seat] for seat in awaited))
            return _reminder(words, _dial(croupier.grace_left, running=True))
        if match.paused and match.turn is not None:
            return _reminder(self._who_paused())
        seat = match.chooser
        if seat is None or seat not in self.page.seats or croupier.deadline is None:
            return None
        if croupier.has_seen_deal(seat) and not covered:
            return None
        shared = len(self.page.seats) > 1
        words = _("It is {name}'s turn", name=names[seat]) if shared else _("Your turn")
        return _reminder(words, _dial(croupier.seconds_left, running=True))

    def remedy(self) -> Child:
        """What the others can do about a player who is away on their turn."""
        match, seat = self.match, self.match.chooser
        if seat is None or self._player is None or match.chairs[seat].computer:
            return None
        if self.table.croupier.overdue == seat:
            return button(_("Let the computer play for them"), "stand_in")
        is_away = not self.table.is_present(match.chairs[seat])
        return self._notice_offer.offer() or (is_away and self.nudge())

    def nudge(self) -> Child:
        """For a friend who has no notices."""
        seat = self.match.chooser
        if seat is None or seat in self.page.seats or self.match.chairs[seat].computer:
            return None
        text = f"{_('Your turn')}: {self.page.link}"
        return local_button(_("Nudge"), "nudge", data_text=text, data_done=_("Copied"))

    async def on_pause(self, tap: Tap) -> None:
        await self.table.do(playing.pause, self.browser, bool(tap.number), self._player)

    def on_stand_in(self, tap: Tap) -> None:
        self.table.croupier.stand_in(self.browser)

    @property
    def _player(self) -> int | None:
        """The seat that this page speaks for, of those that have not left."""
        playing = [seat for seat in self.page.seats if seat not in self.match.left]
        return self.page.seat if self.page.seat in playing else min(playing, default=None)

    def _who_paused(self) -> str:
        if (chair := self.match.paused_by) is None:
            return _("The clock is paused.")
        return _("{name} paused the clock.", name=self.page.names[self.match.seat_of(chair)])


def _reminder(words: str, dial: Child = None) -> Markup:
    return tag("div.reminder", tag("p", words, role="status"), dial)


def _dial(seconds: float, *, running: bool) -> Markup:
    """static/table/clock.js counts it down."""
    counted = f"{seconds:.1f}" if running else None
    return tag("b.dial", math.ceil(seconds), role="timer", aria_live="off", data_seconds=counted)
