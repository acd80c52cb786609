"""The page at a table's link, from the first seat to the result."""

from collections.abc import Iterable

from markupsafe import Markup
from nicegui import Client

from core.live.table import Table
from core.live.table_view import TableView
from core.matches.match import Status
from ui.kit.controls import worded_button
from ui.kit.head import Preview
from ui.kit.language import _, listing
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import top_bar
from ui.kit.regions import Regions
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.before.waiting_room import WaitingRoom
from ui.table.during.missed import Missed
from ui.table.during.other_matches import sign
from ui.table.face import Face
from ui.table.frame import TableFrame
from ui.table.menu import Menu
from ui.table.part import Part


class TablePage(TableFrame):
    def __init__(self, visit: Visit, client: Client, table: Table, face: Face) -> None:
        super().__init__(visit, client, TableView(table, visit.visitor.browser), face)
        self.waiting_room = WaitingRoom(self)
        self.screen = face.screen(self)
        self.missed = Missed(self, self.screen.missed)
        self.parts += [self.waiting_room, self.screen, self.missed, Menu(self)]
        stage = {f"stage {face.game.name}": [*face.layout, "talk"]}
        self.build(["bar", {"page": ["lead", "banners", "room", stage]}], self._preview)
        table.watch(self)
        client.on_connect(table.tell)
        client.on_disconnect(table.tell)
        client.on_delete(lambda: table.unwatch(self))

    def needs(self) -> Iterable[str]:
        styles = "table.css", "clock.css"
        return *styles, "calls.js", "clock.js", "notices.js", "reading.js", *self.face.needs

    def catch_up(self) -> None:
        for part in self.parts:
            if isinstance(part, Part):
                part.catch_up()

    def turn_away(self) -> None:
        self.go_to(table_path(self.match.id))  # which now says that there is no such table

    def game_menu(self) -> Child:
        return self.screen.menu()

    def over_sheet(self) -> Child:
        return [self.absence.reminder(covered=True), self.missed.notes(answerable=False)]

    def gestures(self) -> frozenset[str]:
        if self.match.status is Status.PLAYING and self.seat is not None:
            return self.screen.gestures()
        # Whoever pressed Sit just as the last seat went is owed the reason.
        return frozenset() if self.match.free_seats else frozenset({"sit"})

    def draw(self) -> Regions:
        elsewhere = len(self.other_matches.waiting)
        waiting = elsewhere + any(seat in self.match.awaited for seat in self.seats)
        owing = self.match.number > 1 and self.match.game.money
        bar = self.memo(_bar, self.visit, self.face.title, self.chat.unread(), elsewhere, owing)
        curtain = self.shared_device.curtain()
        reminder = self.absence.reminder(covered=curtain is not None)
        banners = join(self.banners.draw(self.latecomers.offer()), reminder, self.missed.notes())
        signals = join(self._signals(), self.notice_offer.receiver.signals(waiting))
        frame = {
            "bar": bar,
            "banners": banners or join(self.notice_offer.offer()),
            "signals": signals,
        }
        if self.match.status in (Status.SEATING, Status.CANCELLED):
            return frame | {"room": self.waiting_room.draw()}
        frame["lead"] = join(self.evening.lead())
        if curtain:
            return frame | {"room": curtain}
        return frame | {"talk": self.chat.panel()} | self.screen.draw(self.match.view(self.seat))

    def _signals(self) -> Markup:
        """For static/table/calls.js: the tab's title, and whether to call the player."""
        match = self.match
        mine = match.chooser in self.seats
        title = f"● {_('Your turn')} · {self.face.title}" if mine else self._title()
        # Only a game that can be timed is played in one sitting, with the phone left on the table.
        awake = bool(match.game.clocks and self.seats) and match.turn is not None
        return tag(
            "data",
            data_turn=match.turn_number,
            data_title=title,
            data_calling=mine,
            data_awake=awake,
        )

    def _title(self) -> str:
        return f"{self.face.title} · {', '.join(self.names)}"

    def _preview(self) -> Preview:
        game = self.face.title
        if not self.match.free_seats:
            return Preview(f"{game} · {listing(self.names)}", _(self.face.blurb))
        opener = self.match.chair(self.match.opener).name
        if opener:
            return Preview(
                _("{name} invites you to {game}", name=opener, game=game), _(self.face.blurb)
            )
        return Preview(_("You are invited to {game}", game=game), _(self.face.blurb))


def _bar(visit: Visit, title: str, unread: int, elsewhere: int, owing: bool) -> Markup:
    return top_bar(
        visit,
        title,
        sign(elsewhere),
        owing and worded_button("list", _("Total"), data_do="show_evening"),
        worded_button("help", _("Rules"), data_do="rules"),
        worded_button("chat", _("Chat"), unread > 0 and tag("b.badge", unread), data_do="chat"),
        worded_button("menu", _("Menu"), data_do="menu"),
    )
