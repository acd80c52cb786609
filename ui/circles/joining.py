"""For someone with a circle's link, or from the evening that it was made of: becoming a member."""

from markupsafe import Markup

from core.basics.person import Person
from core.circles import ledger
from core.circles.circle import Circle
from core.circles.members import may_join
from core.circles.view import Account
from core.live.table import FurtherWrite
from core.refusal import Refusal, Why, require
from ui.circles.my_balance import my_balance
from ui.circles.part import CircleBase, CirclePart
from ui.kit.controls import Sheet, button, card, field, fold, form, link_button
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.refusals import explain
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.ledger.lines import name_on
from ui.site.founding import with_a_name


class Joining(CirclePart):
    _joiner: tuple[Person, FurtherWrite]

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
            return join(
                self._outsiders_money(),
                card(explain(Refusal(why)), self._returning.buttons(), home),
            )
        return join(self._invitation(), self._outsiders_money())

    def _invitation(self) -> Markup:
        return card(
            _("You are invited to {circle}", circle=Verbatim(self._circle.name)),
            tag("p", _("Its members see its tables, who owes whom, and the standings.")),
            self._ways(),
            self._returning.buttons(),
        )

    def _outsiders_money(self) -> Child:
        view = self.page.ledger()
        is_removed = any(each.is_removed for each in view.own)
        told = _("The founder has removed you from {circle}.", circle=Verbatim(view.circle.name))
        has_any = any(each.balance for each in view.own) or any(
            ledger.parties_to(view, each.entry) & {*view.own} for each in view.circle.marked
        )
        return (is_removed or has_any) and my_balance(view, is_removed and tag("p.advice", told))

    def left_out(self) -> Child:
        """For someone at a member's device who has a balance."""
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
        self.page.sheet = lambda: Sheet(title, self._ways())

    async def on_join(self, tap: Tap) -> None:
        self._joiner = person, _save = with_a_name(self.visit, tap.value, tap.text("name"))
        namesakes = filter(self._has_a_row, self.visit.site.people.called(person.name))
        if not self._has_a_row(person) and self._returning.asks_about(list(namesakes)):
            return
        view = self.page.ledger()
        if same := [each for each in view.called(person.name) if each.is_unclaimed]:
            await self._join(same[0].number)
        elif self._unclaimed and not self._has_a_row(person) and self._may_join(person):
            rows = [_i_am(each, "take_row") for each in self._unclaimed]
            answers = tag("div.menu", rows, button(_("No, I am someone else"), "take_row"))
            self.page.sheet = lambda: Sheet(_("Are you one of these?"), answers)
        else:
            await self._join(None)

    async def on_take_row(self, tap: Tap) -> None:
        await self._join(tap.number if tap.value else None)

    async def on_join_as_row(self, tap: Tap) -> None:
        row = self.page.ledger().account(tap.number)
        require(row.is_unclaimed, Why.LEDGER_MOVED_ON)
        self._joiner = with_a_name(self.visit, "", row.name)
        await self._join(row.number)

    async def _join(self, row: int | None) -> None:
        person, save = self._joiner
        circles = self.lobby.circles
        await circles.join(self.page.circle_id, person, self._key, row=row, further_write=save)
        self.page.sheet = None

    @property
    def _key(self) -> str:
        """A member can add anyone at their own device."""
        return self.page.inside.circle.secret if self.page.inside else self._secret

    @property
    def _unclaimed(self) -> list[Account]:
        return [each for each in self.page.ledger().accounts if each.is_unclaimed]

    def _may_join(self, person: Person | None) -> bool:
        return may_join(self._circle, person, self._key)

    @property
    def _circle(self) -> Circle:
        return self.lobby.circles.get(self.page.circle_id)

    def _has_a_row(self, person: Person) -> bool:
        return any(each in self._circle.rows for each in person.ids)

    def _ways(self) -> Child:
        """One tap for anyone here who has a name."""
        circle, here = self._circle, self.visit.site.people.on(self.page.browser)
        outside = (p for p in here if set(p.ids).isdisjoint(circle.members))
        may = [person for person in outside if self._may_join(person)]
        named = [
            button(_("Join as {name}", name=Verbatim(person.name)), "join", person.id, main=True)
            for person in may
            if person.name
        ]
        nameless = next((person.id for person in may if not person.name), None)
        name = field(_("Your name"), "name", autocomplete="nickname")
        by_name = (nameless or self._may_join(None)) and form(
            "join", _("Join"), name, value=nameless
        )
        if not here and self._may_join(None):
            named = [_i_am(each, "join_as_row") for each in self._unclaimed]
        return [named, by_name and (fold(_("Someone else"), by_name) if named else by_name)]


def _i_am(row: Account, do: str) -> Markup:
    return button(_("I am {name}", name=name_on(row)), do, row.number)
