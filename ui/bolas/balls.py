"""Balls, alone and in a hand."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from ui.kit.language import _, cached
from ui.kit.markup import flags, tag


@cache
def ball(number: int) -> Markup:
    # Neighbouring numbers get far-apart colours, as on a pool table.
    return tag("span.ball", tag("b", number), style=f"--hue:{(number * 108 - 60) % 360}")


def row_of(balls: Iterable[int]) -> Markup:
    return tag("span.balls", map(ball, balls))


def hand(balls: Iterable[int], playable: Iterable[int], *, my_turn: bool) -> Markup:
    """Equal balls stack. Those that cannot be played still answer a tap, by saying why."""
    stacks = (_stack(number, n, number in playable) for number, n in Counter(balls).items())
    return tag(
        "div.stacks" + flags(active=my_turn), stacks, role="group", aria_label=_("Your balls")
    )


@cached(512)
def _stack(number: int, count: int, playable: bool) -> Markup:
    label = _("Ball {number}", number=number) + (f" × {count}" if count > 1 else "")
    return tag(
        "button.stack" + flags(playable=playable, several=count > 1),
        ball(number),
        count > 1 and tag("i", f"×{count}"),
        data_do="play",
        data_focus=playable,
        data_value=number,
        aria_label=label,
        aria_disabled=None if playable else "true",
    )
