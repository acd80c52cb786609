"""The middle of the table: the last ball and the pot. The tally is a tap away."""

from markupsafe import Markup

from core.bolas.view import View
from ui.bolas.balls import ball
from ui.bolas.stakes import unit_of
from ui.kit.controls import amount
from ui.kit.language import _, cached
from ui.kit.markup import Child, flags, join, tag

_TRAIL = 4


def felt(view: View, clock: Child = None, under: Child = None, *, live: bool = True) -> Markup:
    """`under` takes the place of the earlier balls."""
    which = _which_hand(view)
    hand = (
        tag("button.which", which, type="button", data_do="tally") if live else tag("span", which)
    )
    pot = _pot(unit_of(view.agreement).plain(view.pot), *_paid_in(view))
    return join(
        tag("div.facts", hand, clock, pot),
        _centre(view),
        tag("div.under", under or _trail(tuple(view.played[-_TRAIL - 1 : -1]))),
    )


def tally(view: View) -> Markup:
    followers, played, copies = (
        view.followers if view.moves else (),
        view.played,
        view.agreement.copies,
    )
    counts = (
        tag(
            "li" + flags(follows=n in followers, spent=played.count(n) == copies),
            ball(n),
            f"{played.count(n)}/{copies}",
        )
        for n in range(1, view.agreement.highest + 1)
    )
    return tag("ul.tally", counts)


def _which_hand(view: View) -> str:
    if view.left:
        return _("Last hand")
    return _("Hand {number} of {hands}", number=view.hand_number, hands=view.agreement.hands)


def _centre(view: View) -> Markup:
    for position in reversed(range(len(view.moves))):
        if (move := view.moves[position]).ball is not None:
            return _last_ball(move.ball, move.seat, f"ball-{view.hand_number}-{position}")
    return tag("div.centre", tag("span.last.none", id="no-ball"))


def _paid_in(view: View) -> tuple[str, tuple[int, ...]]:
    """The turn, and whose coins have just come in: everyone's ante, or the latest pass."""
    if not view.moves:
        payers = tuple(range(view.agreement.players)) if view.agreement.ante else ()
    else:
        last = view.moves[-1]
        payers = (last.seat,) if last.ball is None and view.agreement.pass_cost else ()
    return f"{view.hand_number}-{len(view.moves)}" if payers else "", payers


# What follows is the same on every screen at a table, so it is drawn once.


@cached(64)
def _trail(balls: tuple[int, ...]) -> Markup:
    return tag("span.trail", map(ball, balls), role="group", aria_label=_("Earlier balls"))


@cached(64)
def _last_ball(number: int, seat: int, key: str) -> Markup:
    # A new id makes it a new element, which flies in from its player.
    last = tag("span.last", ball(number), id=key, data_from=f"seat-{seat}", data_sound="ball")
    return tag("div.centre", last)


@cached(256)
def _pot(held: str, turn: str, payers: tuple[int, ...]) -> Markup:
    flying = (
        tag("i", id=f"coin-{turn}-{seat}", data_from=f"seat-{seat}", data_sound="coin")
        for seat in payers
    )
    coins = tag("span.coins", tag("i"), flying)
    return tag("span.pot", coins, tag("span.spoken", _("Pot"), " "), tag("b", amount(held)))
