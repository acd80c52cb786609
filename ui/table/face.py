"""What a game offers the pages: the counterpart of `core.game.Game`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup

from core.game import Advice, AnyGame, Event, Installed
from core.matches.match import Terms
from ui.kit.language import _
from ui.kit.markup import NOTHING, Child
from ui.kit.tap import Tap
from ui.table.part import Part

if TYPE_CHECKING:
    from ui.table.page import TablePage

Layout = Sequence["str | Mapping[str, Layout]"]
"""Region names, and boxes around them. Each name is also a class for the stylesheet."""
Regions = dict[str, Markup]
Names = Sequence[str]


class Screen(Part):
    """The part of a table's page that shows the match itself."""

    def draw(self, view: Any) -> Regions:
        """A region that is left out is drawn empty."""
        raise NotImplementedError

    def gestures(self) -> frozenset[str]:
        """The taps that it takes right now and that no button offers."""
        return frozenset()

    def menu(self) -> Child:
        """Its own buttons in the table's menu."""
        return None


class Step(NamedTuple):
    """One event of a finished match, with nothing hidden."""

    event: Event | None
    """None before the first move."""
    before: Sequence[Any]
    """Each seat's view."""
    after: Sequence[Any]
    names: Names


@dataclass(frozen=True, kw_only=True)
class Face:
    game: AnyGame
    name: str
    blurb: str
    """The game in a sentence. Marked with `N_`, as are all the messages here."""
    emblem: Markup
    rules: Callable[[], Markup]
    fouls: Mapping[StrEnum, str]

    default_terms: Terms
    terms_fields: Callable[[Terms], Markup] = lambda terms: NOTHING
    read_terms: Callable[[Tap, Terms], Terms] = lambda tap, terms: terms
    for_players: Callable[[Terms, int], Terms] = lambda terms, players: terms
    """What the form proposes when the number of players is changed."""
    describe_terms: Callable[[Terms], Markup] = lambda terms: NOTHING
    computer_fields: Callable[[Terms, Installed], Markup] = lambda terms, installed: NOTHING
    """What the opener chooses for a computer player, beside its level."""
    read_computer: Callable[[Tap, Terms, Installed], Terms] = lambda tap, terms, installed: terms
    setting_names: Mapping[str, str] = field(default_factory=dict)

    layout: Layout
    screen: Callable[[TablePage], Screen]
    score: Callable[[int], str] = str
    styles: Markup = NOTHING
    """CSS for its table and its replay, beyond what the stylesheet has."""

    picture: Callable[[Step], Markup]
    """The table at one step of the replay, with a line on what happened."""
    advice: Callable[[Step, Advice], str] = lambda step, advice: ""
    advice_source: Callable[[Terms, Installed], str] = lambda terms, installed: ""
    """What the advice was drawn from. It may be slow: it is called in a thread."""

    @property
    def title(self) -> str:
        return _(self.name)
