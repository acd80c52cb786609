"""The buttons under the rack, and the moves that they make."""

from functools import partial

from markupsafe import Markup

from core.apalabrados.draft import Draft
from core.apalabrados.events import place_event
from core.apalabrados.foul import Foul
from core.apalabrados.tiles import VALUES
from core.apalabrados.view import View
from core.refusal import require
from ui.apalabrados.placing import Placing
from ui.kit.controls import Sheet, button, confirmation, form, hint, icon_button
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

    def draw(self, view: View, draft: Draft, *, legal: bool) -> Markup:
        mine = view.player == view.seat
        if view.pending and mine:
            return join(button(_("Withdraw"), "withdraw"), self.page.absence.remedy())
        placing = bool(draft.placed or self._placing.cursor)
        moves: Child
        if view.pending:
            moves = button(_("Reject"), "reject"), button(_("Accept"), "accept", main=True)
        elif not mine:
            moves = self.page.absence.remedy()
        elif placing:
            moves = button(_("Play"), "place", main=True, aria_disabled=None if legal else "true")
        elif view.just_rejected and view.just_rejected.unknown:
            moves = _other_moves(), button(_("Insist"), "insist", main=True)
        else:
            moves = bool(view.rack) and _other_moves()
        return join(_tools(placing), moves)

    async def on_place(self, tap: Tap) -> None:
        await self.page.move(tap, place_event(self.page.seat, self._placing.draft.placed))

    async def on_enter(self, tap: Tap) -> None:
        """The key is no button, so it may be pressed when there is nothing to send."""
        if self._placing.draft.placed:
            await self.on_place(tap)

    async def on_insist(self, tap: Tap) -> None:
        if rejection := self._placing.view.just_rejected:
            event = place_event(self.page.seat, rejection.play.tiles)
            await self.page.move(tap, {**event, "insist": True})

    async def on_accept(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "accept"})

    async def on_reject(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "reject"})

    async def on_withdraw(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "withdraw"})

    async def on_ask_pass(self, tap: Tap) -> None:
        if not self._placing.view.pass_would_end:
            await self.on_pass(tap)
            return
        self.page.sheet = partial(
            confirmation,
            _("Pass and end the match?"),
            _("The bag is empty and your opponent has just passed. The higher score will win."),
            _("Pass and end it"),
            "pass",
        )

    async def on_pass(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "pass"})

    def on_ask_exchange(self, tap: Tap) -> None:
        require(self._placing.view.bag_size, Foul.BAG_TOO_SMALL, count=0)
        self.page.sheet = self._exchange

    async def on_exchange(self, tap: Tap) -> None:
        tiles = self._placing.draft.tiles
        letters = "".join(tile.letter for tile in tiles if tap.text(f"tile-{tile.id}"))
        await self.page.move(tap, {"type": "exchange", "letters": letters})

    def on_ask_resign(self, tap: Tap) -> None:
        self.page.sheet = partial(
            confirmation,
            _("Resign?"),
            _("You lose the match, whatever the score."),
            _("Resign"),
            "resign",
        )

    async def on_resign(self, tap: Tap) -> None:
        await self.page.move(tap, {"type": "resign"})

    def _exchange(self) -> Sheet | None:
        view = self._placing.view
        if view.player != view.seat or view.pending or view.ending:
            return None
        boxes = (
            tag(
                "label.slot",
                tag("input", type="checkbox", name=f"tile-{tile.id}"),
                tag("b.tile", tile.letter, data_v=VALUES[tile.letter]),
            )
            for tile in self._placing.draft.tiles
        )
        left = ngettext("{count} tile in the bag", "{count} tiles in the bag", view.bag_size)
        about = hint(_("Choose the tiles to give back. It takes your turn."), f" ({left})")
        return Sheet(_("Exchange"), form("exchange", _("Exchange"), about, tag("div.slots", boxes)))


@cached(8)
def _other_moves() -> Markup:
    # Pass asks nothing, so it keeps clear of the place where Accept has just been.
    return join(button(_("Pass"), "ask_pass"), button(_("Exchange"), "ask_exchange"))


@cached(8)
def _tools(placing: bool) -> Markup:
    shuffle = icon_button("shuffle", _("Shuffle"), data_do="shuffle", data_repeat=True)
    return join(
        icon_button("recall", _("Take my tiles back"), data_do="recall") if placing else shuffle,
        icon_button("keyboard", _("Type a word"), data_local="keyboard") if placing else None,
        icon_button("zoom", _("Zoom in or out"), data_local="zoom") if placing else None,
    )
