"""My balance as a sentence, with what to do about it. It is all that a non-member is shown."""

from markupsafe import Markup

from core.circles import ledger
from core.circles.view import Account, CircleView
from ui.kit.controls import card
from ui.kit.language import _, euros
from ui.kit.markup import Child, tag
from ui.ledger.lines import due_list, gap_warning, marked_line, my_payments, name_on


def my_balance(view: CircleView, note: Child = None) -> Markup:
    """With my payments since the last match, so that I see who marked them."""
    own = {*view.own}
    paid = (
        marked_line(view, each.entry, each.at)
        for each in reversed(ledger.standing_payments(view))
        if each.matches == view.circle.matches and own & ledger.parties_to(view, each.entry)
    )
    return card(
        None,
        note,
        gap_warning(view),
        (tag("p.my-balance", _sentence(each, by_name=len(own) > 1)) for each in view.own),
        due_list(view, my_payments(view)),
        tag("ul.entries.marked", paid),
    )


def _sentence(account: Account, *, by_name: bool) -> str:
    balance, much = account.balance, euros(abs(account.balance))
    if balance < 0:
        words = _("You owe {amount}.", amount=much)
    elif balance > 0:
        words = _("You are owed {amount}.", amount=much)
    else:
        words = _("You are all square.")
    return f"{name_on(account)}: {words}" if by_name else words
