"""A match of Bolas, one event at a time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from core.bolas.agreement import Agreement, Closure
from core.bolas.events import DealEvent, PlainEvent
from core.bolas.foul import Foul
from core.bolas.settlement import Ending, Hands, Move, Settlement, settle
from core.fields import Json, of_type, read, read_seat, unknown_event
from core.game import Event, Outcome, best_seats
from core.refusal import Why, require


@dataclass(frozen=True, slots=True)
class State:
    agreement: Agreement
    balances: tuple[int, ...]
    hands: Hands
    pot: int = 0
    hand_number: int = 0
    turn: int | None = None
    """None between hands."""
    moves: tuple[Move, ...] = ()
    last_ball: int | None = None
    settlements: tuple[Settlement, ...] = ()
    left: frozenset[int] = frozenset()
    over: bool = False


def start(players: int, settings: Json) -> State:
    return State(Agreement.read(players, settings), (0,) * players, ((),) * players)


def playable(balls: Iterable[int], last_ball: int | None) -> list[int]:
    """The numbers among these that may be played, lowest first."""
    return sorted({ball for ball in balls if last_ball is None or abs(ball - last_ball) == 1})


def apply(state: State, event: Event) -> State:
    require(not state.over, Why.MATCH_OVER)
    players = state.agreement.players
    match event.get("type"):
        case "deal":
            return _deal(state, _read_hands(event))
        case "play":
            return _play(state, read_seat(event, players), read(event, "ball", int))
        case "pass":
            return _pass(state, read_seat(event, players))
        case "leave":
            return _end_if_due(replace(state, left=state.left | {read_seat(event, players)}))
    raise unknown_event(event)


def chance(state: State, rng: Random) -> DealEvent | None:
    if state.over or state.turn is not None:
        return None
    balls, each = state.agreement.balls, state.agreement.balls_each
    rng.shuffle(balls)
    seats = range(state.agreement.players)
    return {"type": "deal", "hands": [sorted(balls[s * each : (s + 1) * each]) for s in seats]}


def only_move(state: State) -> Event | None:
    if state.turn is None or len(balls := playable(state.hands[state.turn], state.last_ball)) != 1:
        return None
    return {"type": "play", "seat": state.turn, "ball": balls[0]}


def forced(state: State) -> PlainEvent | None:
    if state.turn is None or playable(state.hands[state.turn], state.last_ball):
        return None
    return {"type": "pass", "seat": state.turn}


def between_hands(state: State) -> bool:
    return state.hand_number > 0 and state.turn is None and not state.over


def outcome(state: State) -> Outcome:
    return Outcome(state.over, state.balances, best_seats(state.balances) if state.over else ())


def _read_hands(event: Event) -> Hands:
    return tuple(
        tuple(sorted(of_type(ball, int, "hands") for ball in of_type(hand, list, "hands")))
        for hand in read(event, "hands", list)
    )


def _deal(state: State, hands: Hands) -> State:
    agreement = state.agreement
    require(state.turn is None, Foul.DEAL_NOT_DUE)
    even = [len(hand) for hand in hands] == [agreement.balls_each] * agreement.players
    dealt = Counter(ball for hand in hands for ball in hand)
    require(even and dealt <= Counter(agreement.balls), Foul.BAD_DEAL)
    return replace(
        state,
        balances=tuple(balance - agreement.ante for balance in state.balances),
        pot=state.pot + agreement.ante * agreement.players,
        hands=hands,
        hand_number=state.hand_number + 1,
        turn=agreement.mano(state.hand_number + 1),
        moves=(),
        last_ball=None,
    )


def _play(state: State, seat: int, ball: int) -> State:
    require(seat == state.turn, Why.NOT_YOUR_TURN)
    require(ball in state.hands[seat], Foul.BALL_NOT_HELD)
    require(playable([ball], state.last_ball), Foul.BALL_NOT_NEXT)
    hand = list(state.hands[seat])
    hand.remove(ball)
    state = replace(
        state,
        hands=(*state.hands[:seat], tuple(hand), *state.hands[seat + 1 :]),
        moves=(*state.moves, Move(seat, ball)),
        last_ball=ball,
        turn=(seat + 1) % state.agreement.players,
    )
    if not hand:
        return _end_hand(state, Ending.PARTIDA)
    return _end_hand(state, Ending.CIERRE) if _closed_by(state, seat) else state


def _pass(state: State, seat: int) -> State:
    require(seat == state.turn, Why.NOT_YOUR_TURN)
    require(not playable(state.hands[seat], state.last_ball), Foul.MUST_PLAY)
    return replace(
        _pay_into_pot(state, seat, state.agreement.pass_cost),
        moves=(*state.moves, Move(seat, None)),
        turn=(seat + 1) % state.agreement.players,
    )


def _closed_by(state: State, closer: int) -> bool:
    closer_counts = state.agreement.closure is Closure.EVERYONE
    return not any(
        playable(hand, state.last_ball)
        for seat, hand in enumerate(state.hands)
        if seat != closer or closer_counts
    )


def _end_hand(state: State, ending: Ending) -> State:
    settlement = settle(state.agreement, ending, state.hands, state.moves)
    changes = zip(state.balances, settlement.sums, strict=True)
    state = replace(
        state,
        balances=tuple(balance + sums.points for balance, sums in changes),
        settlements=(*state.settlements, settlement),
        turn=None,
    )
    return _end_if_due(_award_pot(state) if ending is Ending.CIERRE else state)


def _end_if_due(state: State) -> State:
    last_hand = state.left or state.hand_number == state.agreement.hands
    if state.turn is not None or not last_hand:
        return state
    # A cierre empties the pot, so anything still in it was left by the latest hand's partida.
    return replace(_award_pot(state) if state.pot else state, over=True)


def _award_pot(state: State) -> State:
    *earlier, latest = state.settlements
    paid = _pay_into_pot(state, latest.last.seat, -state.pot)
    return replace(paid, settlements=(*earlier, latest.with_pot(state.pot)))


def _pay_into_pot(state: State, seat: int, cents: int) -> State:
    balances = list(state.balances)
    balances[seat] -= cents
    return replace(state, balances=tuple(balances), pot=state.pot + cents)
