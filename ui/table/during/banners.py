"""What a table says above the game about who is at it: me, or someone who has been deleted."""

from core.basics.person import Person
from core.matches import seating
from core.matches.match import Status
from ui.kit.controls import banner, button
from ui.kit.language import _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.part import Part


class Banners(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._people, self._who = self.table.services.people, page.who
        self._who.returning.seen_here = self._players
        page.parts += self._who.parts

    def catch_up(self) -> None:
        self._who.catch_up(at_a_table=True)

    def draw(self, for_spectators: Child) -> Child:
        status, who = self.match.status, self._who
        if status is Status.SEATING:
            own = who.adding.way_out_of_an_app()
        elif self.page.seats:
            own = None
        else:
            is_watching = status is not Status.CANCELLED and not who.returning.banner()
            own = is_watching and banner(
                _("You are watching."), for_spectators, who.returning.buttons()
            )
        return [who.banners(), self._deserted(), own]

    def has_lost_a_player(self) -> bool:
        return any(self._people.is_deleted(chair.owner) for chair in self.match.chairs)

    async def on_close_deserted(self, tap: Tap) -> None:
        await self.table.do(seating.close_deserted, self.browser, self._people.is_deleted)

    def _deserted(self) -> Child:
        is_unfinished = self.match.status in (Status.SEATING, Status.PLAYING)
        if not (
            is_unfinished and not self._goes_on and self.page.seats and self.has_lost_a_player()
        ):
            return None
        close = button(_("Close it, with no result"), "close_deserted")
        return banner(_("The host has deleted a player of this match."), close)

    @property
    def _goes_on(self) -> bool:
        """The croupier resigns for them."""
        match = self.match
        return (
            match.status is Status.PLAYING
            and bool(match.game.resignation)
            and len(match.chairs) > 2
        )

    def _players(self) -> list[Person]:
        owners = (self._people.get(chair.owner or "") for chair in self.match.chairs)
        return [person for person in owners if person and not person.is_deleted]
