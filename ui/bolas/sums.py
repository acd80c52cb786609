"""The sums of a hand."""

from collections.abc import Sequence
from itertools import starmap
from typing import NamedTuple

from markupsafe import Markup

from core.bolas.settlement import Ending, Settlement, Sums
from ui.bolas.balls import ball, numbers_of, row_of
from ui.bolas.commentary import what_it_meant, who_won, why_it_ended
from ui.bolas.stakes import Unit
from ui.kit.controls import amount, fold
from ui.kit.language import _, cached, ngettext
from ui.kit.markup import Child, flags, tag
from ui.table.names import Names

_MOST_DRAWN = 30
"""Balls left over. More are given as numbers."""


class Party(NamedTuple):
    """Whose hand it was, and how its amounts are written."""

    names: Names
    avatars: Sequence[Markup]
    unit: Unit
    me: int | None


def hand_card(settlement: Settlement, number: int, party: Party, *more: Child) -> Markup:
    """The end of a hand, with its sums folded away. `more` goes after them."""
    names, me, unit = party.names, party.me, party.unit
    sums = (
        tag("p", why_it_ended(settlement, names)),
        sums_table(settlement.sums, settlement.remaining, names, unit, me),
    )
    return tag(
        "section.card.story",
        scene(settlement, number, party),
        me is not None and _my_share(settlement.sums[me], unit),
        fold(_("The full sums"), sums, more),
    )


def scene(settlement: Settlement, number: int, party: Party) -> Markup:
    """The balls turn face up, and coins go to whoever has won."""
    cry = _("Partida!") if settlement.ending is Ending.PARTIDA else _("Bola!")
    last, closing = settlement.last.ball, f"closing-{number}"
    row = row_of if sum(map(len, settlement.remaining)) <= _MOST_DRAWN else numbers_of

    def shown(seat: int, sums: Sums) -> Markup:
        coins = sum(sums) > 0 and tag(
            "span.coins", tag("i", id=f"won-{number}-{seat}", data_from=closing, data_sound="coins")
        )
        return tag(
            "li" + flags(won=seat in settlement.winners),
            party.avatars[seat],
            tag("span", tag("b", party.names[seat]), row(settlement.remaining[seat])),
            tag("span.gain", coins, amount(party.unit.signed(sum(sums)))),
        )

    title = tag(
        "h2",
        cry,
        tag(
            "small",
            _("Hand {number}", number=number),
            " · ",
            tag("span", who_won(settlement, party.names, party.me), role="status"),
        ),
    )
    return tag(
        "div.baize.scene",
        tag("header", tag("span", last is not None and ball(last), id=closing), title),
        tag("ol", starmap(shown, enumerate(settlement.sums))),
    )


def sums_table(
    sums: Sequence[Sums],
    remaining: Sequence[Sequence[int]],
    names: Names,
    unit: Unit,
    me: int | None = None,
) -> Markup:
    headings = *_headings(), _("Total")
    drawn = sum(map(len, remaining)) <= _MOST_DRAWN
    table = tag(
        "table.sums",
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
        (
            _seat_sums(sums[s], tuple(remaining[s]), name, unit, mine=s == me, drawn=drawn)
            for s, name in enumerate(names)
        ),
    )
    return tag("div.wide", table, tabindex=0)


def _headings() -> tuple[str, ...]:
    """In the order of `Sums`."""
    return _("Ante"), _("Passes"), _("Points"), _("Pot")


def _my_share(sums: Sums, unit: Unit) -> Markup:
    return tag("p.share" + flags(gain=sum(sums) > 0), what_it_meant(sum(sums), unit))


@cached(64)
def _seat_sums(
    sums: Sums, balls: tuple[int, ...], name: str, unit: Unit, *, mine: bool, drawn: bool
) -> Markup:
    points = ngettext("{count} point left", "{count} points left", sum(balls))
    who = tag(
        "th",
        tag("b", name),
        bool(balls) and tag("small", points),
        row_of(balls) if drawn else numbers_of(balls),
        colspan=5,
        scope="rowgroup",
    )
    cells = (tag("td", amount(unit.signed(cents)) if cents else "·") for cents in sums)
    total = tag("td", tag("b", amount(unit.signed(sum(sums)))))
    return tag("tbody" + flags(mine=mine), tag("tr", who), tag("tr", cells, total))
