"""The sums of a hand, and the balances and payments at the end."""

from collections.abc import Sequence

from markupsafe import Markup

from core.bolas.settlement import Ending, Settlement, Sums, fewest_payments
from ui.bolas.balls import row_of
from ui.bolas.commentary import why_it_ended
from ui.kit.controls import card, hint
from ui.kit.language import _, euros, ngettext, signed_euros
from ui.kit.markup import Child, flags, join, tag
from ui.table.names import Names


def hand_card(settlement: Settlement, number: int, names: Names, me: int | None) -> Markup:
    ending = "Partida" if settlement.ending is Ending.PARTIDA else "Cierre"
    return card(
        _("Hand {number}: {ending}", number=number, ending=ending),
        tag("p", why_it_ended(settlement, names), role="status"),
        sums_table(settlement.sums, settlement.remaining, names, me),
    )


def sums_table(
    sums: Sequence[Sums], remaining: Sequence[Sequence[int]], names: Names, me: int | None = None
) -> Markup:
    headings = _("Ante"), _("Passes"), _("Points"), _("Pot"), _("Total")
    table = tag(
        "table.sums",
        tag("caption", _("In cents")),
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
        (_seat_sums(sums[s], remaining[s], name, mine=s == me) for s, name in enumerate(names)),
    )
    return tag("div.wide", table, tabindex=0)


def balances(amounts: Sequence[int], names: Names) -> Markup:
    ranked = sorted(range(len(names)), key=lambda seat: -amounts[seat])
    rows = (
        tag("li", tag("span", names[seat]), tag("b", signed_euros(amounts[seat]), data_seat=seat))
        for seat in ranked
    )
    return tag("ol.scores", rows)


def payments(amounts: Sequence[int], names: Names, me: int | None) -> Child:
    lines = [
        tag(
            "li" + flags(mine=me in (payer, payee)),
            tag("span", _("{payer} pays {payee}", payer=names[payer], payee=names[payee])),
            tag("b", euros(cents)),
        )
        for payer, payee, cents in fewest_payments(amounts)
    ]
    if not lines:
        return hint(_("Nobody owes anything."))
    return join(tag("h3", _("Who pays whom")), tag("ul.payments", lines))


def _seat_sums(sums: Sums, balls: Sequence[int], name: str, *, mine: bool) -> Markup:
    points = ngettext("{count} point left", "{count} points left", sum(balls))
    who = tag(
        "th",
        tag("b", name),
        bool(balls) and tag("small", points),
        row_of(balls),
        colspan=5,
        scope="rowgroup",
    )
    cells = (tag("td", f"{cents:+}".replace("-", "−") if cents else "·") for cents in sums)
    total = tag("td", tag("b", f"{sum(sums):+}".replace("-", "−") if sum(sums) else "0"))
    return tag("tbody" + flags(mine=mine), tag("tr", who), tag("tr", cells, total))
