"""The forms that change a ledger: a payment, whole or part, and the balances of an old notebook."""

from core import limits
from core.circles import ledger
from core.circles.payments import Payment
from core.circles.view import Account
from core.refusal import Refusal, Why
from ui.circles.part import CirclePart, name_on
from ui.kit.controls import Sheet, choice, field, form, hint
from ui.kit.language import _, decimal
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap

_OWES, _OWED = "owes", "owed"


class Marking(CirclePart):
    _payment: Payment
    _seen: int
    """How many lines the log had when the form was opened."""

    def on_mark(self, tap: Tap) -> None:
        payment = Payment(*tap.numbers(3))
        payer, payee = (name_on(self.view.account(number)) for number in payment[:2])
        self._payment, self._seen = payment, self.view.circle.lines
        whole = decimal(payment.cents / 100, "0.00") if payment.cents else None
        box = field(_("Amount (€)"), "amount", whole, inputmode="decimal", autocomplete="off")
        about = hint(_("Change the amount if only part was paid. Either of you can undo it."))
        title = _("{payer} has paid {payee}", payer=payer, payee=payee)
        self.page.sheet = lambda: Sheet(title, form("pay", _("Mark as paid"), box, about))

    async def on_pay(self, tap: Tap) -> None:
        payer, payee, _due = self._payment
        await self.do(ledger.pay, payer, payee, _cents(tap, "amount"), self._seen)

    def on_notebook(self, tap: Tap) -> None:
        self._seen = self.view.circle.lines
        self.page.sheet = self._notebook

    async def on_enter_notebook(self, tap: Tap) -> None:
        numbers = (account.number for account in self.view.listed)
        filled = (number for number in numbers if tap.text(f"amount-{number}").strip())
        balances = {
            number: _cents(tap, f"amount-{number}", least=0)
            * (-1 if tap.text(f"side-{number}") == _OWES else 1)
            for number in filled
        }
        await self.do(ledger.enter_notebook, balances, self._seen)

    def _notebook(self) -> Sheet:
        about = hint(
            _(
                "They are added to the ledger, and must add up to zero. Anyone who is missing "
                "here has to join first."
            )
        )
        rows = map(_notebook_row, self.view.listed)
        return Sheet(
            _("Balances from a notebook"), form("enter_notebook", _("Enter them"), about, rows)
        )


def _notebook_row(account: Account) -> Child:
    """A phone's keypad for amounts has no minus sign."""
    number, sides = account.number, {_OWES: _("owes"), _OWED: _("is owed")}
    box = field(
        "€",
        f"amount-{number}",
        inputmode="decimal",
        autocomplete="off",
        aria_label=f"{name_on(account)} (€)",
    )
    return tag(
        "div.noted",
        choice(name_on(account), f"side-{number}", sides, _OWES),
        box,
        id=f"noted-{number}",
    )


def _cents(tap: Tap, name: str, least: int = limits.LEDGER_CENTS.start) -> int:
    try:
        return tap.cents(name, range(least, limits.LEDGER_CENTS.stop))
    except Refusal as refusal:
        raise Refusal(Why.NOT_AN_AMOUNT, setting=name) from refusal
