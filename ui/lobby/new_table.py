"""The form that opens a table."""

from core.live.table import Table
from ui.kit.controls import Sheet, choice, form
from ui.kit.language import _
from ui.kit.markup import tag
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


class NewTable:
    def __init__(self, page: SitePage, face: Face, *, alone: bool = False) -> None:
        self._page = page
        self._face = face
        self._lobby = page.visit.site.lobby
        self._opponents = _COMPUTER if alone else _FRIENDS
        self._opened = False
        self.name_form = NameForm(page.visit)
        last = self._lobby.last_terms(page.browser, face.game)
        self.terms = TermsForm(face, last or face.default_terms)
        opponents = self._lobby.invitations.opponents(page.browser, face.game)
        self.invitees = Invitees(face, self.terms, opponents)

    @property
    def parts(self) -> list[object]:
        return [self, self.name_form, self.terms, self.invitees]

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
            tag("div", self.name_form.fields(self._face.game)),
            # Made anew for each number of invitees, which overrides a number chosen by hand.
            tag("div", self.terms.fields(), id=f"terms-for-{len(self.invitees.chosen)}"),
        )
        return Sheet(_("A table of {game}", game=self._face.title), body)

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

    async def try_it(self) -> None:
        """With no form: against the computer that suits a newcomer, and for the usual stakes."""
        visitor, face = self._page.visit.visitor, self._face
        terms = face.default_terms if face.game.money else self.terms.terms
        (opener, due), level = self.name_form.alone(), face.game.levels[0]
        self._go_to(
            await self._lobby.open(visitor, face.game, terms, opener, level, further_write=due)
        )

    def _go_to(self, table: Table) -> None:
        self._opened = True
        self._page.go_to(table_path(table.match.id))
