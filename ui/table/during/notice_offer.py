"""Notices at a table: the one offer of them, and their place in the menu."""

from core.matches.match import Status
from ui.kit.controls import Sheet, button, local_button
from ui.kit.language import _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.notices.choices import Choices, turn_on_button
from ui.notices.receiver import Receiver, State
from ui.table.base import TableBase
from ui.table.part import Part


class NoticeOffer(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self.receiver = Receiver(page, self.match.id)
        self.receiver.on_failure = self._explain
        self._choices = Choices(self.receiver)
        self._offering = self._has_offered = False
        page.parts.append(self._choices)

    def catch_up(self) -> None:
        receiver = self.receiver
        could_work = receiver.notices and receiver.state in (State.OFF, State.NEEDS_HOME_SCREEN)
        if not (could_work and self._is_left_waiting()):
            self._offering = False
        elif not (self._has_offered or receiver.was_offered):
            self._offering = self._has_offered = True

    def offer(self) -> Child:
        """A button, for wherever there is room for one while its player waits."""
        if not self._offering:
            return None
        if self.receiver.state is State.OFF:
            return local_button(_("Notify me"), "notify", id="notices-offer")
        return button(_("Notify me"), "show_notices", id="notices-offer")

    def in_menu(self) -> Child:
        if self.receiver.state.can_be_turned_on:
            return turn_on_button()
        return button(_("Notices"), "show_notices")

    def on_show_notices(self, tap: Tap) -> None:
        self._explain()

    def _explain(self) -> None:
        self._offering = False
        self.page.sheet = self._sheet

    def _sheet(self) -> Sheet:
        return Sheet(_("Notices"), self._choices.draw())

    def _is_left_waiting(self) -> bool:
        match, seats = self.match, self.page.seats
        if not seats or any(seat in match.awaited for seat in seats):
            return False
        if match.status is Status.SEATING:
            return True
        if match.chooser is None or (chair := match.chairs[match.chooser]).computer:
            return False
        if match.game.clocks:  # in a game of one sitting, a turn is no wait while they are here
            return not self.table.is_present(chair)
        return match.latest.get("type") in match.game.moves | match.game.replies
