"""All that the pages need of a game before it is played: its name, its rules and its terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from markupsafe import Markup

from core.game import AnyGame, Feat, Installed
from core.matches.match import Terms
from ui.kit.assets import EVERYTHING
from ui.kit.language import N_, _
from ui.kit.markup import NOTHING
from ui.kit.tap import Tap
from ui.table.names import Names


@dataclass(frozen=True, kw_only=True)
class GameInfo:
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
    brief: Callable[[Terms], str] = lambda terms: ""
    """The terms in one line, for an invitation."""
    term_rows: Callable[[Terms], Mapping[str, str]] = lambda terms: {}
    """Each term's name and value, so that a change can be pointed out."""
    variant: Callable[[Terms], str] = lambda terms: ""
    """A word that tells these terms from the usual ones, in a list of matches."""
    played_for: str = ""
    """What tells it from the other games of its family, on the form that opens a table."""
    trial_terms: Callable[[str], Mapping[str, Terms]] = lambda language: {}
    """Other terms on which a reader of this language may try it, by their labels."""
    size_name: Callable[[str], str] = lambda size: ""
    """One of the game's sizes, in words."""
    computer_fields: Callable[[Terms, Installed], Markup] = lambda terms, installed: NOTHING
    """What the opener chooses for a computer player, beside its level."""
    read_computer: Callable[[Tap, Terms, Installed], Terms] = lambda tap, terms, installed: terms
    setting_names: Mapping[str, str] = field(default_factory=dict)

    score: Callable[[int], str] = str
    line: Callable[[Feat, Names], str] = lambda feat, names: ""
    """One of the game's `figures` in a sentence, for a list or a notice."""
    news: Callable[[Any, Names], str] = lambda view, names: ""
    """What has just happened, from a spectator's view, for a notice to whoever is next."""
    hide_pieces: str = N_("Hide my pieces")
    best_name: str = ""
    """What its best feat is called."""
    needs: Sequence[str] = EVERYTHING
    """The stylesheets and scripts in static/ that are its own."""
    styles: Markup = NOTHING
    """CSS for its table and its look back, beyond what the stylesheets have."""

    @property
    def title(self) -> str:
        return _(self.name)

    def best_line(self, feat: Feat, name: str) -> str:
        """Empty in a game that has no word for its best feat."""
        return self.best_name and f"{_(self.best_name)}: {self.line({**feat, 'seat': 0}, [name])}"
