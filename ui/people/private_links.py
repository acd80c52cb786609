"""The pages behind a private link. Opening one does nothing: chat apps open links by themselves."""

from collections.abc import Awaitable, Callable

from nicegui import Client

from core.basics.person import Person
from core.live import seat_links
from core.live.table import Table
from ui.kit.controls import button, card, form, hint, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.site.device_names import name_of
from ui.site.page import SitePage
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.site.who.part import key_of
from ui.table.names import names_of

_LAYOUT: Layout = ["bar", {"page": ["room"]}]


class SeatLinkPage(SitePage):
    def __init__(self, visit: Visit, client: Client, table: Table, chair: int, secret: str) -> None:
        super().__init__(visit, client)
        self._table, self._chair, self._secret = table, chair, secret
        self._name_at = table.match.chairs, table.match.seat_of(chair)
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        chairs, seat = self._name_at
        text = _("This link puts {name}'s seat in this browser.", name=names_of(chairs)[seat])
        offer = card(_("Your seat"), tag("p", text), button(_("Play here"), "redeem", main=True))
        return _framed(self.visit, offer)

    async def on_redeem(self, tap: Tap) -> None:
        await seat_links.redeem(self._table, self.visit.visitor, self._chair, self._secret)
        self.go_to(table_path(self._table.match.id))


class AreYouPage(SitePage):
    """Behind the link from another device, and behind a person's own."""

    def __init__(
        self, visit: Visit, client: Client, person_id: str, come_in: Callable[[], Awaitable[None]]
    ) -> None:
        super().__init__(visit, client)
        self._person_id, self._come_in = person_id, come_in
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        person, lobby = self.visit.site.people.get(self._person_id), self.visit.href("/")
        assert person is not None
        name = name_of(person)
        if self.browser in person.browsers:
            home = link_button(_("Go to the lobby"), lobby, main=True)
            return _framed(self.visit, card(_("You are in, {name}", name=name), home))
        yes = button(_("Yes, I am {name}", name=name), "be_me", main=True)
        offer = card(
            _("Are you {name}?", name=name),
            tag("p", _("This device will have all of {name}'s matches.", name=name)),
            tag("div.menu", yes, link_button(_("No, go back"), lobby)),
        )
        return _framed(self.visit, offer)

    async def on_be_me(self, tap: Tap) -> None:
        await self._come_in()
        self.go_to("/")


class KeyLinkPage(SitePage):
    """Behind the host's link for a person."""

    def __init__(self, visit: Visit, client: Client, person: Person, secret: str) -> None:
        super().__init__(visit, client)
        self._person, self._secret = person, secret
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        person, name = self._person, name_of(self._person)
        body = [
            tag("p", _("This device will have all of {name}'s matches.", name=name)),
            not person.nickname and key_of(person, _("The new key"), new=True),
            hint(_("Every other device will be put out, and any private link will stop working.")),
        ]
        asked = form("reset_key", _("Yes, I am {name}", name=name), body)
        return _framed(self.visit, card(_("Are you {name}?", name=name), asked))

    async def on_reset_key(self, tap: Tap) -> None:
        visitor, keys = self.visit.visitor, self.visit.site.keys
        await keys.start_afresh(visitor, self._person.id, self._secret, tap.text("key"))
        self.go_to("/")


def _framed(visit: Visit, offer: Child) -> Regions:
    return {"bar": top_bar(visit, "Sobremesa"), "room": join(offer, language_switch(visit))}
