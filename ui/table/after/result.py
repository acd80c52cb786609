"""The end of a match: who won, and what to do next."""

from markupsafe import Markup

from core.game import Outcome
from core.matches import offers
from core.matches.match import Status
from core.matches.summary import Summary, has_computer, is_unfinished, seats_held, waits_for
from ui.kit.controls import button, buttons, link_button, local_button
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.paths import replay_path, table_path
from ui.table.after.circle import TableCircle
from ui.table.after.evening import TableEvening
from ui.table.after.resignation import resignation
from ui.table.base import TableBase
from ui.table.offers import news_of
from ui.table.part import Part

_ANEW = "anew"


class Result(Part):
    def __init__(self, page: TableBase, evening: TableEvening, circle: TableCircle) -> None:
        super().__init__(page)
        self._evening, self._circle = evening, circle

    def catch_up(self) -> None:
        if self.match.status is Status.OVER:
            self.page.watch_my_matches()  # the rematch is answered at a table of its own

    def headline(self) -> str:
        winners = self._outcome.winners
        alone = len(winners) == 1 and self.page.seats == list(winners)
        return _("You win!") if alone else self._who_won()

    def options(self) -> Markup:
        return buttons(self.looking_back(), self.going_on())

    def looking_back(self) -> Child:
        best = self._best()
        return [
            best and tag("p.best", best),
            local_button(_("Share"), "tell", data_text=self._line(), data_done=_("Copied")),
            link_button(_("Look back"), self.page.visit.href(replay_path(self.match.id))),
            self._circle.offer(),
        ]

    def going_on(self) -> Child:
        """The rematch, for whoever played the match that it would follow."""
        evening, people = self._evening.evening, self.table.services.people
        latest = people.in_summary(evening.latest)
        if not seats_held(latest, self.browser):
            return None
        new = evening.upcoming and people.in_summary(evening.upcoming)
        news = new and news_of(new, self.browser, self.page.face.title)
        told = news and tag("p.advice", news, role="status")
        counts = self._circle.next_counts(latest)
        if not (new and is_unfinished(new)):
            return [told, self._latecomers(), counts, self._rematch(latest)]
        if new["started"] or not waits_for(new, self.browser):
            return [told, button(_("Go to the rematch"), "rematch", main=True)]
        no = new["offer"] and button(_("No, thanks"), "decline_rematch")
        return [told, counts, buttons(no, button(_("Accept the rematch"), "rematch", main=True))]

    async def on_rematch(self, tap: Tap) -> None:
        visit = self.page.visit
        old, propose = await self.table.whole(), self.page.face.for_players
        table = await visit.site.lobby.rematch(visit.visitor, old, propose, anew=tap.value == _ANEW)
        self.page.go_to(table_path(table.match.id))

    async def on_decline_rematch(self, tap: Tap) -> None:
        offered = self._evening.evening.upcoming
        new = await self.page.visit.site.lobby.table(offered["id"] if offered else "")
        await new.do(offers.decline, self.browser)

    @property
    def _outcome(self) -> Outcome:
        assert self.match.outcome is not None
        return self.match.outcome

    def _rematch(self, latest: Summary) -> Child:
        if not (
            self.match.game.money
            and not has_computer(latest)
            and self.table.services.breaks.is_in_doubt(latest)
        ):
            return button(_("Rematch"), "rematch", main=True)
        return [
            button(_("Rematch, with a new total"), "rematch", _ANEW),
            button(_("Rematch, adding to this total"), "rematch", main=True),
        ]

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
        """For a chat. It has no link, since whoever has that can follow the evening."""
        face, scores = self.page.face, zip(self.page.names, self._outcome.scores, strict=True)
        ranked = sorted(scores, key=lambda result: -result[1])
        results = ", ".join(f"{name} {face.score(score)}" for name, score in ranked)
        resigned = resignation(self.page.names, self._outcome.scores, self._outcome.winners)
        sentences = f"{face.title}.", f"{self._who_won()}: {results}.", resigned, self._best()
        return " ".join(filter(None, sentences))

    def _latecomers(self) -> Child:
        names = [Verbatim(each["name"]) or _("Someone") for each in self.match.queue]
        words = ngettext(
            "{names} wants to play the next match.",
            "{names} want to play the next match.",
            len(names),
            names=listing(names),
        )
        return bool(names) and tag("p.advice", words, role="status")
