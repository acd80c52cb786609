"""The computer's turn, and its verdict on its opponent's word."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from random import Random

from core.apalabrados.events import SeatEvent, exchange_event, place_event
from core.apalabrados.finder import Find, find_plays
from core.apalabrados.judgement import Judgement
from core.apalabrados.library import Library, words_for
from core.apalabrados.pacing import Pace
from core.apalabrados.scoring import Play
from core.apalabrados.tiles import RACK_SIZE, spelt
from core.apalabrados.view import View
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.game import Level

VOCABULARIES = {
    Level.EASY: Vocabulary.EVERYDAY,
    Level.FAIR: Vocabulary.FAMILIAR,
    Level.STRONG: Vocabulary.POLITE,
}
EASY_GLANCE = 5
"""How many of its plays the easy player notices."""
SHORTLIST = 30
"""How many plays the strong player checks for the premiums that they open."""
NEAR = 20
"""How many plays near its aim the even player weighs, against a good opponent."""
PATIENCE = 3
"""After so many rejections in one turn, the computer gives the turn up."""
STUCK, DEADLOCKED = 4, 40
"""Turns in a row, by any player, without a word."""


def choose(view: View, level: Level, rng: Random, library: Library) -> SeatEvent:
    graph = words_for(view.settings, library)
    if view.pending:
        return _verdict(view, view.pending, graph)
    if len(_rejected(view, this_turn=True)) >= PATIENCE:
        return _give_up_turn(view)
    if level is Level.STRONG:
        event = _strong_move(view, graph)
    elif level is Level.EVEN:
        event = _even_move(view, rng, graph)
    else:
        event = _weaker_move(view, level, rng, graph)
    if event is None and _wordless_turns(view) >= DEADLOCKED and view.bag_size:
        # Passes end nothing while the bag holds a tile, so this is the only way out.
        return {"type": "resign", "seat": view.seat}
    return event or _give_up_turn(view)


def strongest(view: View, graph: WordGraph) -> SeatEvent:
    return _strong_move(view, graph) or _give_up_turn(view)


def _verdict(view: View, play: Play, graph: WordGraph) -> SeatEvent:
    words = (word.text for word in play.words)
    unknown = [word for word in words if not graph.knows(view.tile_set.letters(word))]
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


def _even_move(view: View, rng: Random, graph: WordGraph) -> SeatEvent | None:
    """Always a word, if it has one."""
    pace = Pace.of(view, rng)
    if pace.all_out:
        chosen = _strongest_play(view, graph, Judgement(view))
    else:
        chosen = _paced_play(view, pace, rng, graph)
    return place_event(view.seat, chosen.tiles(view.board)) if chosen else None


def _paced_play(view: View, pace: Pace, rng: Random, graph: WordGraph) -> Find | None:
    """One near its aim, among the commonest words that reach so far."""
    vocabularies = [Vocabulary.EVERYDAY, Vocabulary.FAMILIAR]
    if pace.is_stretched or (view.bag_size and _wordless_turns(view) >= STUCK):
        vocabularies.append(Vocabulary.POLITE)
    for vocabulary in vocabularies:
        finds = find_plays(view, graph, vocabulary)
        if any(find.points >= pace.aim for find in finds):
            break
    rng.shuffle(finds)
    near = list(islice(_not_rejected(view, sorted(finds, key=pace.miss)), NEAR))
    if pace.careful and (decent := [find for find in near if not pace.throws(find)]):
        judgement = Judgement(view)
        return max(decent, key=lambda find: _outlook(view, judgement, find) - pace.miss(find)[1])
    return near[0] if near else None


def _strong_move(view: View, graph: WordGraph) -> SeatEvent | None:
    """None if it has no play."""
    if view.pass_would_end and view.scores[view.player] > view.scores[view.leading_rival]:
        return {"type": "pass", "seat": view.seat}
    judgement = Judgement(view)
    if (best := _strongest_play(view, graph, judgement)) is None:
        return None
    # Not from the last few tiles, nor twice running: two players could trade them for ever.
    if view.bag_size >= RACK_SIZE and _wordless_turns(view) <= len(view.rivals):
        exchange_worth, letters = judgement.best_exchange()
        if exchange_worth > best.points + _outlook(view, judgement, best):
            return exchange_event(view.seat, letters, view.settings)
    return place_event(view.seat, best.tiles(view.board))


def _strongest_play(view: View, graph: WordGraph, judgement: Judgement) -> Find | None:
    finds = find_plays(view, graph, VOCABULARIES[Level.STRONG])
    finds.sort(key=lambda find: find.points + judgement.keeping(find.kept), reverse=True)
    shortlist = islice(_not_rejected(view, finds), SHORTLIST)
    return max(shortlist, key=lambda f: f.points + _outlook(view, judgement, f), default=None)


def _outlook(view: View, judgement: Judgement, find: Find) -> float:
    """What a play is worth beside its points."""
    return judgement.keeping(find.kept) - judgement.opening(find.tiles(view.board))


def _give_up_turn(view: View) -> SeatEvent:
    if not view.bag_size:
        return {"type": "pass", "seat": view.seat}
    return exchange_event(view.seat, Judgement(view).best_exchange()[1], view.settings)


def _not_rejected(view: View, finds: Iterable[Find]) -> Iterator[Find]:
    """A rejection names no word: blame the main one for good, and the others for this turn."""
    barred = {play.words[0].text for play in _rejected(view, this_turn=False)}
    barred |= {word.text for play in _rejected(view, this_turn=True) for word in play.words}
    for find in finds:
        if not barred or (spelt(find.word) not in barred and barred.isdisjoint(_words(view, find))):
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
