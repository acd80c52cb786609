"""Programs that stand in for people at Apalabrados. None was fitted to real ones."""

from dataclasses import dataclass

from core.apalabrados.events import exchange_event, place_event
from core.apalabrados.finder import find_plays
from core.apalabrados.library import words_for
from core.apalabrados.word_graph import Vocabulary
from tests.benchmarks.computer_harness import SHIPPED_WORDS


@dataclass(frozen=True)
class Person:
    """Notices some of the plays that their words allow, at random, and takes the top score."""

    vocabulary: Vocabulary
    glance: int | None
    """How many plays. None is all of them."""

    def __call__(self, view, rng):
        if view.pending:
            return {"type": "accept", "seat": view.seat}
        finds = find_plays(view, words_for(view.settings, SHIPPED_WORDS), self.vocabulary)
        rng.shuffle(finds)
        if finds:
            best = max(finds[: self.glance], key=lambda find: find.points)
            return place_event(view.seat, best.tiles(view.board))
        if view.bag_size:
            return exchange_event(view.seat, view.rack[: view.bag_size], view.settings)
        return {"type": "pass", "seat": view.seat}


TOP_SCORE = Person(Vocabulary.POLITE, None)
CASUAL = Person(Vocabulary.EVERYDAY, 10)

REPORTED = {
    "novice": Person(Vocabulary.EVERYDAY, 3),
    "casual": CASUAL,
    "keen": Person(Vocabulary.FAMILIAR, 60),
    "expert": TOP_SCORE,
}
FOR_TUNING = {
    "beginner": Person(Vocabulary.EVERYDAY, 2),
    "regular": Person(Vocabulary.FAMILIAR, 15),
    "sharp": Person(Vocabulary.FAMILIAR, 200),
    "scholar": Person(Vocabulary.POLITE, 1_000),
}
