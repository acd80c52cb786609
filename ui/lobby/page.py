"""The lobby: the games, this browser's matches, and the tables that anyone may join."""

import time
from collections.abc import Iterable

from nicegui import Client

from core.matches.summary import seats_held
from core.refusal import Why, require
from ui.faces import FACES
from ui.kit.assets import is_stylesheet
from ui.kit.controls import buttons, card, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.kit.time_ago import present
from ui.lobby import games
from ui.lobby.circles import MyCircles
from ui.lobby.matches import open_table
from ui.lobby.my_matches import MyMatches, entries
from ui.lobby.new_table import NewTable
from ui.notices.receiver import Receiver
from ui.site.page import SitePage
from ui.site.paths import my_path
from ui.site.visit import Visit
from ui.site.who.who import Who

_LISTED = 20


class LobbyPage(SitePage):
    def __init__(self, visit: Visit, client: Client) -> None:
        super().__init__(visit, client)
        self._lobby = visit.site.lobby
        self._who, self._mine, self._circles = Who(self), MyMatches(self), MyCircles(self)
        self._own_parts = [*self._who.parts, self._mine, *self._circles.parts]
        self.parts = self._own_parts
        self._receiver = Receiver(self)
        self.build(["bar", {"page": ["lobby"]}], Preview.of_site)
        self.watch_my_matches(open_tables=True)

    def needs(self) -> Iterable[str]:
        """Each game's emblem and terms are drawn with its own styles."""
        games = (name for face in FACES.values() for name in face.needs if is_stylesheet(name))
        return "lobby.css", "notices.js", *games

    def catch_up(self) -> None:
        self._now = int(time.time())
        self._who.catch_up()

    def draw(self) -> Regions:
        mine = self._mine
        current, finished, put_away = mine.current(), mine.finished(), mine.put_away()
        circles = self._circles.draw()
        if current or finished or put_away or circles:
            start: Child = games.in_brief()
        else:
            start = tag("p.tagline", Preview.of_site().description), games.introduced(self.visit)
        who = self._who_is_here()
        rest = circles, start, self._open_tables(), finished, put_away, mine.stopped(), who
        lobby = join(
            self._who.banners(),
            self._who.adding.way_out_of_an_app() or self._who.own_link.offer(),
            tag("div.columns", current, tag("div.rest", rest, id="rest")),
            language_switch(self.visit),
        )
        bar = top_bar(self.visit, "Sobremesa")
        signals = self._receiver.signals(len(self._lobby.waiting_for(self.browser)))
        return {"bar": bar, "lobby": lobby, "signals": join(present(self._now), signals)}

    def on_new(self, tap: Tap) -> None:
        self.sheet = self._new_table(tap, alone=False).sheet

    async def on_try(self, tap: Tap) -> None:
        new_table = self._new_table(tap, alone=True)
        if self._lobby.needs_password(self.browser) or self.visit.site.people.is_shared(
            self.browser
        ):
            self.sheet = new_table.sheet
        else:
            await new_table.try_it()

    def _who_is_here(self) -> Child:
        adding, found = self._who.adding.button(), self._circles.way_to_found()
        own = adding and buttons(adding, link_button(_("My page"), self.visit.href(my_path())))
        return tag("div.menu.who-is-here", own, self._who.returning.buttons(), found)

    def _new_table(self, tap: Tap, *, alone: bool) -> NewTable:
        require(tap.value in FACES, Why.MALFORMED)
        self.face = FACES[tap.value]
        new_table = NewTable(self, self.face, alone=alone)
        self.parts = [*self._own_parts, *new_table.parts]
        return new_table

    def _open_tables(self) -> Child:
        listed = map(self._lobby.services.people.in_summary, self._lobby.listed()[-_LISTED:])
        others = (summary for summary in listed if not seats_held(summary, self.browser))
        rows = [(summary["id"], open_table(self.visit, summary)) for summary in others]
        return bool(rows) and card(_("Open tables"), entries(rows))
