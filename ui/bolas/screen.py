"""A match of Bolas on one screen."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from core.bolas.events import SeatEvent
from core.bolas.view import View
from core.matches import playing
from core.matches.match import PlayedFor
from ui.bolas import commentary, history, interludes
from ui.bolas.balls import hand
from ui.bolas.felt import felt, shows_whole_tally, tally
from ui.bolas.seats import Sitter, seats
from ui.kit.controls import Sheet, button, buttons
from ui.kit.language import _
from ui.kit.markup import Child, flags, tag
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.players import level, presence
from ui.table.screen import Screen

LAYOUT: Layout = [{"ring": ["felt", "seats"]}, {"near": ["status", "hand"]}]


class BolasScreen(Screen):
    def __init__(self, page: TableFrame) -> None:
        super().__init__(page)
        view: View | None = self.match.views.get(None)
        self._watched = view.hand_number - (not view.moves) if view else 0
        """The hand that a spectator has gone on to. The croupier knows it of each player."""

    def catch_up(self) -> None:
        if self.page.connected and self.page.seats and self._reached == self.match.deals:
            self.table.croupier.saw_deal(self.browser, self.page.seats)

    def draw(self, view: View) -> Regions:
        if view.over:
            return {"room": interludes.result(self.page, view)}
        if self._reached == 0 and not view.settlements:
            return {"room": interludes.seat_draw(self.page)}
        if view.turn is None or self._reached < view.hand_number:
            return {"room": interludes.end_of_hand(self.page, view, max(1, self._reached))}
        regions = {
            "seats": seats(
                view, [*map(self._sitter, range(len(view.counts)))], self._nearest(view)
            ),
            "felt": felt(view, self.page.absence.clock(), self.page.names),
            "status": self._status(view),
        }
        if view.seat is not None and view.seat not in view.left:
            regions["hand"] = hand(view.balls, view.playable, my_turn=view.turn == view.seat)
        return regions

    def menu(self) -> Child:
        view = self._view
        return [
            not shows_whole_tally(view) and button(_("Played so far"), "tally"),
            bool(view.settlements) and button(_("Earlier hands"), "hands"),
            view.seat not in view.left and button(_("Leave the match"), "ask_leave"),
        ]

    def missed(self, seat: int, ended: range, played: Sequence[PlayedFor]) -> Child:
        return history.missed(self.match.view(seat), self.page.names, ended, played)

    async def on_play(self, tap: Tap) -> None:
        await self._move(tap, {"type": "play", "ball": tap.number})

    async def on_go_on(self, tap: Tap) -> None:
        """The value is the hand that the player means to go on to."""
        if self.page.chair and tap.number > self.match.deals:
            await self.table.do(playing.go_on, self.browser, self.table.services.rng)
        self._watched = self.match.deals
        self.table.croupier.saw_deal(self.browser, self.page.seats, tap.number)

    def on_hands(self, tap: Tap) -> None:
        latest = tap.number if tap.value else len(self._view.settlements)
        self.page.sheet = lambda: history.earlier_hands(self._view, self.page.names, latest)

    def on_tally(self, tap: Tap) -> None:
        numbers = range(1, self._view.agreement.highest + 1)
        self.page.sheet = lambda: Sheet(_("Played so far"), tally(self._view, numbers))

    def on_ask_leave(self, tap: Tap) -> None:
        self.page.sheet = partial(self._leaving, self.page.seat)

    async def on_leave(self, tap: Tap) -> None:
        await self._move(tap, {"type": "leave"})

    async def _move(self, tap: Tap, event: SeatEvent) -> None:
        await self.page.move(tap, event)
        self.table.croupier.saw_deal(self.browser, self.page.seats)

    @property
    def _view(self) -> View:
        view: View = self.match.view(self.page.seat)
        return view

    @property
    def _reached(self) -> int:
        """The last hand that this screen has come to. Its sums stay until they are read."""
        return min(map(self.table.croupier.deal_of, self.page.seats), default=self._watched)

    def _nearest(self, view: View) -> int:
        """Whose place is at the bottom. On a shared device it may be nobody's in particular."""
        if view.seat is not None:
            return view.seat
        own = self.page.seats
        return view.turn if view.turn is not None and view.turn in own else min(own, default=0)

    def _sitter(self, seat: int) -> Sitter:
        name, chair, said = (
            self.page.names[seat],
            self.match.chairs[seat],
            self.page.chat.bubble(seat),
        )
        if seat in self.match.left:
            return Sitter(name, None, tag("small", _("has left")), said)
        stood_in = seat in self.table.croupier.stand_ins
        remark = tag("small", _("auto")) if stood_in else level(chair)
        return Sitter(name, presence(self.table, chair), remark, said)

    def _status(self, view: View) -> Markup:
        names = self.page.names
        happened = commentary.latest(view, self.match.latest, names, view.seat)
        words = tag(
            "p",
            tag("small", happened),
            tag("b", commentary.instruction(view, names)),
            role="status",
        )
        return tag("div" + flags(mine=bool(view.playable)), words, self.page.absence.remedy())

    def _leaving(self, seat: int | None) -> Sheet | None:
        """It stays open over a deal and says what has changed, so it is no `Question`."""
        view = self._view
        if view.over or seat != self.page.seat:
            return None
        dealt = view.turn is not None and self._reached < view.hand_number
        # With the hand as its value this is another button after a deal, so a late tap misses it.
        leave = button(_("Leave the match"), "leave", view.hand_number, main=True)
        body = (
            dealt and tag("p.warning", _("The next hand has been dealt."), role="alert"),
            tag("p", commentary.cost_of_leaving(view)),
            buttons(button(_("No, go back"), "close"), leave),
        )
        return Sheet(_("Leave the match?"), body)
