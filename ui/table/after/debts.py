"""Balances in cents, and the payments that settle them."""

from collections.abc import Sequence

from markupsafe import Markup

from core.circles.payments import fewest_payments
from ui.kit.controls import amount, hint
from ui.kit.language import _, euros, signed_euros
from ui.kit.markup import Child, flags, join, tag
from ui.table.names import Names


def balances(
    amounts: Sequence[int], names: Names, me: int | None = None, *, seats: bool = True
) -> Markup:
    """Best first. Equal balances share a place. `seats` says that they are one match's."""
    rows = (
        tag(
            "li" + flags(mine=seat == me),
            tag("i", 1 + sum(other > amounts[seat] for other in amounts)),
            tag("span", names[seat]),
            tag("b", amount(signed_euros(amounts[seat])), data_seat=seat if seats else None),
        )
        for seat in sorted(range(len(names)), key=lambda seat: -amounts[seat])
    )
    return tag("ol.scores.ranking", rows)


def payments(amounts: Sequence[int], names: Names, me: int | None) -> Child:
    lines = [
        tag(
            "li" + flags(mine=me in (payer, payee)),
            tag("span", _("{payer} pays {payee}", payer=names[payer], payee=names[payee])),
            tag("b", amount(euros(cents))),
        )
        for payer, payee, cents in fewest_payments(amounts)
    ]
    if not lines:
        return hint(_("Nobody owes anything."))
    return join(tag("h3", _("Who pays whom")), tag("ul.payments", lines))
