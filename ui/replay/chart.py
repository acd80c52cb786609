"""The scores of a match as lines, in inline SVG."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from ui.kit.language import _
from ui.kit.markup import join, tag
from ui.table.names import Names

_WIDTH, _HEIGHT, _MARGIN = 320, 120, 6


def chart(
    scores: Sequence[Sequence[int]], now: int, names: Names, score: Callable[[int], str]
) -> Markup:
    """`scores` has every seat's score at each step, and `now` is the step to mark."""
    low, high = min(0, *map(min, scores)), max(1, *map(max, scores))

    def x(step: int) -> int:
        return round(_MARGIN + step * (_WIDTH - 2 * _MARGIN) / max(1, len(scores) - 1))

    def y(points: int) -> int:
        return round(_MARGIN + (high - points) * (_HEIGHT - 2 * _MARGIN) / (high - low))

    def line(seat: int) -> Markup:
        points = " ".join(f"{x(step)},{y(at[seat])}" for step, at in enumerate(scores))
        return tag(f"polyline.line-{seat}", points=points)

    def key(seat: int) -> Markup:
        sample = tag("svg", tag(f"polyline.line-{seat}", points="0,4 28,4"), viewBox="0 0 28 8")
        return tag("li", sample, names[seat], " ", tag("b", score(scores[now][seat])))

    drawing = tag(
        "svg.chart",
        tag("path.axis", d=f"M0 {y(0)}H{_WIDTH}M{x(now)} 0V{_HEIGHT}"),
        map(line, range(len(names))),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT}",
        role="img",
        aria_label=_("The scores through the match"),
    )
    return join(drawing, tag("ul.key", map(key, range(len(names)))))
