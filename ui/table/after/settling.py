"""Who pays whom at a table, from its circle's ledger or else from its evening's own."""

from core.circles import ledger
from core.circles.log import with_entries
from core.circles.view import CircleView
from core.live.circles import ByView, ledger_subject
from core.matches.evening import Evening
from core.matches.summary import Summary
from core.matches.tallies import finishers_in
from core.refusal import Refusal, Why
from ui.kit.controls import hint
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.verbatim import Verbatim
from ui.ledger.lines import due_list, gap_warning, marked_line, my_payments
from ui.ledger.marking import Marking
from ui.table.base import TableBase


class Settling:
    def __init__(self, page: TableBase) -> None:
        self.marking = Marking(page, self._view, self._write)
        self._page, self._lobby = page, page.visit.site.lobby
        self._watched: set[str] = set()

    def watch(self) -> None:
        """For a page that shows it, so that a payment marked elsewhere shows at once."""
        if (view := self._view()) and view.circle.id not in self._watched:
            self._watched.add(view.circle.id)
            unwatch = self._lobby.viewers.watch(ledger_subject(view.circle.id), self._page)
            self._page.client.on_delete(unwatch)

    def draw(self, evening: Evening) -> Child:
        if (view := self._view()) is None:
            return None
        paid = ledger.standing_payments(view)
        if view.circle.founder:
            began = evening.tables[0]["opened"] if evening.tables else 0
            mine = (each for each in paid if ledger.parties_to(view, each.entry) & {*view.own})
            due, paid = my_payments(view), [each for each in mine if each.at >= began]
            name = Verbatim(view.circle.name)
            rest: Child = hint(_("Who pays whom is in the ledger of {circle}.", circle=name))
        else:
            due = view.payments
            rest = not due and hint(_("Nobody owes anything."))
        return [
            gap_warning(view),
            bool(due) and [tag("h3", _("Who pays whom")), due_list(view, due)],
            rest,
            tag("ul.entries.marked", (marked_line(view, e.entry, e.at) for e in reversed(paid))),
            self._elsewhere(evening, view),
        ]

    def _elsewhere(self, evening: Evening, view: CircleView) -> Child:
        circles = self._lobby.circles
        here = view.circle.id if view.circle.founder else None
        counted = (circles.counting(each) for each in evening.played if finishers_in(each))
        differ = any((circle and circle.id) != here for circle in counted)
        return differ and hint(
            _("Some matches of this evening are settled apart. Open them to see.")
        )

    @property
    def _summary(self) -> Summary | None:
        return self._lobby.services.index.get(self._page.match.id)

    def _view(self) -> CircleView | None:
        circles = self._lobby.circles
        if (summary := self._summary) is None:
            return None
        circle = circles.counting(summary)
        if circle is None and (own := circles.own_ledger(self._lobby.evening(summary["id"]))):
            circle = with_entries(*own)
        return circles.as_anyone(circle, self._page.browser) if circle else None

    async def _write(self, decide: ByView) -> None:
        if (summary := self._summary) is None:
            raise Refusal(Why.NO_SUCH_TABLE)
        circle = self._lobby.circles.counting(summary)
        ledger_or_evening = circle.id if circle else self._lobby.evening(summary["id"])
        await self._lobby.circles.mark(ledger_or_evening, self._page.browser, decide)
