"""After a match: what the strong player would have done on each of a seat's turns."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from core.game import Advice, Installed
from core.live.services import Services
from core.matches.match import Match, Status
from core.refusal import Why, require

TURNING_POINTS = 3


async def look_back(
    services: Services, match: Match, states: Sequence[Any], seat: int, *, start: int = 0
) -> AsyncIterator[tuple[int, Advice]]:
    """By event number, from `start`. One turn at a time, so that other readers get theirs too."""
    require(match.status is Status.OVER, Why.NOT_ALLOWED)
    await services.prepare(match)
    advice = _advice(match, states, seat, start, services.library)
    while found := await services.thinker.advise(lambda: next(advice, None)):
        yield found


def turning_points(advice: Mapping[int, Advice]) -> list[int]:
    costly = (number for number in advice if _is_costly(advice[number]))
    return sorted(costly, key=lambda number: -advice[number].gain)[:TURNING_POINTS]


def stood(match: Match, states: Sequence[Any], number: int) -> bool:
    """Whether this event is a move that no reply took back."""
    game, event = match.game, match.events[number]
    answered = any(reply["type"] in game.replies for reply in match.events[number + 1 : number + 2])
    taken_back = answered and game.turn(states[number + 2]) == event.get("seat")
    return event["type"] in game.moves and not taken_back


def _advice(
    match: Match, states: Sequence[Any], seat: int, start: int, library: Installed
) -> Iterator[tuple[int, Advice]]:
    game = match.game
    for number in range(start, match.turn_number):
        if game.advise and _is_own_move(match, states, number, seat):
            # Seeded, so that the same match always gets the same advice.
            view, rng = game.view(states[number], seat), Random(f"{match.id} {number}")
            if advice := game.advise(view, match.events[number], rng, library):
                yield number, advice


def _is_costly(advice: Advice) -> bool:
    return round(advice.gain, 1) > 0 and not advice.noise


def _is_own_move(match: Match, states: Sequence[Any], number: int, seat: int) -> bool:
    event = match.events[number]
    return event.get("seat") == seat and "by" not in event and stood(match, states, number)
