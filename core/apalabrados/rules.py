"""A match of Apalabrados, one event at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple, TypeVar

from core import limits
from core.apalabrados.board import Layout, Tiles, check_layout, random_layout
from core.apalabrados.events import (
    AcceptEvent,
    BoardEvent,
    DrawEvent,
    PlainEvent,
    read_layout,
    read_letters,
    read_tiles,
    read_unknown_words,
    write_letters,
)
from core.apalabrados.foul import Foul
from core.apalabrados.objection import Objection, read_objection
from core.apalabrados.scoring import Play, score_play
from core.apalabrados.settings import PLAYERS, Settings
from core.apalabrados.tiles import RACK_SIZE, SPANISH_TILES, holds, without
from core.fields import Json, read_seat, unknown_event
from core.game import Event, Outcome, best_seats
from core.refusal import Refusal, Why, require

T = TypeVar("T")


class Turn(NamedTuple):
    """A finished turn: an accepted play, an exchange of so many tiles, or else a pass."""

    seat: int
    play: Play | None = None
    exchanged: int = 0

    @property
    def points(self) -> int:
        return self.play.points if self.play else 0

    @property
    def is_pass(self) -> bool:
        return self.play is None and not self.exchanged


class Rejection(NamedTuple):
    seat: int
    """Whose word it was."""
    play: Play
    turns_before: int
    unknown: tuple[str, ...]


class Ending(StrEnum):
    RESIGNATION = auto()
    PASSES = auto()


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings
    layout: Layout = ()
    board: Tiles = field(default_factory=dict)
    bag: str = SPANISH_TILES.bag
    racks: tuple[str, ...] = ("", "")
    scores: tuple[int, ...] = (0, 0)
    player: int = 0
    """Whose turn it is to place, also while their word awaits its verdict."""
    pending: Play | None = None
    """Its tiles still count as on the rack."""
    insisted: bool = False
    """The player vouches for the pending word, which a computer did not know."""
    draws_due: tuple[int, ...] = (0, 1)
    set_aside: str = ""
    """Exchanged tiles, kept out of the bag until the new ones are drawn."""
    turns: Sequence[Turn] = ()
    rejections: tuple[Rejection, ...] = ()
    """Only the latest, since nothing in the rules ends a run of them."""
    objection: Objection | None = field(default=None, kw_only=True)
    """Of the latest rejection."""
    ending: Ending | None = None
    resigned: int | None = None
    withdrawn: bool = False
    """The last thing that happened is that the player took a word back."""
    by_computer: bool = False
    """The pending word is the computer's."""
    trusting: bool = False
    """The table accepts the computer's words, until a player rejects one."""


def start(players: int, settings: Json) -> State:
    agreed = Settings.read(players, settings)
    return State(agreed, bag=agreed.tile_set.bag, trusting=agreed.trusting)


def apply(state: State, event: Event) -> State:
    require(state.ending is None, Why.MATCH_OVER)
    kind = event.get("type")
    if kind == "board":
        return _lay_board(state, read_layout(event))
    require(state.layout, Foul.BAD_BOARD)
    if kind == "resign":
        seat = read_seat(event, PLAYERS)
        return replace(state, ending=Ending.RESIGNATION, resigned=seat, pending=None)
    if kind == "draw":
        return _draw(state, read_seat(event, PLAYERS), read_letters(event, state.settings.tile_set))
    is_turn = kind in ("place", "exchange", "pass")
    if not is_turn and kind not in ("accept", "reject", "withdraw"):
        raise unknown_event(event)
    require(not state.draws_due, Foul.DRAW_DUE)
    return (_take_turn if is_turn else _decide)(state, read_seat(event, PLAYERS), event)


def awaited(state: State) -> int | None:
    if state.ending or state.draws_due:
        return None
    return 1 - state.player if state.pending else state.player


def chance(state: State, rng: Random) -> BoardEvent | DrawEvent | None:
    if not state.layout:
        return {"type": "board", "layout": list(random_layout(rng))}
    if state.ending or not state.draws_due:
        return None
    seat = state.draws_due[0]
    letters = "".join(rng.sample(state.bag, _draw_size(state, seat)))
    return {
        "type": "draw",
        "seat": seat,
        "letters": write_letters(letters, state.settings.tile_set),
    }


def forced(state: State) -> AcceptEvent | PlainEvent | None:
    if state.pending and state.by_computer and state.trusting:
        return {"type": "accept", "seat": 1 - state.player}
    if awaited(state) == state.player and not state.racks[state.player]:
        return {"type": "pass", "seat": state.player}
    return None


def pass_would_end(state: State) -> bool:
    return not state.bag and bool(state.turns) and state.turns[-1].is_pass


def outcome(state: State) -> Outcome:
    if state.resigned is not None:
        return Outcome(True, state.scores, (1 - state.resigned,))
    over = state.ending is not None
    return Outcome(over, state.scores, best_seats(state.scores) if over else ())


def _lay_board(state: State, layout: Layout) -> State:
    require(not state.layout, Foul.BOARD_NOT_DUE)
    check_layout(layout)
    return replace(state, layout=layout)


def _draw_size(state: State, seat: int) -> int:
    return min(RACK_SIZE - len(state.racks[seat]), len(state.bag))


def _draw(state: State, seat: int, letters: str) -> State:
    require(state.draws_due[:1] == (seat,), Foul.DRAW_NOT_DUE)
    require(len(letters) == _draw_size(state, seat) and holds(state.bag, letters), Foul.BAD_DRAW)
    return replace(
        state,
        bag=without(state.bag, letters) + state.set_aside,
        racks=_with(state.racks, seat, state.racks[seat] + letters),
        draws_due=state.draws_due[1:],
        set_aside="",
    )


def _take_turn(state: State, seat: int, event: Event) -> State:
    require(state.pending is None, Foul.VERDICT_DUE)
    require(seat == state.player, Why.NOT_YOUR_TURN)
    if state.withdrawn:
        state = replace(state, withdrawn=False)
    if event["type"] == "place":
        tiles = read_tiles(event)
        require(holds(state.racks[seat], tiles.values()), Foul.NOT_ON_RACK)
        values, bonus = state.settings.tile_set.values, state.settings.bonus
        return replace(
            state,
            pending=score_play(state.board, tiles, state.layout, values, bonus),
            insisted=event.get("insist") is True,
            by_computer=event.get("by") == "computer",
        )
    if event["type"] == "exchange":
        return _exchange(state, seat, read_letters(event, state.settings.tile_set))
    return replace(
        state,
        player=1 - seat,
        turns=(*state.turns, Turn(seat)),
        ending=Ending.PASSES if pass_would_end(state) else None,
    )


def _exchange(state: State, seat: int, letters: str) -> State:
    require(letters, Foul.NO_TILES)
    require(holds(state.racks[seat], letters), Foul.NOT_ON_RACK)
    require(len(letters) <= len(state.bag), Foul.BAG_TOO_SMALL, count=len(state.bag))
    return replace(
        state,
        racks=_with(state.racks, seat, without(state.racks[seat], letters)),
        set_aside=letters,
        draws_due=(seat,),
        player=1 - seat,
        turns=(*state.turns, Turn(seat, exchanged=len(letters))),
    )


def _decide(state: State, seat: int, event: Event) -> State:
    play, player = state.pending, state.player
    if play is None:
        raise Refusal(Foul.NO_WORD_WAITING)
    require(seat == (player if event["type"] == "withdraw" else 1 - player), Why.NOT_YOUR_TURN)
    if event["type"] == "withdraw":
        return replace(state, pending=None, withdrawn=True)
    if event["type"] == "reject":
        state = replace(state, objection=read_objection(event, play))
        rejection = Rejection(player, play, len(state.turns), read_unknown_words(event))
        rejections = (*state.rejections, rejection)[-limits.REJECTIONS_KEPT :]
        trusting = state.trusting and not state.by_computer
        return replace(state, pending=None, rejections=rejections, trusting=trusting)
    return replace(
        state,
        pending=None,
        board={**state.board, **play.tiles},
        racks=_with(state.racks, player, without(state.racks[player], play.tiles.values())),
        scores=_with(state.scores, player, state.scores[player] + play.points),
        draws_due=(player,) if state.bag else (),
        player=1 - player,
        turns=(*state.turns, Turn(player, play)),
        trusting=state.trusting or event.get("always") is True,
    )


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
