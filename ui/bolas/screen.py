"""A match of Bolas on one screen."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from core.bolas.events import SeatEvent
from core.bolas.view import View
from core.game import Event, Level
from core.matches import playing
from core.matches.match import PlayedFor
from ui.bolas import commentary, history, interludes
from ui.bolas.balls import hand
from ui.bolas.felt import felt, tally
from ui.bolas.seats import Sitter, seats
from ui.bolas.sums import scene
from ui.kit.controls import Sheet, button, buttons
from ui.kit.language import _
from ui.kit.markup import Child, flags, tag
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.players import level, portrait
from ui.table.screen import Screen

LAYOUT: Layout = [{"ring": ["felt", "seats"]}, {"near": ["status", "hand"]}]


class BolasScreen(Screen):
    hint_level = Level.STRONG

    def __init__(self, page: TableFrame) -> None:
        super().__init__(page)
        self._hint: dict[int, int] = {}
        """The ball that was advised, by turn number."""

    @property
    def is_the_same_for_all_who_watch(self) -> bool:
        return True

    def catch_up(self) -> None:
        if self.page.connected and self.page.seats and self._reached == self.match.deals:
            self.table.croupier.saw_deal(self.browser, self.page.seats)

    def draw(self, view: View) -> Regions:
        if view.over:
            return {"room": interludes.result(self.page, view)}
        if view.turn is None or self._reached < view.hand_number:
            return {"room": interludes.end_of_hand(self.page, view, self._reached)}
        sitters = [*map(self._sitter, range(len(view.counts)))]
        is_teaching = self.page.tips.are_wanted and view.hand_number == 1
        tip = is_teaching and self.page.tips.line(*commentary.tip(view, self.match.latest))
        regions = {
            "seats": seats(view, sitters, self._nearest(view)),
            "felt": felt(view, self.page.absence.clock(), tip),
            "status": self._status(view),
        }
        if view.seat is not None and view.seat not in view.left:
            mine, hinted = view.turn == view.seat, self._hint.get(self.match.turn_number)
            regions["hand"] = hand(view.balls, view.playable, my_turn=mine, hinted=hinted)
        return regions

    def options(self) -> Child:
        chair = self.page.chair
        is_on = chair is not None and chair.id in self.match.autoplaying
        pressed = "true" if is_on else "false"
        return [
            button(_("Play my forced balls"), "autoplay", int(not is_on), aria_pressed=pressed),
            bool(self._view.settlements) and button(_("Earlier hands"), "hands"),
        ]

    def menu(self) -> Child:
        view = self._view
        return view.seat not in view.left and button(_("Leave the match"), "ask_leave")

    def show_hint(self, event: Event) -> None:
        self._hint = {self.match.turn_number: event["ball"]}

    def last_scene(self, view: View) -> Child:
        last = scene(
            view.settlements[-1], len(view.settlements), interludes.party_at(self.page, view)
        )
        return tag("section.card.story", last)

    def missed(self, seat: int, ended: range, played: Sequence[PlayedFor]) -> Child:
        view = self.match.view(seat)
        return history.missed(view, interludes.party_at(self.page, view), ended, played)

    async def on_play(self, tap: Tap) -> None:
        await self._move(tap, {"type": "play", "ball": tap.number})

    async def on_go_on(self, tap: Tap) -> None:
        """The value is the hand that the player means to go on to."""
        if self.page.chair and tap.number > self.match.deals:
            await self.table.do(playing.go_on, self.browser, self.table.services.rng)
        self.table.croupier.saw_deal(self.browser, self.page.seats, tap.number)

    def on_hands(self, tap: Tap) -> None:
        latest = tap.number if tap.value else len(self._view.settlements)
        self.page.sheet = lambda: history.earlier_hands(
            self._view, interludes.party_at(self.page, self._view), latest
        )

    def on_tally(self, tap: Tap) -> None:
        self.page.sheet = self._so_far

    async def on_autoplay(self, tap: Tap) -> None:
        if chair := self.page.chair:
            await self.table.do(playing.autoplay, self.browser, chair.id, wanted=bool(tap.number))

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
        if self.page.seats:
            return max(1, min(map(self.table.croupier.deal_of, self.page.seats)))
        view = self._view  # those who watch go on with the first ball
        return max(1, view.hand_number - (not view.moves))

    def _so_far(self) -> Sheet:
        view = self._view
        money = interludes.balances(view.balances, interludes.party_at(self.page, view))
        return Sheet(_("Played so far"), [tally(view), money])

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
        remark = tag("small", _("auto")) if seat in self.table.croupier.stand_ins else level(chair)
        if seat in self.match.left:
            remark = tag("small", _("has left"))
        return Sitter(name, portrait(self.table, chair), remark, said)

    def _status(self, view: View) -> Markup:
        names = self.page.names
        happened = commentary.latest(view, self.match.latest, names, view.seat)
        if hinted := self._hint.get(self.match.turn_number):
            happened = _("Hint: play the {ball}.", ball=hinted)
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
