"""A device that several people play on: whose pieces to show, and when to hide them."""

from markupsafe import Markup

from core.matches.match import Status
from ui.kit.controls import button, buttons, card
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.part import Part


class SharedDevice(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._holder: int | None = None
        """The seat whose player has said that the device is in their hands."""

    def catch_up(self) -> None:
        if self._holder is not None:
            handed_on = self._next_holder() is not None or self._holder not in self.page.seats
            is_between_hands = self.match.resting and len(self.page.seats) > 1
            self._holder = None if handed_on or is_between_hands else self._holder
        self.page.seat = self.seat_shown()
        if self.page.sheet is None or self.page.acting not in self.page.seats:
            self.page.acting = None

    def on_act_as(self, tap: Tap) -> None:
        self.page.acting = tap.number if tap.number in self.page.seats else None

    def hiding(self) -> Child:
        return self._holder is not None and button(_(self.page.face.hide_pieces), "draw_curtain")

    def on_draw_curtain(self, tap: Tap) -> None:
        self._holder = self.page.sheet = None

    def seat_shown(self) -> int | None:
        seats = self.page.seats
        if not self._has_to_ask:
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
        )

    def on_lift_curtain(self, tap: Tap) -> None:
        if tap.number == self._next_holder():
            self._holder = tap.number

    def _next_holder(self) -> int | None:
        """Who must be given the device now. Nobody needs it for a pass that the table makes."""
        seats = self.page.seats
        if not self._has_to_ask:
            return None
        wanted = self.match.chooser if len(seats) > 1 else seats[0]
        return wanted if wanted in seats and wanted != self._holder else None

    @property
    def _has_to_ask(self) -> bool:
        """Also with one seat here, since its opponent may play on this device at other times."""
        seats, people = self.page.seats, self.table.services.people
        is_shared = len(seats) > 1 or (bool(seats) and people.is_shared(self.browser))
        return is_shared and self.match.status is Status.PLAYING


def who_is_it(page: TableBase) -> Child:
    whose = (button(_("I am {name}", name=page.names[seat]), "act_as", seat) for seat in page.seats)
    return page.is_anybodys and buttons(whose)
