"""Who is here, a circle's open and running tables, and laying the next."""

from markupsafe import Markup

from core import limits
from core.matches.summary import Summary, seats_held
from ui.circles.part import CircleBase, CirclePart
from ui.circles.play_again import PlayAgain
from ui.faces import FACES
from ui.kit.controls import button, buttons, card, fold
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.ledger.lines import name_on
from ui.lobby.matches import open_table, unfinished_match
from ui.lobby.my_matches import MyMatches, entries
from ui.site.avatars import avatar_of, picture
from ui.table.players import who

_AT_FIRST = 5


class Tables(CirclePart):
    def __init__(self, page: CircleBase) -> None:
        super().__init__(page)
        self._mine, self._again = MyMatches(page), PlayAgain(page)

    @property
    def parts(self) -> list[object]:
        return [self._mine, self._again]

    def draw(self) -> Markup:
        tables = self.lobby.circles.tables(self.view.circle)
        latest, older = (
            entries((table["id"], self._row(table)) for table in some)
            for some in (tables[:_AT_FIRST], tables[_AT_FIRST : limits.RECENT])
        )
        rows = latest, len(tables) > _AT_FIRST and fold(_("Older tables"), older)
        return card(None, self._who_is_here(tables), rows, self._starts(first=not tables))

    def _who_is_here(self, tables: list[Summary]) -> Markup:
        """At this page, or at one of its tables."""
        browsers = self.lobby.viewers.present(self.page.circle_id) | {self.page.browser}
        browsers = browsers.union(*(self.lobby.present_at(table["id"]) for table in tables))
        people = self.visit.site.people
        here = {holder for browser in browsers for holder in people.holders_for(browser)}
        present = (member for member in self.view.members if here.intersection(member.holders))
        names = (
            tag(
                "li",
                who(
                    picture(avatar_of(people.get(member.holders[0]), member.name)), name_on(member)
                ),
            )
            for member in present
        )
        return tag("ul.here-now", names, aria_label=_("Who is here"))

    def _row(self, table: Summary) -> Child:
        if seats_held(table, self.page.browser):
            return unfinished_match(self.visit, table), self._mine.answers(table)
        return open_table(self.visit, table)

    def _starts(self, *, first: bool) -> Markup:
        last = next(reversed(list(self.view.circle.last_played)), None)
        again = last and button(_("Play again"), "play_again", last, main=first)
        others = (
            button(_("Play {game}", game=face.title), "play_again", game)
            for game, face in FACES.items()
            if game != last
        )
        return buttons(again, others)
