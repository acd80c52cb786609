"""Balls, alone and in a hand."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from markupsafe import Markup

from ui.kit.language import _, cached, ngettext
from ui.kit.markup import flags, tag

_HUES = 0, 24, 45, 100, 165, 205, 240, 275, 305, 335
_MOST_FACE_DOWN = 7
_ROOMY, _CLOSE = 10, 14
"""How many stacks fit two rows of a phone: at ease, and at the size of a fingertip."""


@cache
def ball(number: int) -> Markup:
    # Round the rainbow, so that neighbours are seen before they are read.
    hue = _HUES[(number - 1) % len(_HUES)]
    return tag("span.ball" + flags(tens=number > 9), tag("b", number), style=f"--hue:{hue}")


def row_of(balls: Iterable[int]) -> Markup:
    return tag("span.balls", map(ball, balls))


def numbers_of(balls: Iterable[int]) -> Markup:
    """For more balls than a phone has room to draw."""
    counts = Counter(balls).items()
    return tag("span.numbers", " ".join(f"{n}×{c}" if c > 1 else f"{n}" for n, c in counts))


@cached(512)
def face_down(count: int) -> Markup:
    balls = [tag("i")] * min(count, _MOST_FACE_DOWN)
    label = ngettext("{count} ball", "{count} balls", count)
    return tag(
        "span.held",
        tag("span", balls),
        count > _MOST_FACE_DOWN and count,
        role="img",
        aria_label=label,
    )


def hand(
    balls: Iterable[int], playable: Iterable[int], *, my_turn: bool, hinted: int | None = None
) -> Markup:
    """Equal balls stack. Those that cannot be played still answer a tap, by saying why.

    In a crowded hand they are too small to tap, which leaves room for those that can.
    """
    counts, playable = Counter(balls), set(playable)
    crowded = len(counts) > _CLOSE
    stacks = (
        _stack(
            number,
            count,
            number in playable,
            small=crowded and number not in playable,
            hinted=number == hinted,
        )
        for number, count in counts.items()
    )
    selector = "div.stacks" + flags(active=my_turn, close=len(counts) > _ROOMY, crowded=crowded)
    return tag(selector, stacks, role="group", aria_label=_("Your balls"))


@cached(512)
def _stack(number: int, count: int, playable: bool, *, small: bool, hinted: bool) -> Markup:
    label = _("Ball {number}", number=number) + (f" × {count}" if count > 1 else "")
    kind = ".stack" + flags(hinted=hinted, playable=playable, several=count > 1)
    pile = ball(number), count > 1 and tag("i", f"×{count}")
    if small:
        return tag("span" + kind, pile, role="img", aria_label=label)
    return tag(
        "button" + kind,
        pile,
        data_do="play",
        data_value=number,
        data_focus=playable,
        aria_label=label,
        aria_disabled=None if playable else "true",
    )
