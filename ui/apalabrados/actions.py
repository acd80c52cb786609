"""The buttons under the rack, and the moves that they make."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from core.apalabrados.draft import Draft
from core.apalabrados.events import SeatEvent, exchange_event, place_event
from core.apalabrados.foul import Foul
from core.apalabrados.view import View
from core.refusal import require
from ui.apalabrados import board
from ui.apalabrados.objecting import Objecting
from ui.apalabrados.placing import Placing
from ui.kit.controls import Sheet, button, confirmation, form, hint, worded_button
from ui.kit.icons import icon
from ui.kit.language import _, cached, ngettext
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.table.frame import TableFrame
from ui.table.part import Part


class Actions(Part):
    page: TableFrame

    def __init__(self, page: TableFrame, placing: Placing) -> None:
        super().__init__(page)
        self._placing = placing
        self._objecting = Objecting(page)
        page.parts.append(self._objecting)

    def draw(self, view: View, draft: Draft, *, legal: bool) -> Markup:
        mine, out = view.player == view.seat, bool(draft.placed)
        if view.pending and mine:
            return join(button(_("Withdraw"), "withdraw"), self._meanwhile())
        if view.pending and view.seat == view.next_player:
            always = self.match.chairs[view.player].computer is not None and not view.trusting
            verdicts = (
                button([icon("close"), _("Reject")], "reject"),
                always and button(_("Always accept"), "always_accept"),
                button([icon("yes"), _("Accept")], "accept", main=True),
            )
            return join(not always and _rack_tool(out), self._objecting.button(), verdicts)
        moves: Child
        if not mine:
            moves = self._meanwhile()
        elif out:
            moves = button(_("Play"), "place", main=True, aria_disabled=None if legal else "true")
        else:
            moves = bool(view.rack) and _other_moves(can_exchange=view.bag_size > 0)
        return join(_rack_tool(out), _board_tools(), moves)

    def second_try(self, view: View) -> Child:
        """After a rejection, the same word in one tap."""
        rejection = view.just_rejected
        if rejection is None or rejection.seat != view.seat:
            return None
        return button(_("Insist") if rejection.unknown else _("Play it again"), "insist", main=True)

    async def on_place(self, tap: Tap) -> None:
        draft = self._placing.draft
        await self._move(tap, place_event(self.page.seat, draft.placed))
        # Said here, since a shared device shows the opponent's seat until the verdict is in.
        self._placing.keep(replace(draft, sent=True))

    async def on_enter(self, tap: Tap) -> None:
        """The key is no button, so it may be pressed when there is nothing to send."""
        require(not self._placing.attempt.missing, Foul.LETTER_LOST)
        if self._placing.draft.placed and not self._placing.draft.sent:
            await self.on_place(tap)

    async def on_insist(self, tap: Tap) -> None:
        if rejection := self._placing.view.just_rejected:
            event = place_event(self.page.seat, rejection.play.tiles)
            if rejection.unknown:
                event["insist"] = True
            await self._move(tap, event)

    async def on_accept(self, tap: Tap) -> None:
        await self._move(tap, {"type": "accept"})

    async def on_always_accept(self, tap: Tap) -> None:
        await self._move(tap, {"type": "accept", "always": True})

    async def on_reject(self, tap: Tap) -> None:
        await self._move(tap, {"type": "reject"})

    async def on_withdraw(self, tap: Tap) -> None:
        await self._move(tap, {"type": "withdraw"})

    def on_ask_pass(self, tap: Tap) -> None:
        """Always asked, since this button comes where Accept has just been."""
        self.page.sheet = self._passing

    async def on_pass(self, tap: Tap) -> None:
        await self._move(tap, {"type": "pass"})
        self._placing.keep(self._placing.draft)

    def on_ask_exchange(self, tap: Tap) -> None:
        self.page.sheet = self._exchange

    async def on_exchange(self, tap: Tap) -> None:
        draft = self._placing.draft
        given = {tile.id: tile.letter for tile in draft.tiles if tap.text(f"tile-{tile.id}")}
        letters, settings = "".join(given.values()), self._placing.view.settings
        await self._move(tap, exchange_event(self.page.seat, letters, settings))
        self._placing.keep(draft.without(given))

    def on_ask_resign(self, tap: Tap) -> None:
        self.page.sheet = partial(
            confirmation,
            _("Resign?"),
            _("You lose the match, whatever the score."),
            _("Resign"),
            "resign",
        )

    async def on_resign(self, tap: Tap) -> None:
        await self._move(tap, {"type": "resign"})

    def _meanwhile(self) -> Child:
        return self.page.other_matches.next_match() or self.page.absence.remedy()

    async def _move(self, tap: Tap, event: SeatEvent) -> None:
        await self.page.move(tap, event)

    def _passing(self) -> Sheet | None:
        view = self._placing.view
        if view.player != view.seat or view.pending:
            return None
        others_must = not (view.bag_size or any(view.rack_sizes[seat] for seat in view.rivals))
        if not (view.pass_would_end or others_must):
            return confirmation(_("Pass?"), _("You play no word in this turn."), _("Pass"), "pass")
        why = _("The bag is empty, and the others have passed or must. The highest score will win.")
        return confirmation(_("Pass and end the match?"), why, _("Pass and end it"), "pass")

    def _exchange(self) -> Sheet | None:
        view = self._placing.view
        if view.player != view.seat or view.pending or view.ending:
            return None
        boxes = (
            tag(
                "label.slot",
                tag("input", type="checkbox", name=f"tile-{tile.id}"),
                board.tile("b.tile", tile.letter, view.tile_set),
                id=f"give-{tile.id}",
            )
            for tile in self._placing.draft.tiles
        )
        left = ngettext("{count} tile in the bag", "{count} tiles in the bag", view.bag_size)
        about = hint(_("Choose the tiles to give back. It takes your turn."), f" ({left})")
        return Sheet(
            _("Exchange"),
            form("exchange", _("Exchange"), about, tag("div.slots", boxes, translate="no")),
        )


@cached(8)
def _other_moves(*, can_exchange: bool) -> Markup:
    return join(
        button(_("Pass"), "ask_pass"), can_exchange and button(_("Exchange"), "ask_exchange")
    )


@cached(8)
def _rack_tool(tiles_are_out: bool) -> Markup:
    if tiles_are_out:
        return worded_button("recall", _("Take back"), data_do="recall")
    return worded_button("shuffle", _("Shuffle"), data_do="shuffle", data_repeat=True)


@cached(8)
def _board_tools() -> Markup:
    return join(
        worded_button("zoom", _("Zoom"), data_local="zoom"),
        worded_button("keyboard", _("Type"), data_local="keyboard"),
    )
