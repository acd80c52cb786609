"""The middle of the table: the last ball, those before it, the pot and the tally."""

from collections import Counter

from markupsafe import Markup

from core.bolas.view import View
from ui.bolas.balls import ball
from ui.kit.controls import amount
from ui.kit.language import _, cached, euros
from ui.kit.markup import Child, flags, join, tag
from ui.kit.verbatim import Verbatim
from ui.table.names import Names

_TRAIL = 6
_TALLY = 10
_CAPTION = 7
"""The letters of a name that fit under a ball."""


def felt(view: View, clock: Child = None, names: Names = ()) -> Markup:
    """Without names, the trail calls the players by their seats."""
    names = names or [str(seat + 1) for seat in range(view.agreement.players)]
    pot = tag("span.pot", _coins(view), _("Pot"), " ", tag("b", amount(euros(view.pot))))
    trail = (
        _step(move.ball, _("you") if move.seat == view.seat else _caption(names[move.seat]))
        for move in view.moves[-_TRAIL:]
    )
    return join(
        tag("div.facts", tag("span", _which_hand(view)), clock, pot),
        tag("div.centre", _last_ball(view), _followers(view)),
        tag("div.trail", trail, role="group", aria_label=_("Earlier balls")),
        tally(view, _numbers_near(view)),
    )


def tally(view: View, numbers: range) -> Markup:
    played, copies = Counter(view.played), view.agreement.copies
    followers = view.followers if view.moves else []
    counts = (_count(number, played[number], copies, number in followers) for number in numbers)
    return tag("div.tally", tag("small", _("Played so far")), tag("ul", counts))


def shows_whole_tally(view: View) -> bool:
    return view.agreement.highest <= _TALLY


def _which_hand(view: View) -> str:
    if view.left:
        return _("Last hand")
    return _("Hand {number} of {hands}", number=view.hand_number, hands=view.agreement.hands)


def _numbers_near(view: View) -> range:
    """As many as fit one row, around the last ball."""
    highest = view.agreement.highest
    first = max(1, min((view.last_ball or 1) - _TALLY // 2, highest - _TALLY + 1))
    return range(first, min(first + _TALLY, highest + 1))


def _caption(name: str) -> str:
    """A final digit stays, since it is all that tells one computer from another."""
    if len(name) <= _CAPTION:
        return name
    return Verbatim(name[:4] + "." + name[-1] if name[-1].isdigit() else name[: _CAPTION - 1] + ".")


def _step(number: int | None, who: str) -> Markup:
    passed = number is None and tag("i.gap", "–", role="img", aria_label=_("Passed"))
    return tag("span", passed, number is not None and ball(number), who)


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
    return tag("p.followers", tag("span", _("Next:")), map(ball, view.followers))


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


@cached(1024)
def _count(number: int, played: int, copies: int, follows: bool) -> Markup:
    selector = "li" + flags(follows=follows, spent=played == copies)
    return tag(selector, tag("b", number), " ", f"{played}/{copies}")
