"""The page at a table's link, from the first seat to the result."""

from collections.abc import Callable, Iterable, Mapping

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
from ui.kit.regions import Layout, Regions
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.table.before.waiting_room import WaitingRoom
from ui.table.during.missed import Missed
from ui.table.during.other_matches import sign
from ui.table.during.reactions import reaction_buttons
from ui.table.during.stalling import Stalling
from ui.table.face import Face
from ui.table.frame import TableFrame
from ui.table.hints import Hints, hint_button
from ui.table.menu import Menu
from ui.table.part import Part


class TablePage(TableFrame):
    def __init__(
        self, visit: Visit, client: Client, table: Table, faces: Mapping[str, Face]
    ) -> None:
        super().__init__(visit, client, TableView(table, visit.visitor.browser), faces)
        face = faces[table.match.game.name]
        self._tell_all = table.tell
        self.waiting_room = WaitingRoom(self)
        self.screen = face.screen(self)
        self.missed = Missed(self, self.screen.missed)
        self._hints, self._stalling = Hints(self.screen), Stalling(self)
        self.parts += [self.waiting_room, self.screen, self.missed, Menu(self.screen)]
        self.parts += [self._hints, self._stalling]
        self.build(
            self.layout({f"stage {face.game.family}": [*face.layout, "talk"]}), self._preview
        )
        table.watch(self)
        client.on_connect(self._come_or_go)
        client.on_disconnect(self._come_or_go)
        client.on_delete(lambda: table.unwatch(self))

    def layout(self, stage: Mapping[str, Layout]) -> Layout:
        return ["bar", {"page": ["lead", "banners", "room", stage]}]

    def needs(self) -> Iterable[str]:
        styles = "table.css", "clock.css", "between.css"
        return (
            *styles,
            "calls.js",
            "clock.js",
            "sounds.js",
            "notices.js",
            "reading.js",
            *self.face.needs,
        )

    def catch_up(self) -> None:
        for part in self.parts:
            if isinstance(part, Part):
                part.catch_up()

    def turn_away(self) -> None:
        self.go_to(table_path(self.match.id))  # which now says that there is no such table

    def over_sheet(self) -> Child:
        return [self.absence.reminder(covered=True), self.missed.notes(answerable=False)]

    def gestures(self) -> frozenset[str]:
        if self.match.status is Status.PLAYING and self.seat is not None:
            return self.screen.gestures()
        # Whoever pressed Sit just as the last seat went is owed the reason.
        return frozenset() if self.match.free_seats else frozenset({"sit"})

    def draw(self) -> Regions:
        mine = any(seat in self.match.awaited for seat in self.seats)
        waiting = [*self.other_matches.waiting, *[self.match.id] * mine]
        curtain = self.shared_device.curtain()
        reminder = self.absence.reminder(covered=curtain is not None)
        banners = self.banners.draw(self.latecomers.offer()), self._stalling.draw()
        frame = {
            "bar": self._bar(),
            "banners": join(banners, reminder, self.missed.notes()),
            "signals": join(self._signals(), self.notice_offer.receiver.signals(waiting)),
        }
        if self.match.status in (Status.SEATING, Status.CANCELLED):
            return frame | {"room": self.waiting_room.draw()}
        frame["lead"] = join(self.evening.lead())
        if curtain:
            return frame | {"room": curtain}
        return frame | {"talk": self.chat.panel()} | self.game_regions()

    def game_regions(self) -> Regions:
        view, drawings = self.match.view(self.seat), self.table.drawings
        is_watching = not self.seats and self.match.status is Status.PLAYING
        if not (is_watching and self.screen.is_the_same_for_all_who_watch):
            return self.screen.draw(view)
        if self.visit.language not in drawings:
            drawings[self.visit.language] = self.screen.draw(view)
        regions: Regions = drawings[self.visit.language]
        return regions

    def _come_or_go(self) -> None:
        """Only a player's presence shows on other pages."""
        if self.seats:
            self._tell_all()
        else:
            self.refresh()

    def _bar(self) -> Markup:
        extra = None
        if self.seats and self.match.status is Status.PLAYING:
            extra = hint_button if self._hints.are_offered else reaction_buttons
        is_invited = self.match.status is Status.SEATING and not self.seats
        unread = None if is_invited else self.chat.unread()
        return self.memo(
            _bar, self.visit, self.face.title, unread, len(self.other_matches.waiting), extra
        )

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


def _bar(
    visit: Visit, title: str, unread: int | None, elsewhere: int, extra: Callable[[], Child] | None
) -> Markup:
    """Someone who has only been invited has no chat, and needs no menu."""
    return top_bar(
        visit,
        title,
        sign(elsewhere),
        extra and extra(),
        worded_button("help", _("Rules"), data_do="rules"),
        unread is not None
        and [
            worded_button("chat", _("Chat"), unread > 0 and tag("b.badge", unread), data_do="chat"),
            worded_button("menu", _("Menu"), data_do="menu"),
        ],
    )
