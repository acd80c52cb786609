"""The computer's choice of ball."""

from itertools import islice
from random import Random

from core.bolas.events import PlayEvent
from core.bolas.forecast import Forecast
from core.bolas.guess import guess_deals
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


def choose(view: View, level: Level, rng: Random, library: object) -> PlayEvent:
    playable = view.playable
    if level is Level.EASY or len(playable) == 1:
        return _play(view, playable[-1] if rng.random() < EASY_CARE else rng.choice(playable))
    worth = _weigh(view, level, rng)
    return _play(view, max(worth, key=worth.__getitem__))


def advise(view: View, event: Event, rng: Random, library: object) -> Advice | None:
    """The gain is in expected points."""
    if event["type"] != "play" or len(view.playable) < 2:
        return None
    worth, played = _weigh(view, Level.STRONG, rng), event["ball"]
    best = max(worth, key=lambda ball: (worth[ball], ball == played))
    return Advice(_play(view, best), worth[best] - worth[played])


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
