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
from core.apalabrados.settings import Settings
from core.apalabrados.tiles import RACK_SIZE, SPANISH_TILES, holds, without
from core.fields import Json, read_seat, unknown_event
from core.game import Event, Outcome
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


class Rejection(NamedTuple):
    seat: int
    """Whose word it was."""
    play: Play
    turns_before: int
    unknown: tuple[str, ...]
    judge: int


class Ending(StrEnum):
    RESIGNATION = auto()
    PASSES = auto()


@dataclass(frozen=True, slots=True)
class State:
    settings: Settings
    layout: Layout = ()
    board: Tiles = field(default_factory=dict)
    bag: str = SPANISH_TILES.bag
    """All that could be drawn. In a short match only `bag_size` of them will be."""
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
    resigned: tuple[int, ...] = ()
    """In the order in which they did. They keep their racks, which nobody else ever sees."""
    passes: int = 0
    """In a row, since the latest resignation."""
    withdrawn: bool = False
    """The last thing that happened is that the player took a word back."""
    by_computer: bool = False
    """The pending word is the computer's."""
    trusting: bool = False
    """The table accepts the computer's words, until a player rejects one."""

    @property
    def bag_size(self) -> int:
        unplayed = len(self.settings.tile_set.bag) - self.settings.tiles_in_play
        return len(self.bag) + len(self.set_aside) - unplayed

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in range(len(self.racks)) if seat not in self.resigned]

    @property
    def next_player(self) -> int:
        """Who judges the player's word, and then has the turn."""
        return min(self.still_in, key=lambda seat: (seat - self.player - 1) % len(self.racks))


def start(players: int, settings: Json) -> State:
    agreed = Settings.read(players, settings)
    return State(
        agreed,
        bag=agreed.tile_set.bag,
        racks=("",) * players,
        scores=(0,) * players,
        draws_due=tuple(range(players)),
        trusting=agreed.trusting,
    )


def apply(state: State, event: Event) -> State:
    require(state.ending is None, Why.MATCH_OVER)
    kind = event.get("type")
    if kind == "board":
        return _lay_board(state, read_layout(event))
    require(state.layout, Foul.BAD_BOARD)
    if kind == "resign":
        return _resign(state, read_seat(event, len(state.racks)))
    if kind == "draw":
        return _draw(state, read_seat(event, len(state.racks)), read_letters(event, state.settings))
    is_turn = kind in ("place", "exchange", "pass")
    if not is_turn and kind not in ("accept", "reject", "withdraw"):
        raise unknown_event(event)
    require(not state.draws_due, Foul.DRAW_DUE)
    return (_take_turn if is_turn else _decide)(state, read_seat(event, len(state.racks)), event)


def awaited(state: State) -> int | None:
    if state.ending or state.draws_due:
        return None
    return state.next_player if state.pending else state.player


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
        "letters": write_letters(letters, state.settings),
    }


def forced(state: State) -> AcceptEvent | PlainEvent | None:
    if state.pending and state.by_computer and state.trusting:
        return {"type": "accept", "seat": state.next_player}
    if awaited(state) == state.player and not state.racks[state.player]:
        return {"type": "pass", "seat": state.player}
    return None


def pass_would_end(state: State) -> bool:
    return not state.bag_size and state.passes + 1 >= len(state.still_in)


def left(state: State) -> frozenset[int]:
    """Those without whom the match went on."""
    ended_it = state.ending is Ending.RESIGNATION
    return frozenset(state.resigned[:-1] if ended_it else state.resigned)


def outcome(state: State) -> Outcome:
    if state.ending is None:
        return Outcome(False, state.scores)
    best = max(state.scores[seat] for seat in state.still_in)
    return Outcome(True, state.scores, tuple(s for s in state.still_in if state.scores[s] == best))


def _resign(state: State, seat: int) -> State:
    require(seat in state.still_in, Why.NOT_YOUR_TURN)
    draws = tuple(each for each in state.draws_due if each != seat)
    state = replace(state, resigned=(*state.resigned, seat), passes=0, draws_due=draws)
    if len(state.still_in) == 1:
        return replace(state, ending=Ending.RESIGNATION, pending=None)
    if not draws:
        state = replace(state, bag=state.bag + state.set_aside, set_aside="")
    if seat != state.player:
        return state
    return replace(state, player=state.next_player, pending=None, withdrawn=False)


def _lay_board(state: State, layout: Layout) -> State:
    require(not state.layout, Foul.BOARD_NOT_DUE)
    check_layout(layout)
    return replace(state, layout=layout)


def _draw_size(state: State, seat: int) -> int:
    return min(RACK_SIZE - len(state.racks[seat]), state.bag_size)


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
        return _exchange(state, seat, read_letters(event, state.settings))
    return replace(
        state,
        player=state.next_player,
        passes=state.passes + 1,
        turns=(*state.turns, Turn(seat)),
        ending=Ending.PASSES if pass_would_end(state) else None,
    )


def _exchange(state: State, seat: int, letters: str) -> State:
    require(letters, Foul.NO_TILES)
    require(holds(state.racks[seat], letters), Foul.NOT_ON_RACK)
    require(len(letters) <= state.bag_size, Foul.BAG_TOO_SMALL, count=state.bag_size)
    return replace(
        state,
        racks=_with(state.racks, seat, without(state.racks[seat], letters)),
        set_aside=letters,
        draws_due=(seat,),
        player=state.next_player,
        passes=0,
        turns=(*state.turns, Turn(seat, exchanged=len(letters))),
    )


def _decide(state: State, seat: int, event: Event) -> State:
    play, player = state.pending, state.player
    if play is None:
        raise Refusal(Foul.NO_WORD_WAITING)
    require(
        seat == (player if event["type"] == "withdraw" else state.next_player), Why.NOT_YOUR_TURN
    )
    if event["type"] == "withdraw":
        return replace(state, pending=None, withdrawn=True)
    if event["type"] == "reject":
        state = replace(state, objection=read_objection(event, play))
        rejection = Rejection(player, play, len(state.turns), read_unknown_words(event), seat)
        rejections = (*state.rejections, rejection)[-limits.REJECTIONS_KEPT :]
        trusting = state.trusting and not state.by_computer
        return replace(state, pending=None, rejections=rejections, trusting=trusting)
    return replace(
        state,
        pending=None,
        board={**state.board, **play.tiles},
        racks=_with(state.racks, player, without(state.racks[player], play.tiles.values())),
        scores=_with(state.scores, player, state.scores[player] + play.points),
        draws_due=(player,) if state.bag_size else (),
        player=seat,
        passes=0,
        turns=(*state.turns, Turn(player, play)),
        trusting=state.trusting or event.get("always") is True,
    )


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
