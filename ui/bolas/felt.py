"""The middle of the table: the last ball, those before it, the pot and the tally."""

from collections import Counter

from markupsafe import Markup

from core.bolas.view import View
from ui.bolas.balls import ball
from ui.kit.language import _, cached, euros
from ui.kit.markup import Child, flags, join, tag

_TRAIL = 8


def felt(view: View, clock: Child = None) -> Markup:
    hand = _("Hand {number} of {hands}", number=view.hand_number, hands=view.agreement.hands)
    pot = tag("span.pot", _coins(view), _("Pot"), " ", tag("b", euros(view.pot)))
    played = view.played
    return join(
        tag("div.facts", tag("span", hand), clock, pot),
        tag("div.centre", _last_ball(view), _followers(view)),
        tag(
            "div.trail",
            map(ball, played[-_TRAIL - 1 : -1]),
            role="group",
            aria_label=_("Earlier balls"),
        ),
        _tally(view, Counter(played)),
    )


def _last_ball(view: View) -> Markup:
    for position, move in reversed(list(enumerate(view.moves))):
        if move.ball is not None:
            # A new id makes it a new element, which flies in from its player.
            key = f"ball-{view.hand_number}-{position}"
            return tag("div.last", ball(move.ball), id=key, data_from=f"seat-{move.seat}")
    return tag("div.last.none", id="no-ball")


def _followers(view: View) -> Markup:
    if view.last_ball is None:
        return tag("p.followers", _("Any ball can open the hand"))
    return tag("p.followers", _("Next:"), map(ball, view.followers))


def _coins(view: View) -> Child:
    """The coins that have just come in: everyone's ante, or the latest pass."""
    if not view.moves:
        payers = list(range(view.agreement.players)) if view.agreement.ante else []
    else:
        last = view.moves[-1]
        payers = [last.seat] if last.ball is None and view.agreement.pass_cost else []
    turn = f"{view.hand_number}-{len(view.moves)}"
    flying = (tag("i", id=f"coin-{turn}-{seat}", data_from=f"seat-{seat}") for seat in payers)
    return tag("span.coins", tag("i"), flying)


def _tally(view: View, played: Counter[int]) -> Markup:
    copies, followers = view.agreement.copies, view.followers if view.moves else []
    counts = (
        _count(number, played[number], copies, number in followers)
        for number in range(1, view.agreement.highest + 1)
    )
    return tag("div.tally", tag("small", _("Played so far")), tag("ul", counts))


@cached(1024)
def _count(number: int, played: int, copies: int, follows: bool) -> Markup:
    selector = "li" + flags(follows=follows, spent=played == copies)
    return tag(selector, tag("b", number), " ", f"{played}/{copies}")
