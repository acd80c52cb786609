"""Just after coming back: who else has played on this device, and whether another is lost."""

from core.basics.person import Person
from core.people.joining import have_met, perhaps_also
from ui.kit.controls import Sheet, button, form, hint
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.device_names import device_lines, name_of
from ui.site.page import SitePage
from ui.site.who.part import WhoPart, handle, key_of


class Welcome(WhoPart):
    def __init__(self, page: SitePage) -> None:
        super().__init__(page)
        self._was_open = self._was_closed = self._is_someone_else = False

    def catch_up(self, *, quietly: bool) -> None:
        """`quietly` is for a table, where only the question of who is playing cannot wait."""
        person = self._newly_in()
        self._was_closed = bool(person) and (
            self._was_closed or (self._was_open and not self.page.sheet)
        )
        due = person and not self._was_closed and (not quietly or self._other(person))
        if due and not (self.page.sheet and self.page.sheet()):
            self.page.sheet = self._sheet
        self._was_open = bool(person) and self.page.sheet == self._sheet

    async def on_same_person(self, tap: Tap) -> None:
        if (person := self._newly_in()) and (other := self._other(person)):
            await self.site.devices.join(self.visit.visitor, person.id, other.id, tap.form)
            await self._go_on_from(person)

    async def on_two_people(self, tap: Tap) -> None:
        self._is_someone_else = True
        if person := self._newly_in():
            await self._go_on_from(person)

    async def on_settle_in(self, tap: Tap) -> None:
        if person := self._newly_in():
            await self.site.devices.settle_in(self.browser, person.id)
        self._is_someone_else = False

    async def _go_on_from(self, person: Person) -> None:
        if person.browsers == (self.browser,):
            await self.site.devices.settle_in(self.browser, person.id)

    def _newly_in(self) -> Person | None:
        return next((p for p in reversed(self.here) if p.device(self.browser).is_new), None)

    def _other(self, person: Person) -> Person | None:
        other = None if self._is_someone_else else perhaps_also(self.people, person, self.browser)
        return other if other and not have_met(self.people, person, other) else None

    def _sheet(self) -> Sheet | None:
        if (person := self._newly_in()) is None:
            return None
        other = self._other(person)
        body = (
            self._question(person, other)
            if other
            else [self._two_people(person), self._lost(person)]
        )
        return Sheet(_("You are in, {name}", name=name_of(person)), body)

    def _question(self, person: Person, other: Person) -> Child:
        name = name_of(other)
        key = [
            key_of(each, _("{name}'s key", name=name_of(each)), each.id)
            for each in self.site.devices.keys_to_join(self.browser, person, other)
        ]
        return [
            tag("p", _("{name} has played on this device. Is that you too?", name=name)),
            hint(_("If so, its matches and circles become yours.")),
            tag("div.way", form("same_person", _("Yes, that is me"), key)),
            button(_("No, that is someone else"), "two_people"),
        ]

    def _two_people(self, person: Person) -> Child:
        other = None if self._is_someone_else else perhaps_also(self.people, person, self.browser)
        return other is not None and tag(
            "p.advice",
            _("You and {name} have played each other, so you are two people.", name=name_of(other)),
        )

    def _lost(self, person: Person) -> Child:
        rows = [
            tag(
                "li.entry",
                device_lines(person.device(browser)),
                button(_("It is lost"), "ask_remove_device", handle(person, browser)),
            )
            for browser in person.browsers
            if browser != self.browser
        ]
        if not rows:
            return [
                tag("p", _("All your matches are here.")),
                button(_("Go on"), "settle_in", main=True),
            ]
        return [
            tag("p", _("All your matches are here. Have you lost one of your other devices?")),
            tag("ul.entries", rows),
            button(_("None is lost"), "settle_in", main=True),
        ]
