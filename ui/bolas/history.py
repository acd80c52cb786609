"""Hands that are over: all of them, a few at a time, and those that a player missed."""

from collections.abc import Sequence
from itertools import groupby

from core.bolas.view import View
from core.matches.match import PlayedFor
from ui.bolas.balls import row_of
from ui.bolas.sums import Party, hand_card
from ui.kit.controls import Sheet, button, buttons
from ui.kit.language import _
from ui.kit.markup import Child, tag

_AT_ONCE = 4
"""Sixty hands would be a long download, and again on every change while they were open."""


def earlier_hands(view: View, party: Party, latest: int) -> Sheet:
    """Back from the hand with this number."""
    count = len(view.settlements)
    last = max(1, min(latest, count))
    numbers = range(max(1, last - _AT_ONCE + 1), last + 1)
    pages = buttons(
        last < count and button(_("Later hands"), "hands", last + _AT_ONCE),
        numbers[0] > 1 and button(_("Earlier hands"), "hands", numbers[0] - 1),
    )
    title = _("Hands {first} to {last}", first=numbers[0], last=last)
    cards = _cards(view, party, numbers[::-1])
    return Sheet(
        title if count > _AT_ONCE else _("Earlier hands"), [cards, count > _AT_ONCE and pages]
    )


def missed(view: View, party: Party, ended: range, played: Sequence[PlayedFor]) -> Child:
    balls = [
        [
            tag("p", _("In hand {number} the computer played these for you:", number=number)),
            row_of(turn.event["ball"] for turn in turns),
        ]
        for number, turns in groupby(played, key=lambda turn: turn.deal)
    ]
    shown = ended[-_AT_ONCE:]
    more = len(ended) > _AT_ONCE and button(_("Earlier hands"), "hands", shown[0] - 1)
    return [balls, _cards(view, party, shown[::-1]), more]


def _cards(view: View, party: Party, numbers: range) -> Child:
    return [hand_card(view.settlements[n - 1], n, party) for n in numbers]
