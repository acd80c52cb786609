"""How many points a hand each level of Bolas gains on the reference table."""

from itertools import pairwise

from core.bolas.agreement import Agreement
from core.bolas.game import BOLAS
from core.game import FIXED_LEVELS, Level
from tests.benchmarks.computer_harness import Computer, Estimate, play, rotations

REFERENCE = Agreement.read(4, {})
MOST_MILLISECONDS = 100
EXTREMES = [
    (players, {"highest": highest, "copies": 8, "closure": closure, "hands": players})
    for players in (2, 6)
    for highest in (3, 30)
    for closure in ("others", "everyone")
]


def any_ball(view, rng):
    return {"type": "play", "seat": view.seat, "ball": rng.choice(view.playable)}


def highest_ball(view, rng):
    return {"type": "play", "seat": view.seat, "ball": view.playable[-1]}


OPPONENTS = {"random": (any_ball, 4), "highest-first": (highest_ball, 2)}
"""Each with what the strong player must gain against three of them."""


def computer(level):
    return Computer(BOLAS, level, has_choice=lambda view: len(view.playable) > 1)


def points_a_hand(player, opponent, seeds):
    def sample(seed):
        tables = rotations(player, opponent, REFERENCE.players)
        cents = sum(play(BOLAS, players, {}, seed).balances[seat] for seat, players in tables)
        return cents / REFERENCE.point / REFERENCE.hands / REFERENCE.players

    return Estimate([sample(seed) for seed in seeds])


def measure(seeds):
    """Prints the figures, and yields each target with whether it stands."""
    hands = len(seeds) * REFERENCE.players * REFERENCE.hands
    print(f"Bolas: points a hand against three opponents, {hands:,} hands a line")
    scale = points_a_hand(highest_ball, any_ball, seeds)
    print(f"  for scale, highest-first against random: {scale:.2f}")
    for name, (opponent, target) in OPPONENTS.items():
        gains = {}
        for level in FIXED_LEVELS:
            player = computer(level)
            gains[level] = points_a_hand(player, opponent, seeds)
            print(f"  {level:6} against {name:13} {gains[level]:5.2f}   {player.timing}")
        yield f"Bolas: strong gains {target} against {name}", gains[Level.STRONG].reaches(target)
        yield f"Bolas: strong is quick against {name}", player.p95 < MOST_MILLISECONDS
        for weaker, stronger in pairwise(FIXED_LEVELS):
            lead = gains[stronger] - gains[weaker]
            print(f"    {stronger} over {weaker}: {lead:.2f}")
            yield f"Bolas: {stronger} is above {weaker} against {name}", lead.reaches(0)

    strong = computer(Level.STRONG)
    for seed in seeds[: max(1, len(seeds) // 100)]:
        for players, settings in EXTREMES:
            play(BOLAS, [strong] + [any_ball] * (players - 1), settings, seed)
    print(f"  strong with 24 or 240 balls, 2 or 6 players, either closure   {strong.timing}")
    yield "Bolas: strong is quick at the extremes", strong.p95 < MOST_MILLISECONDS
