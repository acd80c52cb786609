"""What the even player aims at: a score that keeps it beside its leading opponent.

It goes only by what is on the table: the scores, and the words that its opponent has played.
"""

from dataclasses import dataclass
from random import Random

from core.apalabrados.finder import Find
from core.apalabrados.view import View

USUAL_POINTS, USUAL_TURNS = 15, 0.4
"""Until it has seen more, an opponent is taken to have scored so much, on so many turns."""
CATCHING_UP = 3
"""Over how many turns it means to close a gap."""
LAST_WORDS, RARE_LAST_WORDS = 2, 10
"""It finds words for its last tiles where a person may not, so it plans to be this far behind."""
EFFORTLESS, CUSHION = 19, 2
"""It can always score less, but not always more. So against an average above the first of these,
it tries to stay ahead, by the second times the square of the difference."""
WHIM = 0.2
"""How far an aim strays, as a share of the opponent's average."""
LEAST_SHARE = 0.5
"""Of its opponent's average. Less than that would be a turn thrown away."""
FOR_A_TILE = 0.8
"""A longer word looks like a real try, so it may lie this much further from the aim."""
STRETCHING = 17
"""An opponent who averages so much calls for every word, and for care."""
EXPERT = 22
"""And one who averages this much, for the strong player's word until it has the lead it wants."""


@dataclass(frozen=True, slots=True)
class Pace:
    average: float
    """The opponent's points a turn."""
    aim: float
    all_out: bool
    careful: bool
    """It minds its rack and the premiums. Not at the end, where that would win it extra turns."""

    @classmethod
    def of(cls, view: View, rng: Random) -> "Pace":
        opponent = view.leading_rival
        theirs = [turn.points for turn in view.turns if turn.seat == opponent and turn.play]
        average = (sum(theirs) + USUAL_POINTS * USUAL_TURNS) / (len(theirs) + USUAL_TURNS)
        last_words = RARE_LAST_WORDS if average >= STRETCHING else LAST_WORDS
        wanted_lead = CUSHION * max(0, average - EFFORTLESS) ** 2 - last_words
        # Between two level players, whoever is to move is half a turn behind.
        gap = view.scores[opponent] - view.scores[view.player] - average / 2 + wanted_lead
        aim = average + gap / CATCHING_UP + rng.gauss(0, WHIM * average)
        return cls(
            average,
            max(aim, LEAST_SHARE * average),
            all_out=average >= EXPERT and gap > 0,
            careful=average >= STRETCHING and view.bag_size > 0,
        )

    @property
    def is_stretched(self) -> bool:
        return self.average >= STRETCHING

    def throws(self, find: Find) -> bool:
        return find.points < LEAST_SHARE * self.average

    def miss(self, find: Find) -> tuple[bool, float]:
        """Sorts the plays that suit it best first, and any thrown turn last."""
        thrown = self.throws(find)
        shortness = 0 if thrown or self.careful else FOR_A_TILE * len(find.kept)
        return thrown, abs(find.points - self.aim) + shortness
