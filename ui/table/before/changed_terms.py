"""Nobody accepts terms that changed while they were reading, without being shown the change."""

from markupsafe import Markup

from core.matches.match import Status, Terms
from core.matches.summary import terms_in
from ui.kit.controls import button, terms_list
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.game_info import GameInfo
from ui.table.part import Part


class ChangedTerms(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self.revision = self.match.revision
        """Of the terms that a tap on this page accepts."""
        follows = self.match.follows
        last = follows and self.table.services.index.get(follows["after"])
        self._known = (
            terms_in(last) if last and last["game"] == self.match.game.name else self.match.terms
        )
        self._asked = self.is_asked

    @property
    def is_asked(self) -> bool:
        held = self.match.seats_of(self.browser)
        waits = not held or bool(set(held).intersection(self.match.awaited))
        return waits and self.match.status is Status.SEATING

    def catch_up(self) -> None:
        if not (self._asked and self.is_asked):
            self.revision = self.match.revision
        self._asked = self.is_asked
        if not self._asked:
            self._known = self.match.terms

    def changes(self) -> Child:
        match = self.match
        changed = differences(self.page.face, self._known, match.terms)
        told = [
            self._known != match.terms and [tag("p", _("The settings have changed.")), changed],
            match.has_computer and match.game.money and tag("p", nothing_owed()),
        ]
        return any(told) and tag("div.warning", told, role="alert", id="changes")

    def first(self) -> Child:
        """What to press before accepting, if the terms have changed under the reader's eyes."""
        revision = self.match.revision
        return revision != self.revision and button(
            _("I have read the change"), "note_terms", revision
        )

    def on_note_terms(self, tap: Tap) -> None:
        self.revision = tap.number


def differences(face: GameInfo, earlier: Terms, later: Terms) -> Markup:
    before, now = face.term_rows(earlier), face.term_rows(later)
    changed = {
        name: _("{now} (before: {before})", now=value, before=before[name])
        if name in before
        else value
        for name, value in now.items()
        if before.get(name) != value
    }
    return terms_list(changed)


def nothing_owed() -> str:
    return _("With the computer at the table, nobody will owe anything.")
