"""The part of a form that sets a table's terms."""

from markupsafe import Markup

from core.matches.match import Terms
from core.matches.seating import check_terms
from ui.kit.tap import Tap
from ui.table.game_info import GameInfo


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
