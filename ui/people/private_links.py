"""The pages behind a private link. Opening one does nothing: chat apps open links by themselves."""

from nicegui import Client

from core.live import seat_links
from core.live.table import Table
from core.person import Person
from ui.kit.controls import button, card, field, form
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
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
        return {
            "bar": top_bar(self.visit, "Sobremesa"),
            "room": join(offer, language_switch(self.visit)),
        }

    async def on_redeem(self, tap: Tap) -> None:
        await seat_links.redeem(self._table, self.browser, self._chair, self._secret)
        self.go_to(table_path(self._table.match.id))


class KeyLinkPage(SitePage):
    def __init__(self, visit: Visit, client: Client, player: Person, secret: str) -> None:
        super().__init__(visit, client)
        self._player, self._secret = player, secret
        self.build(_LAYOUT, Preview.of_site)

    def draw(self) -> Regions:
        key = field(_("Personal key"), "key", type="password", autocomplete="new-password")
        title = _("A new key for {name}", name=self._player.name)
        offer = card(title, form("reset_key", _("Save the key"), key))
        return {
            "bar": top_bar(self.visit, "Sobremesa"),
            "room": join(offer, language_switch(self.visit)),
        }

    async def on_reset_key(self, tap: Tap) -> None:
        players = self.visit.site.players
        await players.reset_key(self.browser, self._player.id, self._secret, tap.text("key"))
        self.go_to("/")
