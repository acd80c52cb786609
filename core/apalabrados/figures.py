"""The last turn of a match, and each player's best word."""

from core.apalabrados.rules import Turn
from core.apalabrados.view import View
from core.game import Feat, Figures

WORD, EXCHANGE, PASS, REJECTED = "word", "exchange", "pass", "rejected"


def figures(view: View) -> Figures:
    best: dict[int, Turn] = {}
    for turn in view.turns:
        if turn.play and turn.play.points > (best[turn.seat].points if turn.seat in best else 0):
            best[turn.seat] = turn
    return {
        "last": _last(view),
        "best": [_feat(best[seat]) for seat in sorted(best)],
    }


def pending(view: View) -> Feat | None:
    return _feat(Turn(view.player, view.pending)) if view.pending else None


def _last(view: View) -> Feat | None:
    if rejection := view.just_rejected:
        words = " ".join(view.rejected_words)
        return {"seat": rejection.seat, "kind": REJECTED, "text": words, "score": 0}
    return _feat(view.turns[-1]) if view.turns else None


def _feat(turn: Turn) -> Feat:
    if play := turn.play:
        return {"seat": turn.seat, "kind": WORD, "text": play.words[0].text, "score": play.points}
    return {"seat": turn.seat, "kind": EXCHANGE if turn.exchanged else PASS, "text": "", "score": 0}
