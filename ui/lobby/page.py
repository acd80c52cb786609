"""The lobby: the games, this browser's matches, and the tables that anyone may join."""

import time
from collections.abc import Iterable

from nicegui import Client

from core.matches.summary import seats_held
from core.refusal import Why, require
from ui.faces import FACES
from ui.kit.assets import is_stylesheet
from ui.kit.controls import card, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.kit.time_ago import present
from ui.lobby import games
from ui.lobby.circles import MyCircles
from ui.lobby.codes import CodeEntry
from ui.lobby.matches import open_table
from ui.lobby.my_matches import MyMatches, entries
from ui.lobby.new_table import NewTable
from ui.notices.receiver import Receiver
from ui.site.avatars import avatar_of, picture
from ui.site.page import SitePage
from ui.site.paths import my_path, tv_path
from ui.site.visit import Visit
from ui.site.who.who import Who

_LISTED = 20


class LobbyPage(SitePage):
    def __init__(self, visit: Visit, client: Client, screen_code: str = "") -> None:
        super().__init__(visit, client)
        self._lobby = visit.site.lobby
        self._who, self._mine, self._circles = Who(self), MyMatches(self), MyCircles(self)
        self._codes = CodeEntry(self, screen_code)
        self._own_parts = [self._codes, *self._who.parts, self._mine, *self._circles.parts]
        self.parts = self._own_parts
        self._receiver = Receiver(self)
        self._form: NewTable | None = None
        self.build(["bar", {"page": ["lobby"]}], Preview.of_site)
        self.watch_my_matches(open_tables=True)

    def needs(self) -> Iterable[str]:
        """Each game's emblem and terms are drawn with its own styles."""
        games = (name for face in FACES.values() for name in face.needs if is_stylesheet(name))
        return "lobby.css", "notices.js", *games

    def catch_up(self) -> None:
        self._now = int(time.time())
        self._who.catch_up()
        self._codes.catch_up()

    def draw(self) -> Regions:
        mine = self._mine
        current, finished, put_away = mine.current(), mine.finished(), mine.put_away()
        circles = self._circles.draw()
        if self._codes.screen:
            current = circles = None
        if current or finished or put_away or circles:
            start: Child = games.in_brief(self.visit.language), self._codes.draw()
        else:
            start = self._codes.draw(), games.introduced(self.visit)
        who = self._who_is_here()
        rest = circles, start, self._open_tables(), finished, put_away, mine.stopped(), who
        lobby = join(
            self._who.banners(),
            self._who.adding.way_out_of_an_app() or self._who.own_link.offer(),
            tag("div.columns", current, tag("div.rest", rest, id="rest")),
            language_switch(self.visit),
        )
        bar = top_bar(self.visit, "Sobremesa", self._way_to_my_page())
        signals = self._receiver.signals(
            each["id"] for each in self._lobby.waiting_for(self.browser)
        )
        return {"bar": bar, "lobby": lobby, "signals": join(present(self._now), signals)}

    def on_new(self, tap: Tap) -> None:
        opened = (each["game"] for each in self._lobby.opened(self.browser))
        last = next((game for game in opened if FACES[game].game.family == tap.value), tap.value)
        self.sheet = self._new_table(last, alone=False).sheet

    async def on_try(self, tap: Tap) -> None:
        """Its value is the game, and perhaps the number of one of its `trial_terms`."""
        game, _space, number = tap.value.partition(" ")
        new_table = self._new_table(game, alone=True)
        others = list(FACES[game].trial_terms(self.visit.language).values())
        terms = others[int(number)] if number in map(str, range(len(others))) else None
        if self._lobby.needs_password(self.browser) or self.visit.site.people.is_shared(
            self.browser
        ):
            new_table.terms.terms = terms or new_table.terms.terms
            self.sheet = new_table.sheet
        else:
            await new_table.try_it(terms)

    def on_played_for(self, tap: Tap) -> None:
        """Another game of the same family, for the same people."""
        require(tap.value in FACES and self._form, Why.MALFORMED)
        assert self._form is not None
        before, new_table = self._form, self._new_table(tap.value, alone=False)
        new_table.carry_on_from(before)
        self.sheet = new_table.sheet

    def _who_is_here(self) -> Child:
        adding, found = self._who.adding.button(), self._circles.way_to_found()
        tv = link_button(_("Use this device as the screen"), self.visit.href(tv_path()))
        return tag("div.card.rows", self._who.returning.buttons(), adding, found, tv)

    def _way_to_my_page(self) -> Child:
        if not (here := self.visit.site.people.on(self.browser)):
            return None
        drawn = [picture(avatar_of(person, "0")) for person in here[:2]]
        return tag("a.tool.me", drawn, _("My page"), href=self.visit.href(my_path()))

    def _new_table(self, game: str, *, alone: bool) -> NewTable:
        require(game in FACES, Why.MALFORMED)
        self.face = FACES[game]
        self._form = new_table = NewTable(self, self.face, self._codes.screen, alone=alone)
        self.parts = [*self._own_parts, *new_table.parts]
        return new_table

    def _open_tables(self) -> Child:
        listed = map(self._lobby.services.people.in_summary, self._lobby.listed()[-_LISTED:])
        others = (summary for summary in listed if not seats_held(summary, self.browser))
        rows = [(summary["id"], open_table(self.visit, summary)) for summary in others]
        return bool(rows) and card(_("Open tables"), entries(rows))
