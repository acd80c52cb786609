"""A table and its circle: saying that a match counts, and making a circle of its players."""

from core.basics.person import Person
from core.circles.circle import Circle
from core.matches.seating import Applicant
from core.matches.summary import Summary, has_computer
from core.refusal import Why, require
from ui.kit.controls import button, hint, link_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.founding import Founding
from ui.site.paths import circle_path
from ui.site.visit import Visit
from ui.table.base import TableBase
from ui.table.part import Part


class TableCircle(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._lobby = page.visit.site.lobby
        self.founding = Founding(page)
        if circle_id := self.match.circle:  # whose page shows who is at its tables
            viewers = self._lobby.viewers
            page.client.on_connect(lambda: viewers.tell(circle_id))
            page.client.on_disconnect(lambda: viewers.tell(circle_id))

    def counts(self) -> Child:
        """For whoever is about to accept this table's terms."""
        return counts_in(self.page.visit, self._summary)

    def next_counts(self, old: Summary) -> Child:
        waiting = (each["holder"] for each in self.match.queue)
        if (circle := self._lobby.circles.for_rematch(old, waiting)) is None:
            return None
        return hint(_("A rematch counts in {circle}.", circle=Verbatim(circle.name)))

    def offer(self) -> Child:
        """After a match between people."""
        if self.match.has_computer or not self._players:
            return None
        if (circle := self._circle) is None:
            return button(_("Found a circle"), "make_circle")
        name = Verbatim(circle.name)
        if self._lobby.circles.awaited_at(circle, self.browser):
            return link_button(_("Join {circle}", circle=name), self._href(circle))
        return self.way_in()

    def way_in(self) -> Child:
        """For its members."""
        circle = self._circle
        if circle is None or not self._lobby.circles.has_member(circle, self.browser):
            return None
        return link_button(Verbatim(circle.name), self._href(circle))

    def asks_about_namesakes(self, applicant: Applicant) -> bool:
        """Whoever gives a name that the table or its circle has may be that very person.

        It refuses someone who was removed from the circle.
        """
        people, circle = self.table.services.people, self._circle
        is_out = circle and self._lobby.circles.was_removed(circle, applicant.holders[0])
        require(not is_out, Why.REMOVED)
        seated = [chair.owner for chair in self.match.chairs if chair.owner]
        known = set(map(people.id_of, [*seated, *(circle.rows if circle else ())]))
        if people.id_of(applicant.holders[0]) in known:
            return False
        namesakes = [person for person in people.called(applicant.name) if person.id in known]
        return self.page.who.returning.asks_about(namesakes)

    def on_make_circle(self, tap: Tap) -> None:
        self.founding.begin(self._players, self.match.id)

    @property
    def _summary(self) -> Summary | None:
        return self.table.services.index.get(self.match.id)

    @property
    def _circle(self) -> Circle | None:
        return self._lobby.circles.counting(summary) if (summary := self._summary) else None

    @property
    def _players(self) -> list[Person]:
        """Those at this browser who own a seat here."""
        owners = {self.match.chairs[seat].logged[0] for seat in self.page.seats}
        here = self.table.services.people.on(self.browser)
        return [person for person in here if owners.intersection(person.ids)]

    def _href(self, circle: Circle) -> str:
        return self.page.visit.href(circle_path(circle.id))


def counts_in(visit: Visit, summary: Summary | None) -> Child:
    if not (summary and (circle := visit.site.lobby.circles.counting(summary))):
        return None
    name = Verbatim(circle.name)
    if has_computer(summary):
        words = _(
            "With the computer at the table, this match will not count in {circle}.", circle=name
        )
    else:
        words = _("This match counts in the circle {circle}.", circle=name)
    return tag("p.advice", words)
