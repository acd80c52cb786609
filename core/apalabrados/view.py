"""What one seat, or a spectator, may know of a match of Apalabrados."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.apalabrados.board import Layout, Tiles
from core.apalabrados.objection import Objection
from core.apalabrados.rules import Ending, Rejection, State, Turn, pass_would_end
from core.apalabrados.scoring import Play, score_play
from core.apalabrados.settings import Settings
from core.apalabrados.tiles import TileSet, without


@dataclass(frozen=True, slots=True)
class View:
    settings: Settings
    seat: int | None
    rack: str
    rack_sizes: tuple[int, ...]
    bag_size: int
    layout: Layout
    board: Tiles
    scores: tuple[int, ...]
    player: int
    pending: Play | None
    insisted: bool
    turns: Sequence[Turn]
    rejections: tuple[Rejection, ...]
    objection: Objection | None = field(default=None, kw_only=True)
    pass_would_end: bool
    ending: Ending | None
    resigned: tuple[int, ...]
    next_player: int
    """Who judges the player's word, and then has the turn."""
    withdrawn: bool = False
    trusting: bool = False

    @property
    def tile_set(self) -> TileSet:
        return self.settings.tile_set

    @property
    def rivals(self) -> list[int]:
        """Those who are still in, but for the player."""
        return [s for s in range(len(self.scores)) if s != self.player and s not in self.resigned]

    @property
    def leading_rival(self) -> int:
        return max(self.rivals, key=self.scores.__getitem__)

    @property
    def occupied(self) -> Tiles:
        """The board, with the word that awaits its verdict."""
        return {**self.board, **self.pending.tiles} if self.pending else self.board

    @property
    def unseen(self) -> str:
        """The tiles in the bag, on other racks or out of play, in alphabetical order."""
        offered = self.pending.tiles if self.pending and self.player != self.seat else {}
        return without(self.tile_set.bag, [*self.board.values(), *self.rack, *offered.values()])

    @property
    def just_rejected(self) -> Rejection | None:
        """The latest rejection, if it belongs to the turn that is being played."""
        last = self.rejections[-1] if self.rejections else None
        is_now = last and (last.turns_before, last.seat) == (len(self.turns), self.player)
        return last if is_now else None

    @property
    def rejected_words(self) -> tuple[str, ...]:
        """Of `just_rejected`: those that the judge named, or else all that the play made."""
        if (rejection := self.just_rejected) is None:
            return ()
        named = (self.objection.word,) if self.objection else rejection.unknown
        return named or tuple(dict.fromkeys(word.text for word in rejection.play.words))

    def score(self, tiles: Tiles) -> Play:
        """What these tiles would make on this board. Raises `Refusal`."""
        return score_play(self.board, tiles, self.layout, self.tile_set.values, self.settings.bonus)


def view(state: State, seat: int | None) -> View:
    return View(
        settings=state.settings,
        seat=seat,
        rack="" if seat is None else state.racks[seat],
        rack_sizes=tuple(map(len, state.racks)),
        bag_size=state.bag_size,
        layout=state.layout,
        board=state.board,
        scores=state.scores,
        player=state.player,
        pending=state.pending,
        insisted=state.insisted,
        turns=state.turns,
        rejections=state.rejections,
        objection=state.objection,
        pass_would_end=pass_would_end(state),
        ending=state.ending,
        resigned=state.resigned,
        next_player=state.next_player,
        withdrawn=state.withdrawn,
        trusting=state.trusting,
    )
