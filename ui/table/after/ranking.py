"""Scores, best first."""

from collections.abc import Callable, Collection, Sequence

from markupsafe import Markup

from ui.kit.controls import amount
from ui.kit.markup import flags, tag
from ui.table.names import Names


def ranking(
    scores: Sequence[int],
    show: Callable[[int], str],
    names: Names,
    avatars: Sequence[Markup],
    me: int | None = None,
    out: Collection[int] = (),
    *,
    seats: bool = True,
) -> Markup:
    """Equals share a place, and those who are `out` come last. `seats` is for one match's."""
    merits = [(seat not in out, score) for seat, score in enumerate(scores)]
    rows = (
        tag(
            "li" + flags(mine=seat == me),
            tag("i", 1 + sum(other > merits[seat] for other in merits)),
            avatars[seat],
            tag("span", names[seat]),
            tag("b", amount(show(scores[seat])), data_seat=seat if seats else None),
        )
        for seat in sorted(range(len(names)), key=merits.__getitem__, reverse=True)
    )
    return tag("ol.scores.ranking", rows)
