"""A ledger's lines: payments that are due, those that were marked, and what one would change."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from core.circles import ledger
from core.circles.entries import MoneyEntry
from core.circles.payments import Payment
from core.circles.view import Account, CircleView
from ui.kit.controls import amount, button, buttons
from ui.kit.language import _, euros, signed_euros
from ui.kit.markup import Child, flags, tag
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim


def name_on(account: Account) -> str:
    return (
        Verbatim(account.name) if account.name else _("Player {number}", number=account.number + 1)
    )


def my_payments(view: CircleView) -> list[Payment]:
    own = {account.number for account in view.own}
    return [each for each in view.payments if own.intersection(each[:2])]


def due_list(view: CircleView, payments: Iterable[Payment]) -> Markup:
    return tag("ul.payments", (_due(view, payment) for payment in payments))


def who_pays(view: CircleView, payment: Payment) -> str:
    payer, payee = (name_on(view.account(number)) for number in payment[:2])
    return _("{payer} pays {payee}", payer=payer, payee=payee)


def marked_line(view: CircleView, entry: MoneyEntry, at: int, figure: Child = None) -> Markup:
    about = [ago(at), " · ", _("marked by {name}", name=name_on(view.by_holder[entry["by"]]))]
    if undone_by := view.circle.undone.get(entry["id"]):
        about += [" · ", tag("b", _("undone by {name}", name=name_on(view.by_holder[undone_by])))]
    struck = flags(undone=bool(undone_by))
    words = tag("span", tag("span" + struck, words_for(view, entry)), tag("small", about))
    undo = ledger.may_undo(view, entry) and button(_("Undo"), "ask_undo", entry["id"])
    return tag("li", tag("div.entry", words, figure and tag("span" + struck, figure), undo))


def words_for(view: CircleView, entry: MoneyEntry) -> str:
    named = [(name_on(view.by_holder[holder]), cents) for holder, cents in entry["cents"].items()]
    if entry["do"] == "payment":
        (payer, paid), (payee, _taken) = named
        return _("{payer} paid {payee} {amount}", payer=payer, payee=payee, amount=euros(paid))
    each = ", ".join(f"{name} {signed_euros(cents)}" for name, cents in named)
    return _("From the notebook: {balances}", balances=each)


def changes(view: CircleView, cents: Mapping[int, int]) -> Markup:
    """Each balance now, and with so much added to it."""
    rows = (
        tag(
            "tr",
            tag("th", name_on(account), scope="row"),
            (tag("td", amount(signed_euros(account.balance + more))) for more in (0, added)),
        )
        for number, added in cents.items()
        if (account := view.account(number)).is_mine or view.sees_all
    )
    heads = (tag("th", words, scope="col") for words in (_("Balance"), _("Now"), _("Afterwards")))
    return tag("table.changes", tag("thead", tag("tr", heads)), tag("tbody", rows))


def gap_warning(view: CircleView) -> Child:
    words = _(
        "Part of this ledger was damaged, so a payment may be missing. "
        "Look through the history, and mark again any that is."
    )
    answer = view.sees_all and bool(view.own) and button(_("We have checked it"), "mark_checked")
    return view.circle.has_gap and tag("div.warning", tag("p", words), buttons(answer))


def _due(view: CircleView, payment: Payment) -> Markup:
    payer, payee = map(view.account, payment[:2])
    if view.own == [payer]:
        words = _("You pay {name}", name=name_on(payee))
    elif view.own == [payee]:
        words = _("{name} pays you", name=name_on(payer))
    else:
        words = who_pays(view, payment)
    value = " ".join(map(str, payment))
    return tag(
        "li" + flags(mine=payer.is_mine or payee.is_mine),
        tag("span", words, " ", tag("b", amount(euros(payment.cents)))),
        ledger.speaker_for(view, [payer, payee])
        and button(_("Mark as paid"), "ask_payment", value),
    )
