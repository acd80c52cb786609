"""What a game offers the pages: the counterpart of `core.game.Game`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from markupsafe import Markup

from core.game import Advice, Event, Installed
from core.matches.match import Terms
from ui.kit.markup import Child
from ui.kit.regions import Layout
from ui.table.frame import TableFrame
from ui.table.game_info import GameInfo
from ui.table.names import Names
from ui.table.screen import Screen


class Step(NamedTuple):
    """One event of a finished match, with nothing hidden."""

    event: Event | None
    """None before the first move."""
    before: Sequence[Any]
    """Each seat's view."""
    after: Sequence[Any]
    names: Names
    instead: Event | None = None
    """A move that was not made, which the reader has asked to see in the event's place."""


class Alternative(NamedTuple):
    event: Event
    label: Child


@dataclass(frozen=True, kw_only=True)
class Face(GameInfo):
    layout: Layout
    screen: Callable[[TableFrame], Screen]

    picture: Callable[[Step], Markup]
    """The table at one step of the look back, with a line on what happened."""
    advice: Callable[[Step, Advice], str] = lambda step, advice: ""
    alternatives: Callable[[Step, Advice], Sequence[Alternative]] = lambda step, advice: ()
    """The moves that a reader may tap, for `picture` to draw."""
    headline: Callable[[Step, Advice], str] = lambda step, advice: ""
    """A costly turn, named by what happened."""
    advice_source: Callable[[Terms, Installed], str] = lambda terms, installed: ""
    """What the advice was drawn from. It may be slow: it is called in a thread."""
