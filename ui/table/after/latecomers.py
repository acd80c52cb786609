"""Someone with no seat asks to play the next match."""

from functools import partial

from markupsafe import Markup

from core.matches import rematches
from core.matches.entries import Latecomer
from core.matches.match import Status
from ui.kit.controls import Sheet, button, form, hint
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.after.circle import TableCircle
from ui.table.after.evening import TableEvening
from ui.table.base import TableBase
from ui.table.part import Part


class Latecomers(Part):
    def __init__(self, page: TableBase, evening: TableEvening, circle: TableCircle) -> None:
        super().__init__(page)
        self._evening, self._circle = evening, circle

    def offer(self) -> Child:
        """For a spectator's banner."""
        if self.match.status is Status.SEATING or not self._may_ask:
            return None
        if self._queued:
            return [tag("p", _("You have asked to play the next match.")), self._take_back()]
        return button(_("Play the next match"), "next_one", main=True)

    def at_a_full_table(self) -> Child:
        """In the waiting room."""
        if not self.match.follows:
            return hint(_("Every seat is taken."))
        if self._queued:
            return [hint(_("You will get the first seat that comes free.")), self._take_back()]
        return self._form(_("Ask for a seat"))

    def on_next_one(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    async def on_ask_for_next(self, tap: Tap) -> None:
        async with self.page.name_form.introduce(self.match.game, tap) as (applicant, remember):
            if self._circle.asks_about_namesakes(applicant):
                return
            propose = self.page.face.for_players
            ask = partial(rematches.ask_for_next, applicant=applicant, propose=propose)
            ask((await self.table.whole()).match)  # refuses before anyone is made a person
            if remember:
                await remember()
            await self.table.do(ask)
        self.page.sheet = None

    async def on_leave_queue(self, tap: Tap) -> None:
        await self.table.do(rematches.leave_queue, self._holders)

    @property
    def _may_ask(self) -> bool:
        """Here, and not at a table that has taken this one's place."""
        if self.page.seats or self.match.status is Status.CANCELLED:
            return False
        if not self.match.rematch:
            return True
        evening = self._evening.evening
        return evening.now is None and evening.latest["id"] == self.match.id

    @property
    def _holders(self) -> list[str]:
        return self.table.services.people.holders_for(self.browser)

    @property
    def _queued(self) -> list[Latecomer]:
        return [each for each in self.match.queue if each["holder"] in self._holders]

    def _sheet(self) -> Sheet | None:
        if not self._may_ask:
            return None
        about = hint(_("The players will see that you are waiting. You accept the settings then."))
        return Sheet(_("Play the next match"), [about, self._form(_("Count me in"))])

    def _form(self, label: str) -> Markup:
        fields = tag("div", self.page.name_form.fields(self.match.game), id="who-next")
        return form("ask_for_next", label, fields)

    def _take_back(self) -> Markup:
        return button(_("Never mind"), "leave_queue")
