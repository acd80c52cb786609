"""Rejecting with a reason, beside the plain Reject, and putting that reason into words."""

from core.apalabrados.events import RejectEvent
from core.apalabrados.objection import Objection, Reason, read_objection
from core.apalabrados.scoring import Play
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, choice, form, worded_button
from ui.kit.language import N_, _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.table.part import Part

_REASONS = {
    Reason.NO_SUCH_WORD: N_("Not a word"),
    Reason.MISSPELT: N_("Misspelt"),
    Reason.PROPER_NAME: N_("A proper name"),
    Reason.ABBREVIATION: N_("An abbreviation"),
    Reason.FOREIGN: N_("Another language"),
}


def in_brief(objection: Objection) -> str:
    """With no name, so that it fits beside a button."""
    rejected = _("{word}: rejected", word=Verbatim(objection.word))
    return f"{rejected}. {_(_REASONS[objection.why])}."


def in_full(objection: Objection, judge: str) -> str:
    rejected = _("{name} rejected {word}.", name=judge, word=Verbatim(objection.word))
    return f"{rejected} {_(_REASONS[objection.why])}."


class Objecting(Part):
    def button(self) -> Child:
        if self.match.chairs[self.match.view(None).player].computer:  # which would not listen
            return None
        return worded_button("chat", _("Say why"), data_do="ask_objection")

    def on_ask_objection(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    async def on_reject_with_objection(self, tap: Tap) -> None:
        play = self._to_judge()
        if play is None or (objection := read_objection(tap.form, play)) is None:
            raise Refusal(Why.TOO_LATE)
        event: RejectEvent = {"type": "reject", "word": objection.word, "why": objection.why.value}
        await self.page.move(tap, event)

    def _to_judge(self) -> Play | None:
        play: Play | None = self.match.view(None).pending
        return play if self.match.turn == self.page.seat else None

    def _sheet(self) -> Sheet | None:
        if (play := self._to_judge()) is None:
            return None
        words = {word.text: Verbatim(word.text) for word in play.words}
        reasons = {why.value: _(label) for why, label in _REASONS.items()}
        fields = (
            choice(_("Which word?"), "word", words, play.words[0].text),
            choice(_("Why?"), "why", reasons, Reason.NO_SUCH_WORD),
        )
        return Sheet(_("Reject, and say why"), form("reject_with_objection", _("Reject"), fields))
