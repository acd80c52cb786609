"""A match of Bolas on one screen."""

from functools import partial
from itertools import takewhile

from markupsafe import Markup

from core.bolas.settlement import Move, balances_after
from core.bolas.view import View
from core.matches import playing
from ui.bolas import commentary
from ui.bolas.balls import hand
from ui.bolas.felt import felt
from ui.bolas.sums import balances, hand_card, payments
from ui.kit.controls import Sheet, button, buttons, card, confirmation, hint
from ui.kit.language import _, cached, euros, ngettext, signed_euros
from ui.kit.markup import Child, flags, join, tag
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.players import presence, who, you
from ui.table.screen import Screen

LAYOUT = ["seats", "felt", "status", "hand"]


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
            return {"room": self._result(view)}
        if self._seen == 0 and not view.settlements:
            return {"room": self._seat_draw(view)}
        if view.turn is None or self._seen < view.hand_number:
            return {"room": self._between_hands(view)}
        regions = {
            "seats": tag("ol", (self._seat(view, seat) for seat in range(len(view.counts)))),
            "felt": felt(view, self.page.absence.clock()),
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

    def _seat(self, view: View, seat: int) -> Markup:
        passed = Move(seat, None) in _since_last_ball(view)
        return _seat_card(
            seat,
            self.page.names[seat],
            presence(self.table, self.match.chairs[seat]),
            view.counts[seat],
            view.balances[seat],
            view.agreement.pass_cost if passed else None,
            mano=seat == view.agreement.mano(view.hand_number),
            turn=seat == view.turn,
            me=seat == view.seat,
        )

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

    def _seat_draw(self, view: View) -> Markup:
        seats = (
            tag(
                "li",
                tag("b", name),
                seat == 0 and tag("span.chip.mine", "mano"),
                style=f"--n:{seat}",
            )
            for seat, name in enumerate(self.page.names)
        )
        return card(
            _("The seats are drawn"),
            tag("ol.draw", seats),
            tag("p", _("{name} is mano, and plays first.", name=self.page.names[0]), role="status"),
            buttons(button(_("Rules"), "rules"), button(_("To the table"), "go_on", 1, main=True)),
        )

    def _between_hands(self, view: View) -> Markup:
        # A slow reader keeps the hand that they are reading, even if another has ended since.
        number = max(1, min(self._seen, len(view.settlements)))
        dealt = view.hand_number > number
        waits = view.turn is not None and view.turn == view.seat
        go_on = (dealt or self.page.chair is not None) and tag(
            "div.send",
            dealt and hint(_("The next hand has been dealt."), waits and f" {_('Your turn')}."),
            button(_("Next hand"), "go_on", number + 1, main=True),
        )
        sums = hand_card(view.settlements[number - 1], number, self.page.names, view.seat)
        then = balances(balances_after(view.settlements[:number]), self.page.names)
        return join(sums, card(_("Balances"), then), go_on)

    def _result(self, view: View) -> Markup:
        names, result = self.page.names, self.page.result
        left = [hint(_("{name} left the match.", name=names[seat])) for seat in sorted(view.left)]
        if self.match.has_computer:
            debts: Child = hint(_("Nobody owes anything in a match with the computer."))
        else:
            debts = payments(view.balances, names, view.seat)
        final = card(
            result.headline(),
            left,
            balances(view.balances, names),
            debts,
            tag("div.send", result.options()),
        )
        earlier = len(view.settlements) > 1 and button(_("Earlier hands"), "hands")
        last = hand_card(view.settlements[-1], len(view.settlements), names, view.seat)
        return join(tag("div.result", final), last, earlier)

    def _earlier_hands(self) -> Sheet:
        # The latest few: sixty hands at once would be a long download on every later change.
        settlements = list(enumerate(self.match.view(None).settlements, 1))[-12:]
        cards = [
            hand_card(settled, number, self.page.names, self.page.seat)
            for number, settled in settlements
        ]
        return Sheet(_("Earlier hands"), reversed(cards))


def _since_last_ball(view: View) -> list[Move]:
    return list(takewhile(lambda move: move.ball is None, reversed(view.moves)))


@cached(512)
def _seat_card(
    seat: int,
    name: str,
    sign: Markup,
    balls: int,
    balance: int,
    paid_to_pass: int | None,
    *,
    mano: bool,
    turn: bool,
    me: bool,
) -> Markup:
    passed = paid_to_pass is not None and tag(
        "span.passed", _("Passed"), f" −{euros(paid_to_pass)}" if paid_to_pass else ""
    )
    return tag(
        "li.seat" + flags(turn=turn),
        who(sign, name),
        tag("span", ngettext("{count} ball", "{count} balls", balls)),
        mano and tag("i", "mano"),
        me and you(),
        tag("span", signed_euros(balance)),
        passed,
        id=f"seat-{seat}",
        aria_current="true" if turn else None,
    )
