"""The computer's turn, and its verdict on its opponent's word."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from random import Random

from core.apalabrados.events import SeatEvent, place_event, read_tiles
from core.apalabrados.finder import Find, find_plays
from core.apalabrados.judgement import Judgement
from core.apalabrados.library import Library
from core.apalabrados.scoring import Play
from core.apalabrados.tiles import RACK_SIZE
from core.apalabrados.view import View
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.game import Advice, Event, Level

VOCABULARIES = {
    Level.EASY: Vocabulary.EVERYDAY,
    Level.FAIR: Vocabulary.FAMILIAR,
    Level.STRONG: Vocabulary.POLITE,
}
EASY_GLANCE = 5
"""How many of its plays the easy player notices."""
SHORTLIST = 30
"""How many plays the strong player checks for the premiums that they open."""
PATIENCE = 3
"""After so many rejections in one turn, the computer gives the turn up."""
STUCK, DEADLOCKED = 4, 40
"""Turns in a row, by either player, without a word."""


def choose(view: View, level: Level, rng: Random, library: Library) -> SeatEvent:
    graph = library.open(view.settings.word_list)
    if view.pending:
        return _verdict(view, view.pending, graph)
    if len(_rejected(view, this_turn=True)) >= PATIENCE:
        return _give_up_turn(view)
    if level is Level.STRONG:
        event = _strong_move(view, graph)
    else:
        event = _weaker_move(view, level, rng, graph)
    if event is None and _wordless_turns(view) >= DEADLOCKED and view.bag_size:
        # Passes end nothing while the bag holds a tile, so this is the only way out.
        return {"type": "resign", "seat": view.seat}
    return event or _give_up_turn(view)


def advise(view: View, event: Event, rng: Random, library: Library) -> Advice | None:
    """The gain is how much more the strong player would have scored on this turn.

    It is 0 where the strong player would have scored less for the sake of later turns.
    """
    if event["type"] not in ("place", "exchange", "pass") or not view.rack:
        return None
    best = _strong_move(view, library.open(view.settings.word_list)) or _give_up_turn(view)
    return Advice(best, max(0, _points(view, best) - _points(view, event)))


def _verdict(view: View, play: Play, graph: WordGraph) -> SeatEvent:
    unknown = [word.text for word in play.words if not graph.knows(word.text)]
    if view.insisted or not unknown:
        return {"type": "accept", "seat": view.seat}
    return {"type": "reject", "seat": view.seat, "unknown": list(dict.fromkeys(unknown))}


def _weaker_move(view: View, level: Level, rng: Random, graph: WordGraph) -> SeatEvent | None:
    vocabularies = [VOCABULARIES[level]]
    if view.bag_size and _wordless_turns(view) >= STUCK:
        # A rare word is better than a match that cannot end.
        vocabularies.append(VOCABULARIES[Level.STRONG])
    for vocabulary in vocabularies:
        finds = find_plays(view, graph, vocabulary)
        rng.shuffle(finds)
        if level is Level.EASY:
            noticed = islice(_not_rejected(view, finds), EASY_GLANCE)
            chosen = max(noticed, key=lambda find: len(find.word), default=None)
        else:
            finds.sort(key=lambda find: -find.points)
            chosen = next(_not_rejected(view, finds), None)
        if chosen:
            return place_event(view.seat, chosen.tiles(view.board))
    return None


def _strong_move(view: View, graph: WordGraph) -> SeatEvent | None:
    """None if it has no play."""
    if view.pass_would_end and view.scores[view.player] > view.scores[1 - view.player]:
        return {"type": "pass", "seat": view.seat}
    judgement = Judgement(view)

    def at_first_sight(find: Find) -> float:
        return find.points + judgement.keeping(find.kept)

    def worth(find: Find) -> float:
        return at_first_sight(find) - judgement.opening(find.tiles(view.board))

    finds = find_plays(view, graph, VOCABULARIES[Level.STRONG])
    finds.sort(key=at_first_sight, reverse=True)
    best = max(islice(_not_rejected(view, finds), SHORTLIST), key=worth, default=None)
    if best is None:
        return None
    # Not from the last few tiles, nor twice running: two players could trade them for ever.
    if view.bag_size >= RACK_SIZE and _wordless_turns(view) < 2:
        exchange_worth, letters = judgement.best_exchange()
        if exchange_worth > worth(best):
            return {"type": "exchange", "seat": view.seat, "letters": letters}
    return place_event(view.seat, best.tiles(view.board))


def _give_up_turn(view: View) -> SeatEvent:
    if not view.bag_size:
        return {"type": "pass", "seat": view.seat}
    return {"type": "exchange", "seat": view.seat, "letters": Judgement(view).best_exchange()[1]}


def _not_rejected(view: View, finds: Iterable[Find]) -> Iterator[Find]:
    """A rejection names no word: blame the main one for good, and the others for this turn."""
    barred = {play.words[0].text for play in _rejected(view, this_turn=False)}
    barred |= {word.text for play in _rejected(view, this_turn=True) for word in play.words}
    for find in finds:
        if not barred or (find.word not in barred and barred.isdisjoint(_words(view, find))):
            yield find


def _words(view: View, find: Find) -> list[str]:
    return [word.text for word in view.score(find.tiles(view.board)).words]


def _rejected(view: View, *, this_turn: bool) -> list[Play]:
    since = len(view.turns) if this_turn else 0
    return [
        rejection.play
        for rejection in view.rejections
        if rejection.seat == view.seat and rejection.turns_before >= since
    ]


def _wordless_turns(view: View) -> int:
    return len(list(takewhile(lambda turn: turn.play is None, reversed(view.turns))))


def _points(view: View, event: Event) -> int:
    return view.score(read_tiles(event)).points if event["type"] == "place" else 0
