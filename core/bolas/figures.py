"""The last hand of a match, and each player's biggest."""

from operator import itemgetter

from core.bolas.view import View
from core.game import Feat, Figures

HAND = "hand"

_score = itemgetter("score")


def figures(view: View) -> Figures:
    """A feat's text is the number of its hand, and its score the cents that the hand gave."""
    hands: list[list[Feat]] = [
        [
            {"seat": seat, "kind": HAND, "text": str(number), "score": sum(sums)}
            for seat, sums in enumerate(settlement.sums)
        ]
        for number, settlement in enumerate(view.settlements, 1)
    ]
    biggest = (max(by_seat, key=_score) for by_seat in zip(*hands, strict=True))
    return {
        "last": max(hands[-1], key=_score) if hands else None,
        "best": [feat for feat in biggest if feat["score"] > 0],
    }
