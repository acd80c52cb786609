"""The end of a match: who won, and what to do next."""

from markupsafe import Markup

from core.game import Outcome
from core.matches.match import Status
from core.matches.summary import waits_for
from ui.kit.controls import button, buttons, link_button, local_button
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import tag
from ui.kit.tap import Tap
from ui.site.paths import replay_path, table_path
from ui.table.names import names_in
from ui.table.part import Part


class Result(Part):
    def headline(self) -> str:
        winners = self._outcome.winners
        alone = len(winners) == 1 and self.page.seats == list(winners)
        return _("You win!") if alone else self._who_won()

    def options(self) -> Markup:
        keen = self._who_wants_a_rematch()
        label = _("Accept the rematch") if keen else _("Rematch")
        best = self._best()
        return buttons(
            best and tag("p.best", best),
            bool(keen) and _asking(keen),
            local_button(_("Share"), "tell", data_text=self._line(), data_done=_("Copied")),
            link_button(_("Look back"), self.page.visit.href(replay_path(self.match.id))),
            bool(self.page.chair) and button(label, "rematch", main=True),
        )

    async def on_rematch(self, tap: Tap) -> None:
        visit = self.page.visit
        table = await visit.site.lobby.rematch(visit.visitor, await self.table.whole())
        self.page.go_to(table_path(table.match.id, self.page.pinned))

    @property
    def _outcome(self) -> Outcome:
        assert self.match.outcome is not None
        return self.match.outcome

    def _who_won(self) -> str:
        winners = [self.page.names[seat] for seat in self._outcome.winners]
        if len(winners) == len(self.match.chairs):
            return _("It is a draw")
        if len(winners) > 1:
            return _("{names} share the win", names=listing(winners))
        return _("{name} wins", name=winners[0])

    def _best(self) -> str:
        face, feats = self.page.face, self.match.figures["best"]
        if not (feats and face.best_name):
            return ""
        best = max(feats, key=lambda feat: feat["score"])
        return f"{_(face.best_name)}: {face.line(best, self.page.names)}"

    def _line(self) -> str:
        """For a chat. It has no link, since whoever has that can read the table's talk."""
        face, scores = self.page.face, zip(self.page.names, self._outcome.scores, strict=True)
        ranked = sorted(scores, key=lambda result: -result[1])
        results = ", ".join(f"{name} {face.score(score)}" for name, score in ranked)
        return f"{face.title}. {self._who_won()}: {results}. {self._best()}".strip()

    def _who_wants_a_rematch(self) -> list[str]:
        """The people who have accepted one that still waits for this browser."""
        new = self.table.services.register.get(self.match.rematch or "")
        new = new and self.table.services.people.in_summary(new)
        if not (new and new["status"] == Status.SEATING and waits_for(new, self.browser)):
            return []
        return [
            name
            for seat, name in enumerate(names_in(new))
            if seat not in new["awaited"] and not new["seats"][seat]["computer"]
        ]


def _asking(names: list[str]) -> Markup:
    text = ngettext(
        "{names} wants a rematch.", "{names} want a rematch.", len(names), names=listing(names)
    )
    return tag("p.advice", text, role="status")
