"""The lobby: the games, this browser's matches, and the tables that anyone may join."""

from markupsafe import Markup
from nicegui import Client

from core.refusal import Why, require
from ui.faces import FACES
from ui.kit.controls import button, buttons, card, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.lobby.matches import finished_match, open_table, unfinished_match
from ui.lobby.new_table import NewTable
from ui.lobby.who import Who
from ui.site.page import SitePage
from ui.site.paths import rules_path
from ui.site.visit import Visit
from ui.table.face import Face

_FINISHED_AT_FIRST, _FINISHED_MORE, _LISTED = 5, 25, 20


class LobbyPage(SitePage):
    def __init__(self, visit: Visit, client: Client) -> None:
        super().__init__(visit, client)
        self._lobby = visit.site.lobby
        self._who = Who(self)
        self.parts += self._who.parts
        self._finished_shown = _FINISHED_AT_FIRST
        self.build(["bar", {"page": ["lobby"]}], Preview.of_site)
        self.watch_my_matches(open_tables=True)

    def draw(self) -> Regions:
        matches = self._lobby.matches_of(self.browser)
        mine = [unfinished_match(self.visit, summary) for summary in matches]
        finished = self._lobby.services.people.finished_of(self.browser, self._finished_shown + 1)
        own = {summary["id"] for summary in matches}
        listed = [summary for summary in self._lobby.listed() if summary["id"] not in own]
        lobby = join(
            self._who.banners(),
            tag("p.tagline", Preview.of_site().description),
            _list(_("My matches"), mine),
            tag("div.games", map(self._game, FACES.values())),
            _list(_("Open tables"), [open_table(self.visit, s) for s in listed[-_LISTED:]]),
            _list(
                _("Finished matches"),
                [finished_match(self.visit, s) for s in finished[: self._finished_shown]],
                len(finished) > self._finished_shown and button(_("Show more"), "more"),
            ),
            self._who.draw(),
            language_switch(self.visit),
        )
        return {"bar": top_bar(self.visit, "Sobremesa"), "lobby": lobby}

    def on_new(self, tap: Tap) -> None:
        self.sheet = self._new_table(tap, alone=False).sheet

    async def on_try(self, tap: Tap) -> None:
        new_table = self._new_table(tap, alone=True)
        if self._lobby.needs_password(self.browser):
            self.sheet = new_table.sheet
        else:
            await new_table.try_it()

    def on_more(self, tap: Tap) -> None:
        self._finished_shown += _FINISHED_MORE

    def _new_table(self, tap: Tap, *, alone: bool) -> NewTable:
        require(tap.value in FACES, Why.MALFORMED)
        self.face = FACES[tap.value]
        new_table = NewTable(self, self.face, alone=alone)
        self.parts = [*self._who.parts, new_table, new_table.identify, new_table.terms]
        return new_table

    def _game(self, face: Face) -> Markup:
        name = face.game.name
        return tag(
            "section.card.game",
            tag("div.emblem", face.emblem, aria_hidden="true"),
            tag("h2", face.title),
            tag("p", _(face.blurb)),
            buttons(
                button(_("Play {game}", game=face.title), "new", name, main=True),
                link_button(_("Rules"), self.visit.href(rules_path(name))),
            ),
            button(_("Try it against the computer"), "try", name),
        )


def _list(title: str, rows: list[Markup], *more: Child) -> Child:
    return bool(rows) and card(title, tag("ul.entries", (tag("li", row) for row in rows)), more)
