"""The page behind `sobremesa host-link`. As with any private link, opening it does nothing."""

from collections.abc import Iterable

from nicegui import Client

from core.basics.person import Person
from ui.kit.controls import button, card, field, form, hint
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.site.device_names import name_of
from ui.site.page import SitePage
from ui.site.paths import HOST_PATH
from ui.site.visit import Visit


class HostLinkPage(SitePage):
    def __init__(self, visit: Visit, client: Client, secret: str) -> None:
        super().__init__(visit, client)
        self._access, self._secret = visit.site.host_access, secret
        self._taken = False
        self.build(["bar", {"page": ["room"]}], Preview.of_site)

    def needs(self) -> Iterable[str]:
        return ()

    def draw(self) -> Regions:
        here = self.visit.site.people.on(self.browser)
        powers = _("The host can give any seat away, delete matches and people, and copy it all.")
        shared = _("Others play on this device too. Whoever holds it will be able to do all that.")
        elsewhere = _("If you already play on another device, open the link there instead.")
        offer = card(
            _("Become the host"),
            tag("p", powers),
            len(here) > 1 and tag("p.warning", shared),
            tag("div.menu", map(_as, here)) if here else [hint(elsewhere), _as(None)],
        )
        return {
            "bar": top_bar(self.visit, "Sobremesa"),
            "room": join(not self._taken and offer, language_switch(self.visit)),
        }

    async def on_be_host(self, tap: Tap) -> None:
        await self._access.take(self.visit.visitor, self._secret, tap.value, tap.text("name"))
        self._taken = True
        self.go_to(HOST_PATH)


def _as(person: Person | None) -> Child:
    if person and person.name:
        return button(_("I am {name}", name=name_of(person)), "be_host", person.id, main=True)
    name = field(_("Your name"), "name", autocomplete="nickname")
    return form("be_host", _("Become the host"), name, value=person.id if person else None)
