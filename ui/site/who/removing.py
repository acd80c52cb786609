"""Being told that a device has come in, and putting one out."""

from functools import partial

from core.basics.person import Arrival, Person
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, banner, button, form
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.device_names import device_name, has_come_in, name_of
from ui.site.page import SitePage
from ui.site.who.own_link import OwnLink
from ui.site.who.part import WhoPart, handle, key_of


class Removing(WhoPart):
    def __init__(self, page: SitePage, own_link: OwnLink) -> None:
        super().__init__(page)
        self._own_link = own_link

    def arrivals(self) -> Child:
        """One at a time, so that they never bury the page."""
        for person in self.here:
            for arrival in person.device(self.browser).news:
                return self._arrival(person, arrival)
        return None

    async def on_own_device(self, tap: Tap) -> None:
        for person in self.here:
            for arrival in person.device(self.browser).news:
                if handle(person, arrival.browser) == tap.value:
                    await self.site.devices.note_read(self.browser, person.id, arrival.browser)

    def on_ask_remove_device(self, tap: Tap) -> None:
        self._require(tap.value)
        self.page.sheet = partial(self._question, tap.value)

    async def on_remove_device(self, tap: Tap) -> None:
        person, device = self._require(tap.value)
        await self.site.devices.remove(self.visit.visitor, person.id, device, tap.text("key"))
        self.page.sheet = None
        if device != self.browser:
            await self.site.devices.note_read(self.browser, person.id, device)
            self._own_link.after_a_loss(person)
        elif not self.here:
            self.page.go_to("/")

    def _arrival(self, person: Person, arrival: Arrival) -> Child:
        named = handle(person, arrival.browser)
        if arrival.browser not in person.browsers:
            answers = [button(_("Close"), "own_device", named)]
        else:
            mine = button(_("That was me"), "own_device", named)
            answers = [mine, button(_("Remove it"), "ask_remove_device", named)]
        return banner(has_come_in(arrival, person.name), answers)

    def _question(self, named: str) -> Sheet | None:
        if (found := self._find(named)) is None:
            return None
        person, device = found
        is_this = device == self.browser
        which = _("this device") if is_this else device_name(person.device(device).agent)
        is_the_only_way = person.nickname and len(person.browsers) == 1 and not person.link_hash
        warning = _("They are on no other device. Only the host could give them back.")
        body = [
            tag("p", _("It will lose all of {name}'s matches at once.", name=name_of(person))),
            is_the_only_way and tag("p.warning", warning),
            not is_this and self.site.keys.is_needed(self.browser, person) and key_of(person),
        ]
        asked = form("remove_device", _("Remove it"), body, value=named)
        return Sheet(_("Remove {device}?", device=which), asked)

    def _find(self, named: str) -> tuple[Person, str] | None:
        devices = ((person, browser) for person in self.here for browser in person.browsers)
        return next((each for each in devices if handle(*each) == named), None)

    def _require(self, named: str) -> tuple[Person, str]:
        if (found := self._find(named)) is None:
            raise Refusal(Why.TOO_LATE)
        return found
