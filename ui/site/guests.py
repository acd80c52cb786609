"""Putting a guest out of my seats, from a table or from my page."""

from functools import partial

from core.people import guests
from core.people.people import People
from core.people.recognition import people_at
from core.refusal import Why, require
from ui.kit.controls import Sheet, button, buttons
from ui.kit.language import _
from ui.kit.markup import tag
from ui.kit.tap import Tap
from ui.site.device_names import device_name
from ui.site.my_devices import handle
from ui.site.page import SitePage


def guest_name(people: People, holder: str) -> str:
    """By their device, since anyone can take any name."""
    guest = people.get(holder)
    return device_name(guest.device(guest.browsers[0]).agent if guest and guest.browsers else "")


class Guests:
    FINISHED_MATCHES = 20
    """In how many of a person's finished matches guests are looked for."""

    def __init__(self, page: SitePage) -> None:
        self._page = page
        self._people, self._browser = page.visit.site.people, page.browser
        self._chosen = "", ""

    def ask(self, person_id: str, guest: str) -> None:
        self._chosen = person_id, guest
        self._page.sheet = partial(_question, guest_name(self._people, guest))

    def on_ask_turn_out(self, tap: Tap) -> None:
        found = [
            (person.id, guest)
            for person in people_at(self._people, self._browser)
            for seat in guests.seats_of(self._people, person, self.FINISHED_MATCHES)
            for guest in seat.guests
            if handle(person, guest) == tap.value
        ]
        require(found, Why.TOO_LATE)
        self.ask(*found[0])

    async def on_revoke(self, tap: Tap) -> None:
        await self._page.visit.site.devices.turn_out(self._browser, *self._chosen)
        self._page.sheet = None


def _question(name: str) -> Sheet:
    answers = button(_("No, go back"), "close"), button(_("Remove it"), "revoke", main=True)
    about = tag("p", _("It will lose every seat of yours that it was let into."))
    return Sheet(_("Remove {device}?", device=name), [about, buttons(answers)])
