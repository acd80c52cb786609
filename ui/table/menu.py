"""The table's menu, and its rules."""

from functools import partial

from core.matches import playing
from core.matches.match import Chair, Status
from ui.kit.controls import Sheet, button, confirmation, link_button, local_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.navigation import language_switch
from ui.kit.tap import Tap
from ui.site.invite import hand_over, qr_code
from ui.site.paths import my_path, table_path
from ui.table.during.shared_device import who_is_it
from ui.table.frame import TableFrame
from ui.table.part import Part


class Menu(Part):
    page: TableFrame

    def on_menu(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    def on_rules(self, tap: Tap) -> None:
        face = self.page.face
        self.page.sheet = lambda: Sheet(_("How to play {game}", game=face.title), face.rules())

    def on_show_link(self, tap: Tap) -> None:
        link, message = self.page.link, self.page.face.title
        self.page.sheet = lambda: Sheet(
            _("This table's link"), [qr_code(link), hand_over(link, message)]
        )

    async def on_put_away(self, tap: Tap) -> None:
        await self.table.do(playing.put_away, self.browser)
        self.page.go_to("/")

    def on_ask_call_off(self, tap: Tap) -> None:
        self.page.sheet = partial(
            confirmation,
            _("Call the match off?"),
            _("If the wrong person sat down: it ends with no result, and you get a new link."),
            _("Call it off"),
            "call_off",
        )

    async def on_call_off(self, tap: Tap) -> None:
        visit = self.page.visit
        table = await visit.site.lobby.call_off(visit.visitor, await self.table.whole())
        self.page.sheet = None
        self.page.go_to(table_path(table.match.id))

    def _sheet(self) -> Sheet:
        chair = self.page.chair
        mute = [tag("span.if-sound", _("Turn sound off")), tag("span.if-muted", _("Turn sound on"))]
        options = tag(
            "div.menu",
            self.page.evening.way_in(),
            self.page.circle.way_in(),
            button(_("This table's link"), "show_link"),
            local_button(mute, "mute"),
            chair is not None and self.page.notice_offer.in_menu(),
            chair is not None and self.page.who.adding.button(),
            who_is_it(self.page) or (chair is not None and self._own(chair)),
        )
        terms = self.page.face.describe_terms(self.match.terms)
        body = [options, terms, language_switch(self.page.visit)]
        return Sheet(_("Menu"), body)

    def _own(self, chair: Chair) -> Child:
        page, shared = self.page, len(self.page.seats) > 1
        name = page.names[self.match.seat_of(chair.id)]
        leave = link_button(
            _("Take {name} off this device", name=name), page.visit.href(my_path(chair.logged[0]))
        )
        return [
            shared and [tag("h3", name), page.shared_device.hiding(), leave],
            self.match.status is Status.PLAYING and self._during_play(),
        ]

    def _during_play(self) -> Child:
        may_call_off = self.match.is_opener(self.browser) and self.match.can_call_off
        return [
            self.page.absence.nudge(),
            button(_("Put away for now"), "put_away"),
            may_call_off and button(_("Call it off"), "ask_call_off"),
            (self.page.seat is not None or self.match.resting) and self.page.game_menu(),
        ]
