"""The part of the new table's form that invites people I have played."""

from collections import Counter
from collections.abc import Collection

from markupsafe import Markup

from core.live.invitations import Opponent
from core.matches.rematches import laid_for
from core.refusal import Why, require
from ui.kit.controls import button, fold, hint
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim
from ui.table.before.terms_form import TermsForm
from ui.table.game_info import GameInfo

_IN_SIGHT = 8


class Invitees:
    def __init__(self, face: GameInfo, form: TermsForm, opponents: list[Opponent]) -> None:
        self._face, self._form = face, form
        self._opponents = {opponent.handle: opponent for opponent in opponents}
        self._namesakes = Counter(opponent.name for opponent in opponents)
        self.chosen: list[str] = []

    def fields(self) -> Child:
        if not self._opponents:
            return None
        names = list(map(self._name, self._opponents.values()))
        others = names[_IN_SIGHT:]
        return tag(
            "fieldset.choice.invitees",
            tag("legend", _("Invite")),
            tag("div", names[:_IN_SIGHT]),
            bool(others) and fold(_("More people"), others),
            hint(self._what_happens()),
        )

    def choose(self, handles: Collection[str]) -> None:
        self.chosen = [handle for handle in self._opponents if handle in handles]
        self._lay()

    def on_invite(self, tap: Tap) -> None:
        require(tap.value in self._opponents, Why.MALFORMED)
        if tap.value in self.chosen:
            self.chosen.remove(tap.value)
        else:
            self.chosen.append(tap.value)
        self._lay()

    def _lay(self) -> None:
        """The table is laid for those who are chosen. At a full one, the first makes way."""
        face, form = self._face, self._form
        while self.chosen:
            if terms := laid_for(face.game, form.terms, len(self.chosen) + 1, face.for_players):
                form.terms = terms
                return
            self.chosen.pop(0)

    def _name(self, opponent: Opponent) -> Markup:
        namesake = self._namesakes[opponent.name] > 1 and opponent.played > 0
        when = namesake and tag("small", ago(opponent.played))
        pressed = "true" if opponent.handle in self.chosen else "false"
        label = [Verbatim(opponent.name), when]
        return button(label, "invite", opponent.handle, aria_pressed=pressed)

    def _what_happens(self) -> str:
        if not self.chosen:
            return _("Or choose nobody, and you get a link to send.")
        return ngettext(
            "{names} will find the invitation in their lobby.",
            "{names} will find the invitation in their lobbies.",
            len(self.chosen),
            names=listing(Verbatim(self._opponents[handle].name) for handle in self.chosen),
        )
