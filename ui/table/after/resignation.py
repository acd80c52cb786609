"""Explaining a result that its scores do not."""

from collections.abc import Collection, Sequence

from ui.kit.language import _
from ui.table.names import Names


def resignation(names: Names, scores: Sequence[int], winners: Collection[int]) -> str:
    """Only by resigning does someone lose without being behind."""
    best = max(scores)
    seats = (seat for seat, score in enumerate(scores) if score == best and seat not in winners)
    return " ".join(_("{name} resigned.", name=names[seat]) for seat in seats)
