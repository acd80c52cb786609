"""What fills the screen when no hand does: the end of a hand, and the result."""

from collections.abc import Sequence

from markupsafe import Markup

from core.bolas.settlement import Settlement, balances_after
from core.bolas.view import View
from ui.bolas import commentary
from ui.bolas.stakes import unit_of
from ui.bolas.sums import Party, hand_card
from ui.kit.controls import button, hint
from ui.kit.language import _, ngettext
from ui.kit.markup import Child, join, tag
from ui.table.after.ranking import ranking
from ui.table.frame import TableFrame


def party_at(page: TableFrame, view: View) -> Party:
    return Party(page.names, page.avatars, unit_of(view.agreement), view.seat)


def end_of_hand(page: TableFrame, view: View, number: int) -> Markup:
    dealt = view.hand_number > number
    waits = view.turn is not None and view.turn == view.seat
    go_on = page.chair is not None and tag(
        "div.send",
        dealt and hint(_("The next hand has been dealt."), waits and f" {_('Your turn')}."),
        button(_("Next hand"), "go_on", number + 1, main=True),
    )
    settlements = view.settlements[:number]
    tip = number == 1 and page.tips.line(commentary.tip_for(settlements[0]), "end")
    return join(tip, page.memo(_story, settlements, party_at(page, view)), go_on)


def result(page: TableFrame, view: View) -> Markup:
    party = party_at(page, view)._replace(me=view.seat if len(page.seats) == 1 else None)
    mine = (
        "" if party.me is None else commentary.how_i_finished(view.balances[party.me], party.unit)
    )
    is_practice = page.match.has_computer and page.match.game.money
    final = page.result.draw(
        mine,
        [hint(_("{name} left the match.", name=party.names[seat])) for seat in sorted(view.left)],
        _played_for(page),
        is_practice and hint(_("Nobody owes anything in a match with the computer.")),
    )
    earlier = len(view.settlements) > 1 and button(_("Earlier hands"), "hands")
    return join(final, hand_card(view.settlements[-1], len(view.settlements), party, earlier))


def balances(amounts: Sequence[int], party: Party) -> Child:
    return tag("h3", _("Balances")), ranking(
        amounts, party.unit.signed, party.names, party.avatars, party.me
    )


def _story(settlements: Sequence[Settlement], party: Party) -> Markup:
    then = balances(balances_after(settlements), party)
    return hand_card(settlements[-1], len(settlements), party, then)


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
