"""What a ball is worth, found by playing guessed deals to their end.

This plays thousands of hands for one move, so it has its own terse copy of the rules, in which
a seat's balls are one integer: their points in the low bits, then a count for each number.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random

from core.bolas.agreement import Closure
from core.bolas.view import View
from core.pauses import may_pause

Deal = Sequence[int]
"""The packed balls of each seat."""

HIGHER = 0.85
"""How often a player who holds both neighbours is taken to play the higher."""

_POINT_BITS, _COUNT_BITS = 12, 4
_POINTS, _COUNT = (1 << _POINT_BITS) - 1, (1 << _COUNT_BITS) - 1


class Forecast:
    """The rest of a hand, for the seat whose turn it is. All values are in points."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.turn is not None
        agreement, players = view.agreement, view.agreement.players
        self.balls_played = 0
        """A measure of the work done so far."""
        self._seat = view.turn
        self._random = rng.random
        self._pot = view.pot / agreement.point
        self._pass_cost = agreement.pass_cost / agreement.point
        self._last_hand = bool(view.left) or view.hand_number == agreement.hands
        shifts = [_POINT_BITS + _COUNT_BITS * number for number in range(agreement.highest + 2)]
        self._one = [(1 << shift) + number for number, shift in enumerate(shifts)]
        self._any = [_COUNT << shift for shift in shifts]
        asked = players if agreement.closure is Closure.EVERYONE else players - 1
        self._followers = [self._followers_of(seat, players, asked) for seat in range(players)]

    def pack(self, hands: Iterable[Iterable[int]]) -> Deal:
        return [sum(map(self._one.__getitem__, hand)) for hand in hands]

    def worth(self, ball: int, deals: Sequence[Deal], foresight: int) -> float:
        """The mean gain from playing this ball, and the best at so many later choices."""
        return self._total(ball, deals, self._pot, foresight) / len(deals)

    def _followers_of(self, seat: int, players: int, asked: int) -> list[tuple[int, float, float]]:
        """Each seat that may follow, with what the passes before it cost everyone, and us."""
        order = [(seat + 1 + passes) % players for passes in range(asked)]
        return [
            (follower, passes * self._pass_cost, (self._seat in order[:passes]) * self._pass_cost)
            for passes, follower in enumerate(order)
        ]

    def _total(self, first: int, deals: Sequence[Deal], pot_now: float, foresight: int) -> float:
        one, any_of, followers, random = self._one, self._any, self._followers, self._random
        may_pause()
        total, played = 0.0, 0
        choices: dict[tuple[int, float, int], list[Deal]] = defaultdict(list)
        for deal in deals:
            hands, seat, ball, pot = list(deal), self._seat, first, pot_now
            while True:
                played += 1
                hands[seat] -= one[ball]
                if not hands[seat]:
                    total += self._points_won(hands) + pot * self._share_after_partida(seat)
                    break
                lower, higher = any_of[ball - 1], any_of[ball + 1]
                for follower, all_pay, we_pay in followers[seat]:
                    if hands[follower] & lower or hands[follower] & higher:
                        seat, pot, total = follower, pot + all_pay, total - we_pay
                        break
                else:
                    total += self._points_won(hands) + pot * (seat == self._seat)
                    break
                if not hands[seat] & lower:
                    ball += 1
                elif not hands[seat] & higher:
                    ball -= 1
                elif foresight and seat == self._seat:
                    choices[ball, pot, sum(hands)].append(hands)
                    break
                else:
                    ball += 1 if random() < HIGHER else -1
        self.balls_played += played
        # One choice for all the deals that look alike from our seat: we shall not see the others.
        return total + sum(
            max(self._total(ball + step, alike, pot, foresight - 1) for step in (-1, 1))
            for (ball, pot, _), alike in choices.items()
        )

    def _points_won(self, hands: Deal) -> float:
        points = [hand & _POINTS for hand in hands]
        fewest = min(points)
        if points[self._seat] > fewest:
            return -points[self._seat]
        return sum(points) / points.count(fewest) - fewest

    def _share_after_partida(self, seat: int) -> float:
        # The pot stays for the next hand, which anyone may win.
        return seat == self._seat if self._last_hand else 1 / len(self._followers)
