"""The table's menu, and its rules."""

from functools import partial

from core.matches import playing
from core.matches.match import Chair, Status
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, button, confirmation, fold, form, link_button, local_button
from ui.kit.icons import icon
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.navigation import language_switch
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.invite import code_field, hand_over, qr_code, typed_address
from ui.site.paths import my_path, table_path, tv_path
from ui.table.during.shared_device import who_is_it
from ui.table.frame import TableFrame
from ui.table.part import Part
from ui.table.screen import Screen


class Menu(Part):
    page: TableFrame

    def __init__(self, screen: Screen) -> None:
        super().__init__(screen.page)
        self._screen = screen

    def on_menu(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    def on_rules(self, tap: Tap) -> None:
        face = self.page.face
        self.page.sheet = lambda: Sheet(_("How to play {game}", game=face.title), face.rules())

    def on_show_link(self, tap: Tap) -> None:
        link, message = self.page.link, self.page.face.title
        self.page.sheet = lambda: Sheet(
            _("This table's link"), [qr_code(self.page.visit, link), hand_over(link, message)]
        )

    def on_ask_big_screen(self, tap: Tap) -> None:
        visit = self.page.visit
        about = _(
            "Open {address} on the television, and type the code that it shows.",
            address=Verbatim(typed_address(visit) + tv_path()),
        )
        here = link_button(_("Use this device as the screen"), visit.href(tv_path(self.match.id)))
        body = (
            tag("p", about),
            form("show_on_screen", _("Show it there"), code_field(_("Code"))),
            here,
        )
        self.page.sheet = partial(Sheet, _("Show on a big screen"), body)

    def on_show_on_screen(self, tap: Tap) -> None:
        visit = self.page.visit
        screen = visit.site.lobby.codes.find(visit.visitor, tap.text("letters"))
        if isinstance(screen, str):
            raise Refusal(Why.NO_SUCH_CODE)
        screen.show(self.match.id)
        self.page.sheet = None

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
        page, chair = self.page, self.page.chair
        sound = (
            tag("span.if-sound", icon("sound"), _("Turn sound off")),
            tag("span.if-muted", icon("muted"), _("Turn sound on")),
        )
        tiles = (
            local_button(sound, "mute"),
            button([icon("screen"), _("Show on a big screen")], "ask_big_screen"),
            button([icon("link"), _("This table's link")], "show_link"),
        )
        is_mine = chair is not None and not page.is_anybodys
        is_playing = is_mine and self.match.status is Status.PLAYING
        rows = (
            is_playing and [page.absence.nudge(), self._screen.options()],
            page.evening.way_in(),
            page.circle.way_in(),
            chair is not None and [page.notice_offer.in_menu(), page.who.adding.button()],
        )
        terms = page.face.describe_terms(self.match.terms)
        body = [
            tag("div.tiles-row", tiles),
            who_is_it(page) or (chair is not None and self._sharer(chair)),
            tag("div.rows", rows),
            terms and fold(_("Settings"), terms),
            language_switch(page.visit),
            is_playing and tag("div.buttons.leaving", self._ways_out()),
        ]
        return Sheet(_("Menu"), body)

    def _sharer(self, chair: Chair) -> Child:
        page, name = self.page, self.page.names[self.match.seat_of(chair.id)]
        leave = link_button(
            _("Take {name} off this device", name=name), page.visit.href(my_path(chair.logged[0]))
        )
        own = tag("div.rows", page.shared_device.hiding(), leave)
        return len(page.seats) > 1 and [tag("h3", name), own]

    def _ways_out(self) -> Child:
        may_call_off = self.match.is_opener(self.browser) and self.match.can_call_off
        return [
            button(_("Put away for now"), "put_away"),
            may_call_off and button(_("Call it off"), "ask_call_off"),
            (self.page.seat is not None or self.match.resting) and self._screen.menu(),
        ]
