"""The part of a form that sets a table's terms."""

from markupsafe import Markup

from core.matches.match import Terms
from core.matches.seating import check_terms
from ui.kit.controls import choice
from ui.kit.language import _
from ui.kit.tap import Tap
from ui.table.game_info import GameInfo


def players_field(players: int, allowed: range) -> Markup:
    """The largest table is also the one for whoever comes, since its opener can start it early."""
    counts = {str(count): str(count) for count in allowed}
    counts[str(allowed[-1])] = _("Whoever comes, up to {most}", most=allowed[-1])
    return choice(_("Players"), "players", counts, str(players), data_live="players")


class TermsForm:
    def __init__(self, face: GameInfo, terms: Terms) -> None:
        self._face = face
        self.terms = terms

    def fields(self) -> Markup:
        return self._face.terms_fields(self.terms)

    def read(self, tap: Tap) -> Terms:
        return check_terms(self._face.game, self._face.read_terms(tap, self.terms))

    def on_players(self, tap: Tap) -> None:
        """A game may propose other settings for another number of players."""
        self.terms = self._face.for_players(self.terms, tap.number)
