"""How often each level of Apalabrados wins, in each language."""

from itertools import pairwise
from random import Random
from statistics import fmean

from core.apalabrados.events import write_letters
from core.apalabrados.game import APALABRADOS
from core.apalabrados.settings import USUAL_PLAYERS
from core.apalabrados.tiles import SPANISH_TILES, TILE_SETS
from core.game import FIXED_LEVELS, Level
from tests.benchmarks.computer_harness import (
    SHIPPED_WORDS,
    Computer,
    Estimate,
    Wins,
    play,
    rotations,
)
from tests.benchmarks.computer_people import CASUAL, TOP_SCORE

STRONG_WINS, STRONG_WINS_OF_THREE = 60, 42
EVEN_WINS = 35, 65
MOST_MILLISECONDS = 200


def same_bag(seed, tile_set):
    """Chance that hands out the tiles in one order, whoever draws and however many."""
    order = Random(f"bag {seed}").sample(tile_set.bag, len(tile_set.bag))

    def chance(state, rng):
        event = APALABRADOS.chance(state, rng)
        if event is None or event["type"] != "draw":
            return event
        letters = "".join(order.pop() for _ in event["letters"])
        for letter in state.set_aside:
            order.insert(rng.randint(0, len(order)), letter)
        return {**event, "letters": write_letters(letters, state.settings)}

    return chance


def computer(level):
    return Computer(APALABRADOS, level, has_choice=lambda view: not view.pending)


def leads(player, opponent, seed, tile_set):
    """By how much the player wins from each seat."""
    settings = {"tiles": tile_set.language}
    for seat, players in rotations(player, opponent, USUAL_PLAYERS):
        scores = play(APALABRADOS, players, settings, seed, same_bag(seed, tile_set)).scores
        yield scores[seat] - scores[1 - seat]


def contest(level, name, opponent, seeds, tile_set=SPANISH_TILES):
    """A draw is half a win."""
    player = computer(level)
    pairs = [list(leads(player, opponent, seed, tile_set)) for seed in seeds]
    results = [(lead > 0) + (lead == 0) / 2 for pair in pairs for lead in pair]
    wins = Wins(sum(results), len(results))
    lead = Estimate([fmean(pair) for pair in pairs])
    print(
        f"  {tile_set.language} {level:6} against {name:9} {wins.matches:5,} matches: wins {wins},"
        f" leads by {lead:.0f}   {player.timing}",
        flush=True,
    )
    return wins, player


def among_three(seeds, tile_set):
    """The strong player against two that play the top score. Equals share a win."""
    player, shares = computer(Level.STRONG), []
    for seed in seeds:
        for seat, players in rotations(player, TOP_SCORE, 3):
            end = play(
                APALABRADOS, players, {"tiles": tile_set.language}, seed, same_bag(seed, tile_set)
            )
            winners = APALABRADOS.outcome(end).winners
            shares.append((seat in winners) / len(winners))
    wins = Wins(sum(shares), len(shares))
    title = f"{tile_set.language} strong among three {wins.matches:,} matches"
    print(f"  {title}: wins {wins}   {player.timing}")
    return wins, player


def measure(seeds, people, languages):
    """Prints the figures, and yields each target with whether it stands."""
    print("Apalabrados")
    for language in languages:
        SHIPPED_WORDS.open("es", TILE_SETS[language])  # so that no move's time includes it
        for target, stands in _targets(seeds, people, TILE_SETS[language]):
            yield f"Apalabrados, {language}: {target}", stands


def _targets(seeds, people, tile_set):
    wins, strong = contest(Level.STRONG, "top score", TOP_SCORE, seeds, tile_set)
    yield f"strong wins {STRONG_WINS} % against top score", wins.reaches(STRONG_WINS)
    yield "strong is quick", strong.p95 < MOST_MILLISECONDS

    wins, of_three = among_three(seeds[: len(seeds) * 2 // 3], tile_set)
    yield f"strong wins {STRONG_WINS_OF_THREE} % among three", wins.reaches(STRONG_WINS_OF_THREE)
    yield (
        "strong thinks no longer among three",
        fmean(of_three.milliseconds) < 1.1 * fmean(strong.milliseconds),
    )

    least, most = EVEN_WINS
    for name, person in people.items():
        wins, even = contest(Level.EVEN, name, person, seeds[: len(seeds) // 2], tile_set)
        level_with = wins.reaches(least) and wins.stays_under(most)
        yield f"even wins {least} to {most} % against {name}", level_with
        yield f"even is quick against {name}", even.p95 < MOST_MILLISECONDS

    # These gaps are wide, so fewer matches show them.
    few = seeds[: max(2, len(seeds) // 10)]
    for weaker, stronger in pairwise(FIXED_LEVELS):
        wins, player = contest(stronger, weaker, computer(weaker), few, tile_set)
        yield f"{stronger} beats {weaker}", wins.reaches(50)
        yield f"{stronger} is quick against {weaker}", player.p95 < MOST_MILLISECONDS
    wins, easy = contest(Level.EASY, "casual", CASUAL, few, tile_set)
    yield "easy loses to a casual player", wins.stays_under(50)
    yield "easy is quick", easy.p95 < MOST_MILLISECONDS
