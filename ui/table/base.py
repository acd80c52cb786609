"""What every part of a table's page shares: the match as seen from here, and whose seat this is."""

from collections.abc import Hashable, Mapping

from markupsafe import Markup
from nicegui import Client

from core.game import Event
from core.live.table_view import TableView
from core.matches import playing
from core.matches.match import Chair, Status
from core.matches.view import MatchView
from ui.kit.tap import Tap
from ui.site.page import SitePage
from ui.site.paths import table_path
from ui.site.visit import Visit
from ui.site.who.who import Who
from ui.table.game_info import GameInfo
from ui.table.name_form import NameForm
from ui.table.names import names_of
from ui.table.players import avatar


class TableBase(SitePage):
    face: GameInfo

    def __init__(
        self, visit: Visit, client: Client, table: TableView, faces: Mapping[str, GameInfo]
    ) -> None:
        super().__init__(visit, client)
        self.table = table
        self.face, self.faces = faces[table.match.game.name], faces
        self.seat: int | None = None
        """The seat whose pieces are on the screen."""
        self.acting: int | None = None
        """While several share the screen, the seat that has said who is using the open dialog."""
        self.who, self.name_form = Who(self), NameForm(visit)
        self._seats_in: tuple[MatchView | None, list[int]] = None, []

    @property
    def match(self) -> MatchView:
        return self.table.match

    @property
    def names(self) -> tuple[str, ...]:
        return self.memo(names_of, self.match.chairs)

    @property
    def avatars(self) -> tuple[Markup, ...]:
        return tuple(avatar(self.table.services.people, chair) for chair in self.match.chairs)

    @property
    def seats(self) -> list[int]:
        """The seats that this browser plays."""
        match = self.table.match
        if self._seats_in[0] is not match:  # a drawing asks twenty times
            self._seats_in = match, match.seats_of(self.browser)
        return self._seats_in[1]

    @property
    def chair(self) -> Chair | None:
        """The chair that this page speaks for."""
        named = self.seat if self.acting is None else self.acting
        seats = self.seats if named is None else [named]
        return self.match.chairs[seats[0]] if seats else None

    @property
    def is_anybodys(self) -> bool:
        """Whether a shared device is between hands, so that nothing is done in anyone's name."""
        between = self.seat is None or self.match.status is not Status.PLAYING
        return len(self.seats) > 1 and between and self.acting is None

    @property
    def link(self) -> str:
        return self.visit.url(table_path(self.match.id))

    def moment(self) -> Hashable:
        return self.match.turn_number

    def situation(self) -> Hashable:
        return self.match.status, self.match.resting, self.seat

    async def move(self, tap: Tap, event: Event) -> None:
        """Send an event for this seat, on the turn that the player was looking at."""
        event = {**event, "seat": self.match.seat_of(self.chair.id) if self.chair else None}
        await self.table.do(playing.move, self.browser, tap.turn_number, event)
        self.sheet = None
