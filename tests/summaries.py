"""Summaries of matches that nobody had to play."""

from core.basics.tokens import new_id
from core.game import best_seats

DEFAULTS = {
    "figures": {"last": None, "best": []},
    **dict.fromkeys(["clock", "pending", "offer"]),
    **{field: [] for field in ("declined", "unread", "played_for")},
}


def result(game, scores, *, best=(), **fields):
    """A finished match. `scores` is by holder, and `best` has a seat, a text and a score each."""
    seats = [
        {
            "chair": chair,
            "name": holder.title(),
            "player": holder if game == "bolas" else None,
            "computer": "easy" if holder == "computer" else None,
            "browsers": [holder],
        }
        for chair, holder in enumerate(scores)
    ]
    feats = [{"seat": seat, "kind": "word", "text": text, "score": n} for seat, text, n in best]
    return DEFAULTS | {
        "id": new_id(),
        "game": game,
        "status": "over",
        "players": len(seats),
        "settings": {},
        "opened": 1,
        "updated": 2,
        "listed": False,
        "seats": seats,
        "awaited": [],
        "put_away": [],
        "scores": list(scores.values()),
        "winners": list(best_seats(list(scores.values()))),
        "started": True,
        "figures": {"last": None, "best": feats},
        **fields,
    }
