"""Balances in cents, as a ranking."""

from collections.abc import Sequence

from markupsafe import Markup

from ui.kit.controls import amount
from ui.kit.language import signed_euros
from ui.kit.markup import flags, tag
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
