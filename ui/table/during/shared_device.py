"""Several seats in one browser: whose pieces to show, and when to hide them."""

from markupsafe import Markup

from core.matches.match import Status
from ui.kit.controls import button, buttons, card, hint, link_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.paths import table_path
from ui.table.base import TableBase
from ui.table.part import Part


class SharedDevice(Part):
    def __init__(self, page: TableBase, pinned: int | None) -> None:
        super().__init__(page)
        page.pinned = pinned
        self._holder: int | None = None
        """The seat whose player has said that the device is in their hands."""

    def catch_up(self) -> None:
        if self._holder is not None:
            handed_on = self._next_holder() is not None or self._holder not in self.page.seats
            self._holder = None if handed_on or self.match.resting else self._holder
        self.page.seat = self.seat_shown()
        if self.page.sheet is None or self.page.acting not in self.page.seats:
            self.page.acting = None

    def on_act_as(self, tap: Tap) -> None:
        self.page.acting = tap.number if tap.number in self.page.seats else None

    def hiding(self) -> Child:
        return self._holder is not None and button(_("Hide my pieces"), "draw_curtain")

    def on_draw_curtain(self, tap: Tap) -> None:
        self._holder = self.page.sheet = None

    def seat_shown(self) -> int | None:
        seats = self.page.seats
        if len(seats) < 2 or self.match.status is not Status.PLAYING:
            return seats[0] if seats else None
        # The table may be passing for another of them, under whose name these pieces would show.
        turn = self.match.turn
        return None if turn in seats and turn != self._holder else self._holder

    def curtain(self) -> Markup | None:
        if (seat := self._next_holder()) is None:
            return None
        name = self.page.names[seat]
        return card(
            _("Pass it to {name}", name=name),
            tag("p", _("The pieces stay hidden until the right person is looking.")),
            button(_("I am {name}", name=name), "lift_curtain", seat, main=True),
            self.tabs(),
        )

    def tabs(self) -> Child:
        held = self.match.seats_of(self.browser)
        links = (
            link_button(
                self.page.names[seat],
                self.page.visit.href(table_path(self.match.id, self.match.chairs[seat].id)),
                target="_blank",
            )
            for seat in held
        )
        return len(held) > 1 and [hint(_("Open a seat in a tab of its own:")), buttons(links)]

    def on_lift_curtain(self, tap: Tap) -> None:
        if tap.number == self._next_holder():
            self._holder = tap.number

    def _next_holder(self) -> int | None:
        """Who must be given the device now. Nobody needs it for a pass that the table makes."""
        seats = self.page.seats
        chooser = self.match.chooser if len(seats) > 1 else None
        return chooser if chooser in seats and chooser != self._holder else None


def who_is_it(page: TableBase) -> Child:
    whose = (button(_("I am {name}", name=page.names[seat]), "act_as", seat) for seat in page.seats)
    return page.is_anybodys and buttons(whose)
