"""The dialogs that move money. Each shows what will change before anything does."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from core import limits
from core.circles import ledger
from core.circles.entries import MoneyEntry
from core.circles.payments import Payment
from core.circles.view import CircleView
from core.live.circles import ByView
from core.refusal import Refusal, Why, require
from ui.kit.amounts import cents_of, signed
from ui.kit.controls import Sheet, button, buttons, field, form, hint
from ui.kit.language import _, decimal, euros
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.time_ago import ago
from ui.ledger.lines import changes, name_on, words_for
from ui.site.page import SitePage


class Marking:
    _payment: Payment
    _seen: int
    """How many lines the log had when the dialog was opened."""
    _once_held: Callable[[], None]
    _if_yes: Callable[[], Awaitable[None]]

    def __init__(
        self,
        page: SitePage,
        look: Callable[[], CircleView | None],
        write: Callable[[ByView], Awaitable[None]],
    ) -> None:
        self.older: Mapping[str, MoneyEntry] = {}
        """By id, whatever else on the screen can be undone."""
        self._page, self._look, self._write = page, look, write
        self._holder = 0

    def on_ask_payment(self, tap: Tap) -> None:
        self.begin(Payment(*tap.numbers(3)))

    def begin(self, payment: Payment) -> None:
        def show_form() -> None:
            view = self._held(self._view)
            payer, payee = map(view.account, payment[:2])
            require(payer != payee, Why.CHOOSE_TWO)
            require(ledger.may_mark(view, payer, payee), Why.NOT_A_PARTY)
            self._payment, self._seen = payment, view.circle.lines
            self._show(self._form)

        self.as_holder(show_form)

    async def on_mark_payment(self, tap: Tap) -> None:
        offered, view = self._payment, self._view
        self._payment = payment = offered._replace(cents=cents_in(tap, "amount"))
        if payment == offered and not self._doubts(view):
            await self._pay()
        else:
            self._ask_about_payment()

    def on_ask_undo(self, tap: Tap) -> None:
        view = self._view
        marked = filter(None, (*view.circle.marked, view.circle.notebook))
        at_hand = {each.entry["id"]: each.entry for each in marked}
        entry = at_hand.get(tap.value) or self.older.get(tap.value)
        if entry is None or not ledger.may_undo(view, entry):
            raise Refusal(Why.LEDGER_MOVED_ON)
        cents = {view.by_holder[holder].number: -each for holder, each in entry["cents"].items()}
        about, undo = tag("p", words_for(view, entry)), partial(ledger.undo, entry=entry)
        self.as_holder(
            partial(self.ask, _("Undo this?"), about, cents, _("Undo"), partial(self.do, undo))
        )

    async def on_confirm_marking(self, tap: Tap) -> None:
        await self._if_yes()

    async def on_mark_checked(self, tap: Tap) -> None:
        await self._write(ledger.mark_checked)

    def on_mark_as(self, tap: Tap) -> None:
        require(tap.number in [each.number for each in self._view.own], Why.MALFORMED)
        self._holder = tap.number
        self._once_held()

    def as_holder(self, then: Callable[[], None]) -> None:
        """A shared device is first asked who is holding it, since the ledger will name them."""
        require(own := self._view.own, Why.NOT_A_PARTY)
        if len(own) == 1:
            self._holder = own[0].number
            then()
            return
        self._once_held = then
        whose = [button(_("I am {name}", name=name_on(a)), "mark_as", a.number) for a in own]
        self._page.sheet = lambda: Sheet(_("Who is holding this device?"), tag("div.menu", whose))

    def ask(
        self,
        title: str,
        about: Child,
        cents: Mapping[int, int],
        yes: str,
        if_yes: Callable[[], Awaitable[None]],
    ) -> None:
        """`cents` is what a yes adds to each account."""
        self._if_yes = if_yes
        answers = buttons(
            button(_("No, go back"), "close"), button(yes, "confirm_marking", main=True)
        )
        self._show(
            lambda view: Sheet(title, [about, bool(cents) and changes(view, cents), answers])
        )

    async def do(self, decide: ByView) -> None:
        """The dialog closes once it is done, or once someone else has got there first."""
        try:
            await self._write(lambda view: decide(self._held(view)))
        except Refusal as refusal:
            if refusal.code is Why.LEDGER_MOVED_ON:
                self._page.sheet = None
            raise
        self._page.sheet = None

    @property
    def _view(self) -> CircleView:
        if (view := self._look()) is None:
            raise Refusal(Why.LEDGER_MOVED_ON)
        return view

    def _held(self, view: CircleView) -> CircleView:
        return view.held_by(self._holder)

    def _show(self, draw: Callable[[CircleView], Sheet]) -> None:
        """Numbers mean nothing in another ledger, so it closes if the page turns to one."""
        of = self._view.circle.id
        self._page.sheet = lambda: (
            draw(view) if (view := self._look()) and view.circle.id == of else None
        )

    async def _pay(self) -> None:
        payer, payee, cents = self._payment
        try:
            await self.do(
                partial(ledger.pay, payer=payer, payee=payee, cents=cents, seen=self._seen)
            )
        except Refusal as refusal:
            if refusal.code is not Why.LEDGER_MOVED_ON:
                raise
            self._ask_about_payment()  # the other has just marked one, which it will show

    def _ask_about_payment(self) -> None:
        view, (payer, payee, cents) = self._view, self._payment
        about = [tag("p.code", euros(cents)), self._doubts(view)]
        self._seen = view.circle.lines
        title, yes = _has_paid(view, self._payment), _("Mark as paid")
        self.ask(title, about, {payer: cents, payee: -cents}, yes, self._pay)

    def _doubts(self, view: CircleView) -> list[Child]:
        payment, doubts = self._payment, list[Child]()
        owed = view.owed(*map(view.account, payment[:2]))
        if earlier := ledger.repeated_by(view, payment, self._seen):
            words = _(
                "{name} has already marked this: {payment}. Is yours another payment?",
                name=name_on(view.by_holder[earlier.entry["by"]]),
                payment=words_for(view, earlier.entry),
            )
            doubts.append(tag("p.warning", words, " (", ago(earlier.at), ")"))
        if ledger.is_far_beyond(payment.cents, owed):
            words = _("That is far more than the {amount} that is owed.", amount=euros(owed))
            doubts.append(tag("p.warning", words))
        return doubts

    def _form(self, view: CircleView) -> Sheet:
        payer, payee, cents = self._payment
        whole = decimal(cents / 100, "0.00") if cents else None
        body = [
            field(_("Amount (€)"), "amount", whole, inputmode="decimal", autocomplete="off"),
            bool(cents) and changes(view, {payer: cents, payee: -cents}),
            hint(_("Change the amount if only part was paid. Either of you can undo it.")),
        ]
        return Sheet(_has_paid(view, self._payment), form("mark_payment", _("Mark as paid"), body))


def cents_in(tap: Tap, name: str, least: int = limits.LEDGER_CENTS.start) -> int:
    """Less any sign, since a page prints a debt with one."""
    try:
        return cents_of(signed(tap.text(name))[1], name, range(least, limits.LEDGER_CENTS.stop))
    except Refusal as refusal:
        if refusal.code is Why.TWO_AMOUNTS:
            raise
        raise Refusal(Why.NOT_AN_AMOUNT, setting=name) from refusal


def _has_paid(view: CircleView, payment: Payment) -> str:
    payer, payee = (name_on(view.account(number)) for number in payment[:2])
    return _("{payer} has paid {payee}", payer=payer, payee=payee)
