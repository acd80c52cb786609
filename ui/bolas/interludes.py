"""What fills the screen when no hand does: the seat draw, the end of a hand, and the result."""

from markupsafe import Markup

from core.bolas.settlement import balances_after
from core.bolas.view import View
from ui.bolas import commentary
from ui.bolas.balls import row_of
from ui.bolas.sums import hand_card
from ui.kit.controls import button, buttons, card, hint
from ui.kit.language import _, ngettext
from ui.kit.markup import Child, join, tag
from ui.table.after.balances import balances
from ui.table.frame import TableFrame
from ui.table.players import level, you


def seat_draw(page: TableFrame) -> Markup:
    seats = (
        tag(
            "li",
            tag("b.drawn", seat + 1),
            tag("b", name),
            level(page.match.chairs[seat]),
            page.seats == [seat] and you(),
            seat == 0 and tag("span.chip.mine", "mano"),
            style=f"--n:{seat}",
        )
        for seat, name in enumerate(page.names)
    )
    go_on = buttons(button(_("Rules"), "rules"), button(_("To the table"), "go_on", 1, main=True))
    return card(
        _("The seats are drawn"),
        tag("ol.draw", seats),
        tag("p", _("{name} is mano, and plays first.", name=page.names[0]), role="status"),
        tag("div.send", go_on),
    )


def end_of_hand(page: TableFrame, view: View, number: int) -> Markup:
    dealt = view.hand_number > number
    waits = view.turn is not None and view.turn == view.seat
    go_on = (dealt or page.chair is not None) and tag(
        "div.send",
        dealt and hint(_("The next hand has been dealt."), waits and f" {_('Your turn')}."),
        button(_("Next hand"), "go_on", number + 1, main=True),
    )
    story = page.memo(hand_card, view.settlements[number - 1], number, page.names, view.seat)
    then = page.memo(balances, balances_after(view.settlements[:number]), page.names, view.seat)
    return join(story, card(_("Balances"), then), go_on)


def result(page: TableFrame, view: View) -> Markup:
    names, me = page.names, view.seat if len(page.seats) == 1 else None
    laurels = tag(
        "div.laurels",
        tag("div", row_of((3, 4, 5, 6, 7)), aria_hidden="true"),
        tag("h2", page.result.headline()),
        me is not None and tag("p", commentary.how_i_finished(view.balances[me])),
    )
    final = card(
        None,
        laurels,
        balances(view.balances, names, me),
        [hint(_("{name} left the match.", name=names[seat])) for seat in sorted(view.left)],
        _played_for(page),
        page.match.has_computer and hint(_("Nobody owes anything in a match with the computer.")),
        page.evening.settling(),
        buttons(page.result.looking_back()),
        (going_on := page.result.going_on()) and tag("div.send", buttons(going_on)),
    )
    earlier = len(view.settlements) > 1 and button(_("Earlier hands"), "hands")
    last = hand_card(view.settlements[-1], len(view.settlements), names, me)
    return join(tag("div.result", final), last, earlier)


def _played_for(page: TableFrame) -> Child:
    return [
        hint(
            ngettext(
                "The computer played {count} turn for {name}.",
                "The computer played {count} turns for {name}.",
                turns,
                name=name,
            )
        )
        for name, turns in zip(page.names, page.match.turns_played_for, strict=True)
        if turns
    ]
