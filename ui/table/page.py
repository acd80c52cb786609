"""The page at a table's link, from the first seat to the result."""

from markupsafe import Markup
from nicegui import Client

from core.game import Event
from core.live.table import Table
from core.matches import playing
from core.matches.match import OPENER, Chair, Match, Status
from ui.kit.controls import icon_button
from ui.kit.frame import top_bar
from ui.kit.head import Preview
from ui.kit.language import _, listing
from ui.kit.markup import tag
from ui.kit.page import Page
from ui.kit.tap import Tap
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.absence import Absence
from ui.table.admission import Admission
from ui.table.chat import Chat
from ui.table.face import Face, Regions
from ui.table.identify import Identify
from ui.table.menu import Menu
from ui.table.names import names_of
from ui.table.result import Result
from ui.table.room import Room
from ui.table.sharing import Sharing


class TablePage(Page):
    face: Face

    def __init__(
        self, visit: Visit, client: Client, table: Table, face: Face, pinned: int | None
    ) -> None:
        """`pinned` is the chair that this tab keeps to, if the browser holds several."""
        super().__init__(visit, client)
        self.table = table
        self.face = face
        self.seat: int | None = None
        """The seat whose pieces are on the screen."""
        self.identify = Identify(visit)
        self.sharing = Sharing(self, pinned)
        self.room = Room(self)
        self.chat = Chat(self)
        self.admission = Admission(self)
        self.absence = Absence(self)
        self.result = Result(self)
        self.screen = face.screen(self)
        self.parts += [self.screen, self.identify, self.sharing, self.room, self.chat]
        self.parts += [self.admission, self.absence, self.result, Menu(self)]
        stage = {f"stage {face.game.name}": [*face.layout, "talk"]}
        self.build(["bar", {"page": ["banners", "room", stage]}], self._preview)
        table.watch(self)
        client.on_connect(table.tell)
        client.on_disconnect(table.tell)
        client.on_delete(lambda: table.unwatch(self))

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def names(self) -> tuple[str, ...]:
        return self.memo(names_of, self.match.chairs)

    @property
    def chair(self) -> Chair | None:
        """The chair that this page speaks for."""
        seats = self.sharing.seats if self.seat is None else [self.seat]
        return self.match.chairs[seats[0]] if seats else None

    @property
    def link(self) -> str:
        return self.visit.url(table_path(self.match.id))

    async def move(self, tap: Tap, event: Event) -> None:
        """Send an event for this seat, on the turn that the player was looking at."""
        event = {**event, "seat": self.match.seat_of(self.chair.id) if self.chair else None}
        await self.table.do(playing.move, self.browser, tap.turn_number, event)
        self.sheet = None

    def gestures(self) -> frozenset[str]:
        if self.match.status is Status.PLAYING and self.seat is not None:
            return self.screen.gestures()
        # Whoever pressed Sit just as the last seat went is owed the reason.
        return frozenset() if self.match.free_seats else frozenset({"sit"})

    def draw(self) -> Regions:
        self.seat = self.sharing.seat_shown()
        bar = self.memo(_bar, self.visit, self.face.title, self.chat.unread())
        frame = {"bar": bar, "banners": self.admission.banners(), "signals": self._signals()}
        if self.match.status in (Status.SEATING, Status.CANCELLED):
            return frame | {"room": self.room.draw()}
        if curtain := self.sharing.curtain():
            return frame | {"room": curtain}
        return frame | {"talk": self.chat.panel()} | self.screen.draw(self.match.view(self.seat))

    def _signals(self) -> Markup:
        """For static/device.js: the tab's title, and whether to call the player's attention."""
        match = self.match
        mine = match.chooser in self.sharing.seats
        title = f"● {_('Your turn')} · {self.face.title}" if mine else self._title()
        return tag("data", data_turn=match.turn_number, data_title=title, data_calling=mine)

    def _title(self) -> str:
        return f"{self.face.title} · {', '.join(self.names)}"

    def _preview(self) -> Preview:
        game = self.face.title
        if not self.match.free_seats:
            return Preview(f"{game} · {listing(self.names)}", _(self.face.blurb))
        opener = self.match.chair(OPENER).name
        if opener:
            return Preview(
                _("{name} invites you to {game}", name=opener, game=game), _(self.face.blurb)
            )
        return Preview(_("You are invited to {game}", game=game), _(self.face.blurb))


def _bar(visit: Visit, title: str, unread: int) -> Markup:
    return top_bar(
        visit,
        title,
        icon_button("help", _("Rules"), data_do="rules"),
        icon_button("chat", _("Chat"), unread > 0 and tag("b.badge", unread), data_do="chat"),
        icon_button("menu", _("Menu"), data_do="menu"),
    )
