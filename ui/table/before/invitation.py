"""At a table that was offered: who asks, saying no, and who has."""

from core.matches import offers
from ui.kit.controls import button, fold, hint
from ui.kit.language import _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.table.offers import declining
from ui.table.part import Part


class Invitation(Part):
    @property
    def is_mine(self) -> bool:
        """Whether this browser made the offer."""
        offer = self.match.offer
        return offer is not None and self.browser in self.match.chair(offer["chair"]).browsers

    def question(self) -> str:
        follows = self.match.follows
        last = follows and self.table.services.index.get(follows["after"])
        if self._is_rematch and not (last and last["game"] != self.match.game.name):
            return _("{name} offers a rematch", name=self._asker)
        return _("{name} invites you to {game}", name=self._asker, game=self.page.face.title)

    def refusals(self) -> str:
        names = dict(zip((chair.id for chair in self.match.chairs), self.page.names, strict=True))
        gone = [names.get(chair.id, Verbatim(chair.name)) for chair in self.match.declined]
        return declining(gone, rematch=self._is_rematch) if gone else ""

    def way_to_stop(self) -> Child:
        stop = button(_("Stop invitations from {name}", name=self._asker), "stop_invitations")
        return fold(_("More"), stop, hint(_("You can allow them again in the lobby.")))

    async def on_decline_offer(self, tap: Tap) -> None:
        await self.table.do(offers.decline, self.browser)
        self.page.go_to("/")

    async def on_stop_invitations(self, tap: Tap) -> None:
        await self.page.visit.site.lobby.stop_invitations(self.browser, await self.table.whole())
        self.page.go_to("/")

    @property
    def _is_rematch(self) -> bool:
        return self.match.offer is not None and self.match.offer["kind"] == "rematch"

    @property
    def _asker(self) -> str:
        assert self.match.offer is not None
        return self.page.names[self.match.seat_of(self.match.offer["chair"])]
