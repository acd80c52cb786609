"""The players, round the felt in order of play."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from core.bolas.view import View
from ui.bolas.balls import face_down
from ui.bolas.stakes import unit_of
from ui.kit.controls import amount
from ui.kit.language import _, cached
from ui.kit.markup import join, tag

_PLACES = {
    2: ("s", "n"),
    3: ("s", "nw", "ne"),
    4: ("s", "w", "n", "e"),
    5: ("s", "w", "nw", "ne", "e"),
    6: ("s", "sw", "nw", "n", "ne", "se"),
}
"""Points of the compass, clockwise from the bottom of the screen."""


class Sitter(NamedTuple):
    """What the table, and not the game, knows of whoever is in a seat."""

    name: str
    portrait: Markup
    remark: Markup | None
    bubble: Markup | None


def seats(view: View, sitters: Sequence[Sitter], nearest: int) -> Markup:
    """`nearest` is the seat at the bottom."""
    places = _PLACES[len(sitters)]
    drawn = (
        _seat(view, seat, sitter, places[(seat - nearest) % len(places)])
        for seat, sitter in enumerate(sitters)
    )
    return tag("ol", drawn)


def _seat(view: View, seat: int, sitter: Sitter, place: str) -> Markup:
    turn, balance = seat == view.turn, unit_of(view.agreement).signed(view.balances[seat])
    remark = sitter.remark if view.moves or not turn else _mano()
    moves = view.moves[-view.agreement.players :]
    has_passed = not turn and any(move == (seat, None) for move in moves)
    return tag(
        f"li.seat.at-{place}.turn" if turn else f"li.seat.at-{place}",
        _card(
            sitter.name,
            sitter.portrait,
            _passed() if has_passed else remark,
            view.counts[seat],
            balance,
        ),
        sitter.bubble,
        id=f"seat-{seat}",
        aria_current="true" if turn else None,
    )


@cached(512)
def _card(name: str, portrait: Markup, remark: Markup | None, balls: int, balance: str) -> Markup:
    beside = tag("span.beside", face_down(balls), remark)
    return join(portrait, tag("b.name", name), beside, amount(balance))


@cached(4)
def _mano() -> Markup:
    return tag("small.mano", "mano")


@cached(4)
def _passed() -> Markup:
    return tag("small.passed", _("Passed"))
