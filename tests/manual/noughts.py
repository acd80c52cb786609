"""A third game, made as the manual says. Its screen is the manual's own example."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from core.fields import read, read_seat
from core.game import Game, Outcome
from core.games import GAMES
from core.matches.match import Terms
from core.refusal import Why, require
from tests.server import ROOT
from ui.faces import FACES
from ui.kit.controls import button
from ui.kit.markup import tag
from ui.table.face import Face

MANUAL = (ROOT / "docs/contributors/adding-a-game.md").read_text()
LINES = "012", "345", "678", "036", "147", "258", "048", "246"


class Foul(StrEnum):
    TAKEN = auto()


@dataclass(frozen=True)
class View:
    marks: str = " " * 9
    seat: int | None = None
    resigned: int | None = None

    @property
    def winners(self):
        if self.resigned is not None:
            return (1 - self.resigned,)
        for seat, mark in enumerate("XO"):
            if any(all(self.marks[int(n)] == mark for n in line) for line in LINES):
                return (seat,)
        return () if " " in self.marks else (0, 1)

    @property
    def over(self):
        return bool(self.winners)

    @property
    def turn(self):
        return None if self.over else (9 - self.marks.count(" ")) % 2


def apply(state, event):
    seat = read_seat(event, 2)
    if event["type"] == "give_up":
        return replace(state, resigned=seat)
    square = read(event, "square", int)
    require(seat == state.turn, Why.NOT_YOUR_TURN)
    require(square in range(9) and state.marks[square] == " ", Foul.TAKEN)
    return View(state.marks[:square] + "XO"[seat] + state.marks[square + 1 :])


example = {"View": View}
exec(re.search(r"```python\n(.*?)```", MANUAL, re.S)[1], example)


class NoughtsScreen(example["MyScreen"]):
    def menu(self):
        return button("Give up", "give_up")

    async def on_give_up(self, tap):
        await self.page.move(tap, {"type": "give_up"})


GAMES["noughts"] = Game(
    name="noughts",
    settings=lambda players, settings: {},
    start=lambda players, settings: View(),
    apply=apply,
    turn=lambda state: state.turn,
    view=lambda state, seat: replace(state, seat=seat),
    outcome=lambda state: Outcome(state.over, (0, 0), state.winners),
    choose=lambda view, level, rng, library: {
        "type": "mark",
        "seat": view.seat,
        "square": view.marks.index(" "),
    },
    moves=frozenset({"mark"}),
    exits=frozenset({"give_up"}),
)
FACES["noughts"] = Face(
    game=GAMES["noughts"],
    name="Noughts and crosses",
    blurb="Three in a row.",
    emblem=tag("b", "XO"),
    rules=lambda: tag("p", "Three in a row."),
    fouls={Foul.TAKEN: "That square is taken."},
    default_terms=Terms(2, {}),
    layout=["status", "grid"],
    screen=NoughtsScreen,
    picture=lambda step: tag("p", f"[{step.after[0].marks}]"),
)
