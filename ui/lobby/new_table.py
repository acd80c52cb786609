"""The form that opens a table."""

from collections.abc import Iterable

from core.live.codes import BigScreen
from core.live.table import Table
from core.matches.match import Terms
from core.matches.rematches import laid_for
from ui.faces import FACES
from ui.kit.controls import Sheet, choice, form
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.lobby.invitees import Invitees
from ui.site.page import SitePage
from ui.site.password import password_field
from ui.site.paths import table_path
from ui.table.before.computer_form import level_field, read_level
from ui.table.before.terms_form import TermsForm
from ui.table.face import Face
from ui.table.name_form import NameForm

_FRIENDS, _COMPUTER = "friends", "other"
_MOST_AT_A_SCREEN = 12


class NewTable:
    def __init__(
        self, page: SitePage, face: Face, screen: BigScreen | None, *, alone: bool = False
    ) -> None:
        self._page = page
        self._face, self._screen = face, screen
        self._lobby = page.visit.site.lobby
        self._opponents = _COMPUTER if alone else _FRIENDS
        self._opened = False
        self.name_form = NameForm(page.visit)
        last = self._lobby.last_terms(page.browser, face.game)
        self.terms = TermsForm(face, last or face.default_terms)
        if screen:
            self._lay_for(range(_MOST_AT_A_SCREEN, 1, -1))
        opponents = self._lobby.invitations.opponents(page.browser, face.game)
        self.invitees = Invitees(face, self.terms, opponents)

    @property
    def parts(self) -> list[object]:
        return [self, self.name_form, self.terms, self.invitees]

    def carry_on_from(self, before: "NewTable") -> None:
        self._opponents = before._opponents
        self._lay_for([before.terms.terms.players])
        self.invitees.choose(before.invitees.chosen)

    def sheet(self) -> Sheet | None:
        if self._opened:
            return None
        opponents = {_FRIENDS: _("Friends"), _COMPUTER: _("The computer")}
        computer = (
            level_field(self._face.game.levels),
            self._face.computer_fields(self.terms.terms, self._lobby.services.library),
        )
        body = form(
            "open",
            _("Open the table"),
            tag("div", password_field(self._page)),
            tag(
                "div.with-other",
                choice(_("Play with"), "opponents", opponents, self._opponents),
                tag("div.other", computer),
                self.invitees.fields(),
            ),
            tag("div", self.name_form.fields(self._face.game), id="who"),
            tag("div", self._played_for()),
            tag("div", self.terms.fields(), id="terms"),
        )
        return Sheet(_("A table of {game}", game=FACES[self._face.game.family].title), body)

    async def on_open(self, tap: Tap) -> None:
        visitor, game = self._page.visit.visitor, self._face.game
        self._lobby.give_password(visitor, tap.text("password"))
        terms = self.terms.read(tap)
        if tap.text("opponents") == _COMPUTER:
            terms = self._face.read_computer(tap, terms, self._lobby.services.library)
            (opener, due), level = self.name_form.alone(tap), read_level(tap)
            self._go_to(
                await self._lobby.open(visitor, game, terms, opener, level, further_write=due)
            )
            return
        async with self.name_form.introduce(game, tap) as (opener, remember):
            table = await self._lobby.open(
                visitor, game, terms, opener, further_write=remember, invited=self.invitees.chosen
            )
        self._go_to(table)

    async def try_it(self, terms: Terms | None) -> None:
        """With no form: against the computer that suits a newcomer, and for the usual stakes."""
        visitor, face = self._page.visit.visitor, self._face
        terms = terms or (face.default_terms if face.game.money else self.terms.terms)
        (opener, due), level = self.name_form.alone(), face.game.levels[0]
        self._go_to(
            await self._lobby.open(visitor, face.game, terms, opener, level, further_write=due)
        )

    def _played_for(self) -> Child:
        game = self._face.game
        kinds = {
            name: _(f.played_for)
            for name, f in FACES.items()
            if f.game.family == game.family and f.played_for
        }
        return len(kinds) > 1 and choice(
            _("Played"), "game", kinds, game.name, data_live="played_for"
        )

    def _lay_for(self, counts: Iterable[int]) -> None:
        """The first of these numbers of players that the game takes."""
        face, form = self._face, self.terms
        laid = (laid_for(face.game, form.terms, count, face.for_players) for count in counts)
        form.terms = next(filter(None, laid), form.terms)

    def _go_to(self, table: Table) -> None:
        self._opened = True
        if self._screen and self._screen.match_id is None:
            self._screen.show(table.match.id)
        self._page.go_to(table_path(table.match.id))
