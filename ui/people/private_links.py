"""The pages behind a private link. Opening one does nothing: chat apps open links by themselves."""

from nicegui import Client

from core.basics.person import Person
from core.live import seat_links
from core.live.table import Table
from core.people.devices import Offer
from ui.kit.controls import button, card, form, hint, key_field, link_button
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
        await seat_links.redeem(
            self._table, self.browser, self._chair, self._secret, self.visit.visitor.agent
        )
        self.go_to(table_path(self._table.match.id))


class DeviceLinkPage(SitePage):
    def __init__(self, visit: Visit, client: Client, offer: Offer) -> None:
        super().__init__(visit, client)
        self._offer, self._devices = offer, visit.site.devices
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        person = self.visit.site.people.get(self._offer.person)
        assert person is not None
        name = name_of(person)
        other = self._devices.already_here(self.browser, self._offer)
        if other and not self._devices.is_plainly_the_same(other, self._offer):
            them = {"name": name, "other": name_of(other)}
            answers = [
                button(_("Yes, and I am {other} too", **them), "be_me", other.id, main=True),
                button(_("Yes, and {other} is someone else", **them), "be_me"),
            ]
        else:
            answers = [
                button(
                    _("Yes, I am {name}", name=name),
                    "be_me",
                    other.id if other else None,
                    main=True,
                )
            ]
        offer = card(
            _("Are you {name}?", name=name),
            tag("p", _("This device will have all of {name}'s matches.", name=name)),
            bool(other) and hint(_("Any that you have played here come along.")),
            tag("div.menu", answers, link_button(_("No, go back"), self.visit.href("/"))),
        )
        return _framed(self.visit, offer)

    async def on_be_me(self, tap: Tap) -> None:
        await self._devices.take(self.visit.visitor, self._offer, along=tap.value)
        self.go_to("/")


class KeyLinkPage(SitePage):
    def __init__(self, visit: Visit, client: Client, player: Person, secret: str) -> None:
        super().__init__(visit, client)
        self._player, self._secret = player, secret
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        key = key_field(_("Personal key"), "key", new=True)
        title = _("A new key for {name}", name=name_of(self._player))
        offer = card(
            title,
            form(
                "reset_key", _("Save the key"), key, hint(_("Every other device will be put out."))
            ),
        )
        return _framed(self.visit, offer)

    async def on_reset_key(self, tap: Tap) -> None:
        players = self.visit.site.players
        await players.reset_key(
            self.browser, self._player.id, self._secret, tap.text("key"), self.visit.visitor.agent
        )
        self.go_to("/")


def _framed(visit: Visit, offer: Child) -> Regions:
    return {"bar": top_bar(visit, "Sobremesa"), "room": join(offer, language_switch(visit))}
