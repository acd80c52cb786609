"""A big screen with no table yet. The first phone to use its code chooses the game."""

from collections.abc import Iterable

from nicegui import Client

from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import tag
from ui.kit.regions import Regions
from ui.site.invite import ways_to_join
from ui.site.page import SitePage
from ui.site.paths import join_path, tv_path
from ui.site.visit import Visit
from ui.tv.parts import sound_button


class IdleScreen(SitePage):
    def __init__(self, visit: Visit, client: Client) -> None:
        super().__init__(visit.as_nobody(), client)
        self.match_id: str | None = None
        self._code, release = visit.site.lobby.codes.for_screen(self.browser, self)
        client.on_delete(release)
        self.build([{"page tv": ["room"]}], Preview.of_site)

    def needs(self) -> Iterable[str]:
        return "table.css", "between.css", "tv.css", "sounds.js"

    def show(self, match_id: str) -> None:
        self.match_id = match_id
        self.go_to(tv_path(match_id))
        self.visit.site.lobby.viewers.tell(self._code)  # others may be choosing too

    def draw(self) -> Regions:
        visit = self.visit
        ways = ways_to_join(visit, visit.url(join_path(self._code)), self._code)
        about = tag("p", _("The first phone to come chooses the game."))
        room = tag("section", tag("h1", "Sobremesa"), about, ways, sound_button())
        return {"room": room, "signals": tag("data", data_awake=True)}
