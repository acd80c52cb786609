"""The one screen on which someone is asked to a table: by its link, by name, or on new terms."""

from functools import partial

from markupsafe import Markup

from core.matches import seating
from core.matches.match import Chair
from core.refusal import Why, require
from ui.kit.controls import Sheet, button, buttons, card, form, hint
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.table.before.changed_terms import ChangedTerms
from ui.table.before.invitation import Invitation
from ui.table.frame import TableFrame
from ui.table.part import Part


class Joining(Part):
    page: TableFrame

    def __init__(self, page: TableFrame, changed_terms: ChangedTerms, invited: Invitation) -> None:
        super().__init__(page)
        self._changed_terms, self._invited = changed_terms, invited

    @property
    def is_offered(self) -> bool:
        """To this browser, which has yet to answer."""
        return bool(self.match.offer) and self._changed_terms.is_asked and not self._invited.is_mine

    def welcome(self) -> Markup:
        page, opener = self.page, self.match.seat_of(self.match.opener)
        title = _("{name} invites you to {game}", name=page.names[opener], game=page.face.title)
        way_in = self._form("sit") if self.match.free_seats else page.latecomers.at_a_full_table()
        return join(
            self._card(opener, title, way_in), tag("div.quiet", page.who.returning.buttons())
        )

    def question(self, chair: Chair) -> Markup:
        match = self.match
        if offered := self.is_offered:
            no = button(_("No, thanks"), "decline_offer")
        elif chair.id == match.opener:
            no = button(_("No, thanks"), "ask_cancel")
        else:
            no = button(_("No, thanks"), "stand", chair.id)
        accept = button(_("Accept"), "agree", self._changed_terms.revision, main=True)
        return self._card(
            match.seat_of(match.offer["chair"] if match.offer else match.opener),
            self._invited.question() if offered else _("Do you accept these settings?"),
            buttons(no, self._changed_terms.first() or accept),
            offered and self._invited.way_to_stop(),
        )

    def terms(self) -> Child:
        """In one line, which opens the whole of them."""
        line = self.page.face.brief(self.match.terms)
        label = [line and tag("b", line), tag("small", _("The whole agreement"))]
        return tag("button.brief", label, type="button", data_do="show_terms")

    def on_show_terms(self, tap: Tap) -> None:
        face = self.page.face
        self.page.sheet = lambda: Sheet(
            face.title, [tag("p", _(face.blurb)), face.describe_terms(self.match.terms)]
        )

    async def on_sit(self, tap: Tap) -> None:
        require(self.match.free_seats, Why.TABLE_FULL)
        await self._sit(tap, another=False)

    def on_second_seat(self, tap: Tap) -> None:
        self.page.sheet = self._second_seat

    async def on_sit_another(self, tap: Tap) -> None:
        await self._sit(tap, another=True)

    async def on_agree(self, tap: Tap) -> None:
        await self.table.do(seating.agree, self.browser, tap.number)

    def _card(self, seat: int, title: str, *rest: Child) -> Markup:
        top = tag("header.baize.inviter", self.page.avatars[seat], tag("h2", title))
        return card(
            None, top, self._changed_terms.changes(), self.terms(), self.page.circle.counts(), rest
        )

    async def _sit(self, tap: Tap, *, another: bool) -> None:
        async with self.page.name_form.introduce(self.match.game, tap, apart=another) as introduced:
            applicant, remember = introduced
            if self.page.circle.asks_about_namesakes(applicant):
                return
            back = applicant.player and any(c.player == applicant.player for c in self.match.chairs)
            sit = partial(seating.sit, applicant=applicant, revision=tap.number, another=another)
            if another or not back:
                sit((await self.table.whole()).match)  # refuses before anyone is made a person
            if remember:
                await remember()
            if another or not back:
                await self.table.do(sit)
        self.page.sheet = None

    def _form(self, do: str) -> Markup:
        game, held = self.match.game, self.match.seats_of(self.browser)
        seated = frozenset(each for seat in held for each in self.match.chairs[seat].logged)
        label = _("Accept and sit down") if game.keyed else _("Sit down")
        fields = tag("div", self.page.name_form.fields(game, seated=seated), id=f"who-{do}")
        return form(
            do, label, fields, value=self._changed_terms.revision, first=self._changed_terms.first()
        )

    def _second_seat(self) -> Sheet | None:
        if not self.match.free_seats:
            return None
        about = hint(_("You will pass this device from hand to hand."))
        return Sheet(_("Add a player on this device"), [about, self._form("sit_another")])
