"""After a match: what the strong player would have done on each of a seat's turns."""

from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from core.game import Advice
from core.live.services import Services
from core.matches.match import Match, Status
from core.refusal import Why, require

TURNING_POINTS = 3


async def look_back(
    services: Services, match: Match, states: Sequence[Any], seat: int
) -> AsyncIterator[tuple[int, Advice]]:
    """By event number. One turn at a time, so that computers at other tables get their turn too."""
    require(match.status is Status.OVER, Why.NOT_ALLOWED)
    game = match.game
    if game.advise is None:
        return
    for number, event in enumerate(match.events):
        if _is_own_move(match, states, number, seat):
            # Seeded, so that the same match always gets the same advice.
            view, rng = game.view(states[number], seat), Random(f"{match.id} {number}")
            thought = partial(game.advise, view, event, rng, services.library)
            if advice := await services.think(match, thought):
                yield number, advice


def turning_points(advice: Mapping[int, Advice]) -> list[int]:
    costly = (number for number in advice if _is_costly(advice[number]))
    return sorted(costly, key=lambda number: -advice[number].gain)[:TURNING_POINTS]


def stood(match: Match, states: Sequence[Any], number: int) -> bool:
    """Whether this event is a move that no reply took back."""
    game, event = match.game, match.events[number]
    answered = any(reply["type"] in game.replies for reply in match.events[number + 1 : number + 2])
    taken_back = answered and game.turn(states[number + 2]) == event.get("seat")
    return event["type"] in game.moves and not taken_back


def _is_costly(advice: Advice) -> bool:
    return round(advice.gain, 1) > 0 and not advice.noise


def _is_own_move(match: Match, states: Sequence[Any], number: int, seat: int) -> bool:
    event = match.events[number]
    return event.get("seat") == seat and "by" not in event and stood(match, states, number)
