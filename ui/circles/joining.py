"""For someone with a circle's link, or from the evening that it was made of: becoming a member."""

from markupsafe import Markup

from core.basics.person import Person
from core.circles.circle import Circle
from core.circles.members import may_join
from core.refusal import Refusal, Why
from ui.circles.part import CircleBase, CirclePart
from ui.kit.controls import Sheet, button, card, field, fold, form, hint, link_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.refusals import explain
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.founding import with_a_name


class Joining(CirclePart):
    def __init__(self, page: CircleBase, secret: str) -> None:
        super().__init__(page)
        self._secret, self._returning = secret, page.who.returning
        self._returning.belongs_here = self._has_a_row

    @property
    def is_open(self) -> bool:
        invited = self.lobby.circles.awaited_at(self._circle, self.page.browser)
        return bool(invited) or may_join(self._circle, None, self._secret)

    def draw(self) -> Markup:
        if not self.is_open:
            home = link_button(_("Go to the lobby"), self.visit.href("/"), main=True)
            why = Why.NO_SUCH_CIRCLE if self._secret else Why.NOT_A_MEMBER
            return card(explain(Refusal(why)), self._returning.buttons(), home)
        circle = self._circle
        awaits = any(match_id in circle.expected for match_id in circle.adopted)
        return card(
            _("You are invited to {circle}", circle=Verbatim(circle.name)),
            tag("p", _("Its members see its tables, who owes whom, and the standings.")),
            awaits and hint(_("The matches that it was made from count once their players join.")),
            self._ways(self._secret),
            self._returning.buttons(),
        )

    def left_out(self) -> Child:
        """For someone at a member's device who has a balance, and could mark no payment."""
        accounts = self.view.by_holder
        return [
            [
                tag("p.advice", _("{name} has a balance here, and is not a member.", name=name)),
                button(_("Join as {name}", name=name), "join", person.id),
            ]
            for person in self.visit.site.people.on(self.page.browser)
            if (account := accounts.get(person.id)) and account.balance and not account.is_member
            if (name := Verbatim(person.name))
        ]

    def on_another_member(self, tap: Tap) -> None:
        title = _("Add a member on this device")
        self.page.sheet = lambda: Sheet(title, self._ways(self.view.circle.secret))

    async def on_join(self, tap: Tap) -> None:
        secret = self.page.inside.circle.secret if self.page.inside else self._secret
        person, remember = with_a_name(self.visit, tap.value, tap.text("name"))
        namesakes = filter(self._has_a_row, self.visit.site.people.called(person.name))
        if not self._has_a_row(person) and self._returning.asks_about(list(namesakes)):
            return
        await self.lobby.circles.join(self.page.circle_id, person, secret, further_write=remember)
        self.page.sheet = None

    @property
    def _circle(self) -> Circle:
        return self.lobby.circles.get(self.page.circle_id)

    def _has_a_row(self, person: Person) -> bool:
        return any(each in self._circle.rows for each in person.ids)

    def _ways(self, secret: str) -> Child:
        """One tap for anyone here who has a name."""
        circle, here = self._circle, self.visit.site.people.on(self.page.browser)
        outside = (p for p in here if set(p.ids).isdisjoint(circle.members))
        may = [person for person in outside if may_join(circle, person, secret)]
        named = [
            button(_("Join as {name}", name=Verbatim(person.name)), "join", person.id, main=True)
            for person in may
            if person.name
        ]
        nameless = next((person.id for person in may if not person.name), None)
        name = field(_("Your name"), "name", autocomplete="nickname")
        by_name = (nameless or may_join(circle, None, secret)) and form(
            "join", _("Join"), name, value=nameless
        )
        return [named, by_name and (fold(_("Someone else"), by_name) if named else by_name)]
