"""The form that opens a table."""

import weakref

from ui.kit.controls import Sheet, choice, field, form
from ui.kit.language import _
from ui.kit.markup import tag
from ui.kit.tap import Tap
from ui.site.page import SitePage
from ui.site.paths import table_path
from ui.table.face import Face
from ui.table.identify import Identify
from ui.table.opponents import level_field, read_level
from ui.table.terms_form import TermsForm


class NewTable:
    def __init__(self, page: SitePage, face: Face) -> None:
        self.identify = Identify(page.visit)
        self.terms = TermsForm(face, face.default_terms)
        self._page: SitePage = weakref.proxy(page)
        self._face = face
        self._lobby = page.visit.site.lobby
        self._opened = False

    def sheet(self) -> Sheet | None:
        if self._opened:
            return None
        opponents = {"friends": _("Friends"), "other": _("The computer")}
        computer = (
            level_field(),
            self._face.computer_fields(self.terms.terms, self._lobby.services.library),
        )
        password = self._lobby.needs_password(self._page.browser) and field(
            _("Password for opening tables"), "password", type="password", autocomplete="off"
        )
        body = form(
            "open",
            _("Open the table"),
            tag("div", password),
            tag("div", self.identify.fields(self._face.game)),
            tag(
                "div.with-other",
                choice(_("Play with"), "opponents", opponents, "friends"),
                tag("div.other", computer),
            ),
            self.terms.fields(),
        )
        return Sheet(_("A table of {game}", game=self._face.title), body)

    async def on_open(self, tap: Tap) -> None:
        visitor, game = self._page.visit.visitor, self._face.game
        self._lobby.give_password(visitor, tap.text("password"))
        terms, level = self.terms.read(tap), None
        if tap.text("opponents") == "other":
            terms, level = (
                self._face.read_computer(tap, terms, self._lobby.services.library),
                read_level(tap),
            )
        async with self.identify.introduce(game, tap) as (opener, remember):
            table = await self._lobby.open(visitor, game, terms, opener, level, provided=remember)
        self._opened = True
        self._page.go_to(table_path(table.match.id))
