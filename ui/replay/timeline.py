"""A finished match, cut into the steps that a reader goes through."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from core.game import Feat
from core.live.look_back import stood
from core.matches.match import Match
from ui.table.face import Step
from ui.table.names import names_of


class Timeline:
    """Step 0 comes before the first move. A reply that lets a move stand is no step of its own."""

    def __init__(self, match: Match, states: Sequence[Any]) -> None:
        self._match, self._states = match, states
        game = match.game
        by_players = game.moves | game.replies | game.exits
        self._numbers = [
            number
            for number, event in enumerate(match.events)
            if event["type"] in by_players
            and not (event["type"] in game.replies and stood(match, states, number - 1))
        ]
        self.last = len(self._numbers)
        self.scores = [game.outcome(self._settled(step)).scores for step in range(self.last + 1)]

    def event_number(self, step: int) -> int:
        return self._numbers[step - 1]

    def step_of(self, event_number: int) -> int:
        return self._numbers.index(event_number) + 1

    def step_with(self, feat: Feat) -> int:
        """Where one of the match's best feats was done."""
        game = self._match.game

        def is_done(step: int) -> bool:
            return feat in game.figures(game.view(self._settled(step), None))["best"]

        return bisect_left(range(self.last), True, key=is_done)

    def at(self, step: int) -> Step:
        match, number = self._match, self._numbers[step - 1]
        before, after = (
            [match.game.view(self._states[n], seat) for seat in range(len(match.chairs))]
            for n in (number, number + 1)
        )
        return Step(match.events[number], before, after, names_of(match.chairs))

    def _settled(self, step: int) -> Any:
        """The state once a step is over, with the reply that let it stand."""
        if not step:
            return self._states[self._numbers[0]]
        number, match = self._numbers[step - 1], self._match
        replied = any(
            e["type"] in match.game.replies for e in match.events[number + 1 : number + 2]
        )
        return self._states[number + 1 + replied]
