"""A match of Bolas on one screen."""

from functools import partial

from markupsafe import Markup

from core.bolas.view import View
from core.matches import playing
from ui.bolas import commentary, interludes
from ui.bolas.balls import hand
from ui.bolas.felt import felt
from ui.bolas.seats import Sitter, seats
from ui.bolas.sums import hand_card
from ui.kit.controls import Sheet, button, confirmation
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
        self._seen = view.hand_number - (not view.moves) if view else 0
        """The last hand that this screen has been shown. What came before it stays until read."""

    def catch_up(self) -> None:
        view: View | None = self.match.views.get(None)
        at_the_hand = view and view.turn is not None and self._seen == view.hand_number
        if at_the_hand and self.page.connected and not self.page.sharing.curtain():
            self.table.croupier.saw_deal(self.browser)

    def draw(self, view: View) -> Regions:
        if view.over:
            return {"room": interludes.result(self.page, view)}
        if self._seen == 0 and not view.settlements:
            return {"room": interludes.seat_draw(self.page)}
        if view.turn is None or self._seen < view.hand_number:
            number = max(1, min(self._seen, len(view.settlements)))
            return {"room": interludes.end_of_hand(self.page, view, number)}
        regions = {
            "seats": seats(view, self._sitters(), view.seat or 0),
            "felt": felt(view, self.page.absence.clock(), self.page.names),
            "status": self._status(view),
        }
        if view.seat is not None and view.seat not in view.left:
            regions["hand"] = hand(view.balls, view.playable, my_turn=view.turn == view.seat)
        return regions

    def menu(self) -> Child:
        view: View = self.match.view(self.page.seat)
        return [
            bool(view.settlements) and button(_("Earlier hands"), "hands"),
            view.seat not in view.left and button(_("Leave the match"), "ask_leave"),
        ]

    async def on_play(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "play", "ball": tap.number})

    async def on_go_on(self, tap: Tap) -> None:
        """The value is the hand that the player means to go on to."""
        view: View = self.match.view(None)
        if self.page.chair and tap.number > view.hand_number:
            await self.table.do(playing.go_on, self.browser, self.table.services.rng)
        self._seen = self.match.view(None).hand_number

    def on_hands(self, tap: Tap) -> None:
        self.page.sheet = self._earlier_hands

    def on_ask_leave(self, tap: Tap) -> None:
        self.page.sheet = partial(
            confirmation,
            _("Leave the match?"),
            _("This ends it for everyone. If a hand is being played, the computer finishes yours."),
            _("Leave the match"),
            "leave",
        )

    async def on_leave(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "leave"})

    def _sitters(self) -> list[Sitter]:
        return [
            Sitter(name, presence(self.table, chair), level(chair), self.page.chat.bubble(seat))
            for seat, (name, chair) in enumerate(
                zip(self.page.names, self.match.chairs, strict=True)
            )
        ]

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

    def _earlier_hands(self) -> Sheet:
        # The latest few: sixty hands at once would be a long download on every later change.
        settlements = list(enumerate(self.match.view(None).settlements, 1))[-12:]
        cards = [
            hand_card(settled, number, self.page.names, self.page.seat)
            for number, settled in settlements
        ]
        return Sheet(_("Earlier hands"), reversed(cards))
