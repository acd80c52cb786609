"""The look back at one turn: what the strong player would have done, and the best plays."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from core.apalabrados.computer import strongest
from core.apalabrados.events import read_tiles
from core.apalabrados.finder import find_plays
from core.apalabrados.library import Library, words_for
from core.apalabrados.scoring import Play
from core.apalabrados.view import View
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.game import Advice, Event

LISTED = 4


class Option(NamedTuple):
    play: Play
    common: bool
    """Every word that it forms is one that people know."""


def advise(view: View, event: Event, rng: Random, library: Library) -> Advice | None:
    """The gain is how much more the strong player would have scored on this turn.

    It is 0 where the strong player would have scored less for the sake of later turns.
    The grounds are the best plays, as `Option`s.
    """
    if event["type"] not in ("place", "exchange", "pass") or not view.rack:
        return None
    graph = words_for(view.settings, library)
    best = strongest(view, graph)
    gain = max(0, _points(view, best) - _points(view, event))
    return Advice(best, gain, grounds=_options(view, graph, best))


def _options(view: View, graph: WordGraph, best: Event) -> tuple[Option, ...]:
    """The top scores, with room kept for the strong player's word and the best common one."""
    chosen = [view.score(read_tiles(best))] if best["type"] == "place" else []
    common = list(islice(_by_points(view, graph, Vocabulary.FAMILIAR), 1))
    top = islice(_of_distinct_words(_by_points(view, graph, Vocabulary.POLITE)), LISTED)
    plays = chosen + [play for play in common if play not in chosen]
    listed = {(play.words[0].text, play.points) for play in plays}
    plays += [play for play in top if (play.words[0].text, play.points) not in listed]

    def option(play: Play) -> Option:
        words = (view.tile_set.letters(word.text) for word in play.words)
        return Option(play, all(graph.knows(word, Vocabulary.FAMILIAR) for word in words))

    return tuple(map(option, sorted(plays[:LISTED], key=lambda play: -play.points)))


def _by_points(view: View, graph: WordGraph, vocabulary: Vocabulary) -> Iterator[Play]:
    finds = sorted(find_plays(view, graph, vocabulary), key=lambda find: -find.points)
    return (view.score(find.tiles(view.board)) for find in finds)


def _of_distinct_words(plays: Iterable[Play]) -> Iterator[Play]:
    seen = set()
    for play in plays:
        if play.words[0].text not in seen:
            seen.add(play.words[0].text)
            yield play


def _points(view: View, event: Event) -> int:
    return view.score(read_tiles(event)).points if event["type"] == "place" else 0
