"""How often each level of Apalabrados wins."""

from itertools import pairwise
from random import Random
from statistics import fmean

from core.apalabrados.events import place_event
from core.apalabrados.finder import find_plays
from core.apalabrados.game import APALABRADOS
from core.apalabrados.settings import PLAYERS, SPANISH
from core.apalabrados.tiles import FULL_BAG
from core.apalabrados.word_graph import Vocabulary
from core.game import Level
from tests.benchmarks.computer_harness import (
    SHIPPED_WORDS,
    Computer,
    Estimate,
    Wins,
    play,
    rotations,
)

STRONG_WINS = 56
MOST_MILLISECONDS = 200
CASUAL_GLANCE = 10


def top_score(view, rng):
    """Knows the words that the strong player does, and plays whatever scores most."""
    return _best_of(view, rng, Vocabulary.POLITE, glance=None)


def casual(view, rng):
    """A stand-in for a person: knows everyday words, notices a few plays, and takes the best."""
    return _best_of(view, rng, Vocabulary.EVERYDAY, CASUAL_GLANCE)


def _best_of(view, rng, vocabulary, glance):
    if view.pending:
        return {"type": "accept", "seat": view.seat}
    finds = find_plays(view, SHIPPED_WORDS.open(SPANISH), vocabulary)
    rng.shuffle(finds)
    if finds:
        best = max(finds[:glance], key=lambda find: find.points)
        return place_event(view.seat, best.tiles(view.board))
    if view.bag_size:
        return {"type": "exchange", "seat": view.seat, "letters": view.rack[: view.bag_size]}
    return {"type": "pass", "seat": view.seat}


def same_bag(seed):
    """Chance that hands out the tiles in one order, whoever draws and however many."""
    order = Random(f"bag {seed}").sample(FULL_BAG, len(FULL_BAG))

    def chance(state, rng):
        event = APALABRADOS.chance(state, rng)
        if event is None or event["type"] != "draw":
            return event
        letters = "".join(order.pop() for _ in event["letters"])
        for letter in state.set_aside:
            order.insert(rng.randint(0, len(order)), letter)
        return {**event, "letters": letters}

    return chance


def computer(level):
    return Computer(APALABRADOS, level, has_choice=lambda view: not view.pending)


def leads(player, opponent, seed):
    """By how much the player wins from each seat."""
    for seat, players in rotations(player, opponent, PLAYERS):
        scores = play(APALABRADOS, players, {}, seed, same_bag(seed)).scores
        yield scores[seat] - scores[1 - seat]


def contest(level, name, opponent, seeds):
    """A draw is half a win."""
    player = computer(level)
    pairs = [list(leads(player, opponent, seed)) for seed in seeds]
    results = [(lead > 0) + (lead == 0) / 2 for pair in pairs for lead in pair]
    wins = Wins(sum(results), len(results))
    lead = Estimate([fmean(pair) for pair in pairs])
    print(
        f"  {level:6} against {name:9} {wins.matches:5,} matches: wins {wins},"
        f" leads by {lead:.0f}   {player.timing}"
    )
    return wins, player


def measure(seeds):
    """Prints the figures, and yields each target with whether it stands."""
    print("Apalabrados")
    wins, strong = contest(Level.STRONG, "top score", top_score, seeds)
    yield f"Apalabrados: strong wins {STRONG_WINS} % against top score", wins.reaches(STRONG_WINS)
    yield "Apalabrados: strong is quick", strong.p95 < MOST_MILLISECONDS

    # These gaps are wide, so fewer matches show them.
    few = seeds[: len(seeds) // 4]
    for level in (Level.FAIR, Level.EASY):
        contest(level, "top score", top_score, few)
    for weaker, stronger in pairwise(Level):
        wins, _ = contest(stronger, weaker, computer(weaker), few)
        yield f"Apalabrados: {stronger} beats {weaker}", wins.reaches(50)
    contest(Level.FAIR, "casual", casual, few)
    wins, _ = contest(Level.EASY, "casual", casual, few)
    yield "Apalabrados: easy loses to a casual player", wins.stays_under(50)
