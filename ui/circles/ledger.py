"""Everyone's balance, and the payments that would settle them."""

from markupsafe import Markup

from core.circles.history import Item
from core.circles.ledger import mark_checked, speaker_for
from core.circles.payments import Payment
from core.circles.view import Account, CircleView
from core.matches.tallies import finishers_in
from ui.circles.history import History
from ui.circles.part import CircleBase, CirclePart, account_row, name_on
from ui.kit.controls import (
    Sheet,
    amount,
    button,
    buttons,
    card,
    fold,
    hint,
    link_button,
    local_button,
)
from ui.kit.language import _, euros, listing, signed_euros
from ui.kit.markup import Child, flags, join, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.paths import ledger_path

_LATEST = 3


class Ledger(CirclePart):
    def __init__(self, page: CircleBase, history: History) -> None:
        super().__init__(page)
        self._history = history

    def draw(self, left_out: Child = None) -> Markup:
        return self.page.memo(self._card, self.view, join(self._gap(), self._awaited(), left_out))

    def _card(self, view: CircleView, notes: Markup) -> Markup:
        rows = map(_balance, sorted(view.listed, key=lambda account: -account.balance))
        payments = view.payments
        latest = [Item(each.at, each.entry) for each in reversed(view.circle.marked[-_LATEST:])]
        return card(
            _("Ledger"),
            notes,
            bool(payments)
            and [tag("h3", _("Who pays whom")), tag("ul.entries.debts", map(self._due, payments))],
            not payments and hint(_("Nobody owes anything.")),
            tag("h3", _("Balances")),
            tag("ul.entries.accounts", rows),
            bool(latest) and [tag("h3", _("Latest payments")), self._history.entries(latest)],
            buttons(
                bool(payments) and self._share(payments),
                button(_("All matches and payments"), "everything"),
            ),
            fold(_("More"), self._more()),
        )

    async def on_account(self, tap: Tap) -> None:
        number = tap.number
        account = self.view.account(number)
        await self._history.show(lambda item: item.is_money_of(account), account)
        self.page.sheet = lambda: self._account(number)

    async def on_everything(self, tap: Tap) -> None:
        await self._history.show(lambda item: True)
        self.page.sheet = lambda: Sheet(_("All matches and payments"), self._history.draw())

    async def on_mark_checked(self, tap: Tap) -> None:
        await self.do(mark_checked)

    def _gap(self) -> Child:
        words = _(
            "Part of this ledger was damaged, so a payment may be missing. "
            "Look through the history, and mark again any that is."
        )
        answer = buttons(button(_("We have checked it"), "mark_checked"))
        return self.view.circle.has_gap and tag("div.warning", tag("p", words), answer)

    def _awaited(self) -> Child:
        """Of the evening that the circle was made from."""
        circles, circle = self.lobby.circles, self.view.circle
        found = (
            self.lobby.services.index.get(key) for key in circle.adopted if key in circle.expected
        )
        players = (each for summary in found if summary for each in finishers_in(summary))
        names = dict.fromkeys(
            Verbatim(p["name"]) or _("Someone")
            for p in players
            if not circles.is_in(circle, p["holder"])
        )
        return bool(names) and tag(
            "p.advice",
            _("Some matches will count once these have joined: {names}.", names=listing(names)),
        )

    def _due(self, payment: Payment) -> Markup:
        payer, payee = map(self.view.account, payment[:2])
        figure = tag("span", self._sentence(payment), " ", tag("b", amount(euros(payment.cents))))
        opens = tag(
            "button.entry.opens", figure, type="button", data_do="account", data_value=payer.number
        )
        mark = speaker_for(self.view, [payer, payee]) and button(
            _("Paid"), "mark", " ".join(map(str, payment))
        )
        mine = payer.is_mine or payee.is_mine
        return tag("li" + flags(mine=mine), opens, mark, id=f"due-{payer.number}-{payee.number}")

    def _sentence(self, payment: Payment) -> str:
        payer, payee = (name_on(self.view.account(number)) for number in payment[:2])
        return _("{payer} pays {payee}", payer=payer, payee=payee)

    def _share(self, payments: list[Payment]) -> Markup:
        lines = [f"{self._sentence(payment)}: {euros(payment.cents)}" for payment in payments]
        text = "\n".join([f"{self.view.circle.name} · {_('Who pays whom')}", *lines])
        return local_button(_("Share"), "tell", data_text=text, data_done=_("Copied"))

    def _more(self) -> Child:
        def download(label: str, language: str) -> Markup:
            href = self.visit.href(ledger_path(self.page.circle_id, language))
            return link_button(label, href, download=True)

        return [
            button(_("Enter balances from a notebook"), "notebook"),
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
            button(given, "mark", f"{me.number} {other.number} 0"),
            button(taken, "mark", f"{other.number} {me.number} 0"),
        )


def _balance(account: Account) -> Markup:
    outside = not account.is_member and _("Not a member")
    return account_row("account", account, outside, amount(signed_euros(account.balance)))
