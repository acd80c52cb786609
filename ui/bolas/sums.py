"""The sums of a hand, and the balances and payments at the end."""

from collections.abc import Sequence

from markupsafe import Markup

from core.bolas.settlement import Ending, Settlement, Sums, fewest_payments
from ui.bolas.balls import row_of
from ui.bolas.story import why_it_ended
from ui.controls import card, hint
from ui.face import Names
from ui.language import _, cached, euros, ngettext, signed_euros
from ui.markup import Child, join, tag


@cached(64)
def hand_card(settlement: Settlement, number: int, names: tuple[str, ...]) -> Markup:
    ending = "Partida" if settlement.ending is Ending.PARTIDA else "Cierre"
    return card(
        _("Hand {number}: {ending}", number=number, ending=ending),
        tag("p", why_it_ended(settlement, names), role="status"),
        sums_table(settlement.sums, settlement.remaining, names),
    )


def sums_table(sums: Sequence[Sums], remaining: Sequence[Sequence[int]], names: Names) -> Markup:
    headings = _("Ante"), _("Passes"), _("Points"), _("Pot"), _("Total")
    table = tag(
        "table.sums",
        tag("caption", _("In cents")),
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
        map(_seat_sums, sums, remaining, names),
    )
    return tag("div.wide", table, tabindex=0)


def balances(amounts: Sequence[int], names: Names) -> Markup:
    ranked = sorted(range(len(names)), key=lambda seat: -amounts[seat])
    rows = (
        tag("li", tag("span", names[seat]), tag("b", signed_euros(amounts[seat]), data_seat=seat))
        for seat in ranked
    )
    return tag("ol.scores", rows)


def payments(amounts: Sequence[int], names: Names) -> Child:
    lines = [
        tag(
            "li",
            _(
                "{payer} pays {payee} {amount}",
                payer=names[payer],
                payee=names[payee],
                amount=euros(cents),
            ),
        )
        for payer, payee, cents in fewest_payments(amounts)
    ]
    return (
        join(tag("h3", _("Who pays whom")), tag("ul.payments", lines))
        if lines
        else hint(_("Nobody owes anything."))
    )


def _seat_sums(sums: Sums, balls: Sequence[int], name: str) -> Markup:
    points = ngettext("{count} point left", "{count} points left", sum(balls))
    who = tag(
        "th", tag("b", name), tag("small", points), row_of(balls), colspan=5, scope="rowgroup"
    )
    cells = (tag("td", f"{cents:+}".replace("-", "−") if cents else "·") for cents in sums)
    total = tag("td", tag("b", f"{sum(sums):+}".replace("-", "−") if sum(sums) else "0"))
    return tag("tbody", tag("tr", who), tag("tr", cells, total))
