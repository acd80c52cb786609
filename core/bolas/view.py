"""What one seat, or a spectator, may know of a match of Bolas."""

from dataclasses import dataclass

from core.bolas.agreement import Agreement
from core.bolas.rules import State, playable
from core.bolas.settlement import Move, Settlement


@dataclass(frozen=True, slots=True)
class View:
    agreement: Agreement
    seat: int | None
    balls: tuple[int, ...]
    counts: tuple[int, ...]
    """How many balls each seat holds."""
    balances: tuple[int, ...]
    pot: int
    hand_number: int
    turn: int | None
    moves: tuple[Move, ...]
    last_ball: int | None
    settlements: tuple[Settlement, ...]
    left: frozenset[int]
    over: bool

    @property
    def playable(self) -> list[int]:
        """The numbers that this seat may play right now."""
        return playable(self.balls, self.last_ball) if self.turn == self.seat else []

    @property
    def followers(self) -> list[int]:
        """The numbers that anyone could play on the last ball."""
        return playable(range(1, self.agreement.highest + 1), self.last_ball)

    @property
    def played(self) -> list[int]:
        return [move.ball for move in self.moves if move.ball is not None]


def view(state: State, seat: int | None) -> View:
    return View(
        agreement=state.agreement,
        seat=seat,
        balls=() if seat is None else state.hands[seat],
        counts=tuple(map(len, state.hands)),
        balances=state.balances,
        pot=state.pot,
        hand_number=state.hand_number,
        turn=state.turn,
        moves=state.moves,
        last_ball=state.last_ball,
        settlements=state.settlements,
        left=state.left,
        over=state.over,
    )
