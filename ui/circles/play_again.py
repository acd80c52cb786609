"""The form that opens a circle's table: as it was last time, and with the same people ticked."""

from core.matches.log import terms_of
from core.refusal import Why, require
from ui.circles.part import CircleBase, CirclePart
from ui.faces import FACES
from ui.kit.controls import Sheet, form, hint
from ui.kit.language import _, listing
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.lobby.invitees import Invitees
from ui.site.password import password_field
from ui.site.paths import table_path
from ui.table.before.terms_form import TermsForm
from ui.table.face import Face
from ui.table.name_form import NameForm


class PlayAgain(CirclePart):
    _face: Face
    _terms: TermsForm
    _invitees: Invitees

    def __init__(self, page: CircleBase) -> None:
        super().__init__(page)
        self._identify = NameForm(page.visit)
        self._keyless: dict[str, str] = {}

    def on_play_again(self, tap: Tap) -> None:
        require(tap.value in FACES, Why.MALFORMED)
        view, face = self.view, FACES[tap.value]
        last = view.circle.last_played.get(tap.value)
        if last:
            terms = terms_of(last["terms"])
        else:
            terms = self.lobby.last_terms(self.page.browser, face.game) or face.default_terms
        others = [
            m for m in self.lobby.invitations.members(view) if m.handle != str(view.me.number)
        ]
        self._keyless = {m.handle: m.name for m in others if face.game.keyed and not m.has_key}
        self._face = self.page.face = face
        self._terms = TermsForm(face, terms)
        self._invitees = Invitees(face, self._terms, others)
        played = (view.by_holder[each["holder"]] for each in last["finishers"]) if last else ()
        self._invitees.choose({str(account.number) for account in played})
        self.page.sheet = self._sheet

    def on_invite(self, tap: Tap) -> None:
        self._invitees.on_invite(tap)

    def on_players(self, tap: Tap) -> None:
        self._terms.on_players(tap)

    def on_name(self, tap: Tap) -> None:
        self._identify.on_name(tap)

    async def on_open(self, tap: Tap) -> None:
        visitor, game = self.visit.visitor, self._face.game
        self.lobby.give_password(visitor, tap.text("password"))
        terms, invited = self._terms.read(tap), self._invitees.chosen
        async with self._identify.introduce(game, tap) as (opener, remember):
            table = await self.lobby.open(
                visitor,
                game,
                terms,
                opener,
                further_write=remember,
                invited=invited,
                circle=self.page.circle_id,
            )
        self.page.sheet = None
        self.page.go_to(table_path(table.match.id))

    def _sheet(self) -> Sheet:
        face = self._face
        counts = _(
            "This match counts in the circle {circle}.", circle=Verbatim(self.view.circle.name)
        )
        body = form(
            "open",
            _("Open the table"),
            tag("p.advice", counts),
            tag("div", password_field(self.page)),
            self._invitees.fields(),
            tag("div", self._without_keys()),
            tag("div", self._terms.fields()),
            tag("div", self._identify.fields(face.game)),
        )
        return Sheet(_("A table of {game}", game=face.title), body)

    def _without_keys(self) -> Child:
        names = [Verbatim(self._keyless[h]) for h in self._invitees.chosen if h in self._keyless]
        words = _(
            "With no key yet: {names}. A seat is left free, to take from this page.",
            names=listing(names),
        )
        return bool(names) and hint(words)
