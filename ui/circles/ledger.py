"""Everyone's balance, and the payments that would settle them."""

from markupsafe import Markup

from core.circles.payments import Payment
from core.circles.view import Account, CircleView
from core.refusal import Why, require
from ui.circles.history import History
from ui.circles.part import CircleBase, CirclePart, account_row
from ui.kit.controls import (
    Sheet,
    amount,
    button,
    buttons,
    card,
    choice,
    fold,
    form,
    hint,
    link_button,
    local_button,
)
from ui.kit.language import _, euros, signed_euros
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.ledger.lines import due_list, name_on, who_pays
from ui.site.paths import ledger_path


class Ledger(CirclePart):
    def __init__(self, page: CircleBase, history: History) -> None:
        super().__init__(page)
        self._history = history

    def draw(self) -> Markup:
        return self.page.memo(self._card, self.view)

    def _card(self, view: CircleView) -> Markup:
        rows = map(_balance, sorted(view.listed, key=lambda account: -account.balance))
        payments = view.payments
        due = due_list(view, payments) if payments else hint(_("Nobody owes anything."))
        treasurer = view.i_am_founder and button(_("Mark another payment"), "any_payment")
        return card(
            None,
            fold(
                _("Who pays whom"),
                tag("div", due),
                buttons(bool(payments) and self._share(payments), treasurer),
            ),
            fold(_("Balances"), tag("ul.entries.accounts", rows), self._more()),
            buttons(button(_("History"), "everything"), button(_("Notebook"), "notebook")),
        )

    def on_any_payment(self, tap: Tap) -> None:
        names = {str(each.number): name_on(each) for each in self.view.listed}
        fields = (
            choice(_("Who has paid?"), "payer", names, ""),
            choice(_("Whom?"), "payee", names, ""),
        )
        body = form("choose_parties", _("Go on"), fields)
        self.page.sheet = lambda: Sheet(_("Mark another payment"), body)

    def on_choose_parties(self, tap: Tap) -> None:
        require(tap.text("payer") and tap.text("payee"), Why.CHOOSE_TWO)
        numbers = range(len(self.view.circle.rows))
        self.page.marking.begin(
            Payment(tap.whole("payer", numbers), tap.whole("payee", numbers), 0)
        )

    async def on_account(self, tap: Tap) -> None:
        number = tap.number
        account = self.view.account(number)
        await self._history.show(lambda item: item.is_money_of(account), account)
        self.page.sheet = lambda: self._account(number)

    async def on_everything(self, tap: Tap) -> None:
        await self._history.show(lambda item: True)
        self.page.sheet = lambda: Sheet(_("All matches and payments"), self._history.draw())

    def _share(self, payments: list[Payment]) -> Markup:
        lines = [f"{who_pays(self.view, payment)}: {euros(payment.cents)}" for payment in payments]
        text = "\n".join([f"{self.view.circle.name} · {_('Who pays whom')}", *lines])
        return local_button(_("Share"), "tell", data_text=text, data_done=_("Copied"))

    def _more(self) -> Child:
        def download(label: str, language: str) -> Markup:
            href = self.visit.href(ledger_path(self.page.circle_id, language))
            return link_button(label, href, download=True)

        return [
            download(_("CSV for a Spanish spreadsheet"), "es"),
            download(_("CSV for an English spreadsheet"), "en"),
            hint(_("Money is only a tally. No payment goes through this site.")),
        ]

    def _account(self, number: int) -> Sheet:
        account = self.view.account(number)
        marks = [self._marks(me, account) for me in self.view.mine if me != account]
        balance = tag(
            "p.balance", _("Balance"), " ", tag("b", amount(signed_euros(account.balance)))
        )
        return Sheet(name_on(account), [balance, marks, self._history.draw()])

    def _marks(self, me: Account, other: Account) -> Markup:
        name = name_on(other)
        given, taken = _("I have paid {name}", name=name), _("{name} has paid me", name=name)
        return buttons(
            button(given, "ask_payment", f"{me.number} {other.number} 0"),
            button(taken, "ask_payment", f"{other.number} {me.number} 0"),
        )


def _balance(account: Account) -> Markup:
    outside = not account.is_member and (
        _("Has yet to join") if account.is_awaited else _("Not a member")
    )
    return account_row("account", account, outside, amount(signed_euros(account.balance)))
