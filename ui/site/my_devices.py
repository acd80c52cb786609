"""Adding a device and removing one, and being told of a new one: on any page that a person has."""

from dataclasses import replace
from functools import partial

from core import limits
from core.basics.person import Person
from core.basics.tokens import derived_id
from core.people.devices import Offer
from core.people.recognition import people_at
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, banner, button, buttons, form, hint, key_field, link_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.device_names import device_name, name_of
from ui.site.invite import hand_over, qr_code
from ui.site.page import SitePage
from ui.site.paths import device_link_path, my_path


def handle(person: Person, browser_or_guest: str) -> str:
    """Names a device or a guest to a page, without sending its fingerprint or its id."""
    return derived_id(person.id + browser_or_guest)


class MyDevices:
    def __init__(self, page: SitePage) -> None:
        self._page = page
        self._visit, self._browser = page.visit, page.browser
        self._people, self._devices = page.visit.site.people, page.visit.site.devices

    @property
    def here(self) -> list[Person]:
        return people_at(self._people, self._browser)

    def links(self) -> Child:
        return buttons(self.adding(), link_button(_("My page"), self._visit.href(my_path())))

    def adding(self) -> Child:
        return button(_("Use on another device"), "another_device")

    def arrivals(self) -> Child:
        """A device that came in by the key is told to the others, until one of them answers."""
        return [
            banner(
                _(
                    "{device} has come in with {name}'s key.",
                    device=device_name(device.agent),
                    name=name_of(person),
                ),
                button(_("That was me"), "own_device", handle(person, browser)),
                button(_("Remove it"), "ask_remove_device", handle(person, browser)),
            )
            for person in self._people.on(self._browser)
            for browser, device in person.devices.items()
            if not device.announced and browser != self._browser
        ]

    def on_another_device(self, tap: Tap) -> None:
        self._page.sheet = self._whose

    async def on_show_code(self, tap: Tap) -> None:
        choices = self._visit.choices

        def with_choices(person: Person) -> Person:
            return replace(person, preferences={**choices, **person.preferences})

        await self._devices.change(self._browser, tap.value, with_choices)
        self._page.sheet = partial(self._code, await self._devices.offer(self._browser, tap.value))

    async def on_own_device(self, tap: Tap) -> None:
        person, device = self._named(tap.value)
        await self._devices.announce(self._browser, person.id, device)

    def on_ask_remove_device(self, tap: Tap) -> None:
        self._named(tap.value)
        self._page.sheet = partial(self._removal, tap.value)

    async def on_remove_device(self, tap: Tap) -> None:
        person, device = self._named(tap.value)
        await self._devices.remove(self._visit.visitor, person.id, device, tap.text("key"))
        self._page.sheet = None
        if not self.here:
            self._page.go_to("/")

    def _whose(self) -> Sheet | None:
        if not (here := self.here):
            return None
        about = _("The other device gets all of that person's matches, and plays as them.")
        whose = (
            button(_("I am {name}", name=name_of(p)), "show_code", p.id, main=True) for p in here
        )
        return Sheet(_("Use on another device"), [tag("p", about), tag("div.menu", whose)])

    def _code(self, offer: Offer) -> Sheet | None:
        person = next((person for person in self.here if offer.person in person.ids), None)
        if person is None:
            return None
        if not self._devices.is_open(offer):
            return Sheet(
                _("Use on another device"),
                tag("p", _("That code has been used, or has expired."), role="status"),
            )
        link = self._visit.url(device_link_path(offer.secret))
        warning = _(
            "Whoever uses this plays as {name}. It works once, for up to {minutes} minutes.",
            name=name_of(person),
            minutes=limits.PROOF_MINUTES,
        )
        body = [
            tag("p.warning", warning),
            qr_code(link),
            hint(_("Or, on the other device, tap “I have played here before” and type:")),
            tag("p.code", f"{offer.code[:4]} {offer.code[4:]}".upper(), translate="no"),
            hand_over(link),
        ]
        return Sheet(_("Use on another device"), body)

    def _removal(self, named: str) -> Sheet | None:
        try:
            person, device = self._named(named)
        except Refusal:
            return None
        which = (
            _("this device")
            if device == self._browser
            else device_name(person.device(device).agent)
        )
        last = person.nickname and len(person.browsers) == 1
        body = [
            tag("p", _("It will lose all of {name}'s matches at once.", name=name_of(person))),
            last
            and tag(
                "p.warning",
                _(
                    "They are on no other device. "
                    "Only an opponent or the host could give them back."
                ),
            ),
            self._devices.needs_key(self._browser, person, device)
            and key_field(_("Personal key"), "key"),
        ]
        return Sheet(
            _("Remove {device}?", device=which),
            form("remove_device", _("Remove it"), body, value=named),
        )

    def _named(self, named: str) -> tuple[Person, str]:
        for person in self.here:
            for browser in person.browsers:
                if handle(person, browser) == named:
                    return person, browser
        raise Refusal(Why.TOO_LATE)
