"""The computer's choice of ball."""

from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from core.bolas.events import PlayEvent
from core.bolas.forecast import Forecast
from core.bolas.guess import guess_deals
from core.bolas.reasons import reason
from core.bolas.view import View
from core.game import Advice, Event, Level

EASY_CARE = 0.5
"""How often the easy player sheds its highest ball, rather than any."""
FAIR_DEALS = 16
STRONG_WORK = 25_000
"""About how many balls the strong player deals and plays, in its head, for one move."""
STRONG_DEALS = 600
"""The most that it needs, however quickly they end."""
FORESIGHT = 2
"""At how many of its later choices the strong player tries both balls."""
TRIAL_DEALS = 4
LOOKS, STUDENTS_T = 5, 2.78
"""The look back weighs a turn so many times over, which gives a 95 % interval for its gain."""
TRIFLE = 0.1
"""In points. The guessed deals are no truer than this."""
DEALS_FOR_A_REASON = 200


def choose(view: View, level: Level, rng: Random, library: object) -> PlayEvent:
    playable = view.playable
    if level is Level.EASY or len(playable) == 1:
        return _play(view, playable[-1] if rng.random() < EASY_CARE else rng.choice(playable))
    worth = _weigh(view, level, rng)
    return _play(view, max(worth, key=worth.__getitem__))


def advise(view: View, event: Event, rng: Random, library: object) -> Advice | None:
    """The gain is in expected points, and the grounds are a `Reason`."""
    if event["type"] != "play" or len(view.playable) < 2:
        return None
    looks, played = [_weigh(view, Level.STRONG, rng) for _ in range(LOOKS)], event["ball"]
    best = max(view.playable, key=lambda ball: (sum(w[ball] for w in looks), ball == played))
    if best == played:
        return Advice(_play(view, best), 0)
    gains = [worth[best] - worth[played] for worth in looks]
    gain, margin = fmean(gains), STUDENTS_T * stdev(gains) / sqrt(LOOKS)
    why = reason(view, best, played, list(islice(guess_deals(view, rng), DEALS_FOR_A_REASON)))
    return Advice(_play(view, best), gain, noise=gain < max(margin, TRIFLE), grounds=why)


def _weigh(view: View, level: Level, rng: Random) -> dict[int, float]:
    """The points that each playable number is expected to gain, all on the same deals."""
    forecast = Forecast(view, rng)
    guesses = map(forecast.pack, guess_deals(view, rng))

    def weigh(count: int, foresight: int) -> dict[int, float]:
        deals = list(islice(guesses, count))
        return {ball: forecast.worth(ball, deals, foresight) for ball in view.playable}

    if level is Level.FAIR:
        return weigh(FAIR_DEALS, foresight=0)
    # A hand may last three balls or two hundred, so a trial finds what one deal costs.
    weigh(TRIAL_DEALS, FORESIGHT)
    work_a_deal = sum(view.counts) + forecast.balls_played // TRIAL_DEALS
    return weigh(min(STRONG_DEALS, max(TRIAL_DEALS, STRONG_WORK // work_a_deal)), FORESIGHT)


def _play(view: View, ball: int) -> PlayEvent:
    return {"type": "play", "seat": view.seat, "ball": ball}
