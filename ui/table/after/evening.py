"""The evening that a match is in: what is being played now, the total, and the earlier matches."""

import time
from collections.abc import Sequence

from markupsafe import Markup

from core import limits
from core.games import GAMES
from core.matches.evening import Evening, Total, evening_of, number_of, totals_of
from core.matches.match import Status
from core.matches.summary import Summary, has_computer
from core.matches.tallies import owner_of
from core.refusal import Refusal, Why
from ui.kit.controls import (
    Sheet,
    amount,
    button,
    buttons,
    card,
    link_button,
    named_amounts,
)
from ui.kit.language import _, day_of, listing, ngettext
from ui.kit.markup import Child, flags, tag
from ui.kit.tap import Tap
from ui.site.avatars import avatar_of, picture
from ui.site.paths import table_path
from ui.table.after.ranking import ranking
from ui.table.after.resignation import resignation
from ui.table.after.settling import Settling
from ui.table.base import TableBase
from ui.table.names import names_in
from ui.table.part import Part


class TableEvening(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._lobby = page.visit.site.lobby
        self._index, self._people = self._lobby.services.index, self._lobby.services.people
        self._summary: Summary | None = None
        self._watching, self._now = False, time.time()
        self._settling = Settling(page)
        self.marking = self._settling.marking

    def catch_up(self) -> None:
        # The host may delete the match, and the page is still drawn until its browser has left.
        self._summary = self._index.get(self.match.id) or self._summary
        if self.match.status is Status.OVER and not self._watching:
            self._watching = True  # the evening goes on at other tables
            unwatch = self._lobby.viewers.watch(self.match.evening, self.page)
            self.page.client.on_delete(unwatch)
        if (self._watching or self.page.sheet == self._sheet) and self._has_money:
            self._now = time.time()
            self._settling.watch()

    @property
    def evening(self) -> Evening:
        if self._summary is None:
            raise Refusal(Why.NO_SUCH_TABLE)
        return evening_of(self._index, self._summary)

    @property
    def title(self) -> str:
        if not self.match.game.money:
            return _("Total so far")
        tables = self.evening.tables
        if tables and self._now - tables[-1]["updated"] > limits.HOURS_BETWEEN_MATCHES * 60 * 60:
            return _("Total of {day}", day=day_of(tables[0]["opened"]))
        return _("Tonight's total")

    def way_in(self) -> Child:
        has_others = self.match.number > 1 or self.match.rematch
        return has_others and button(self.title, "show_evening")

    def lead(self) -> Child:
        """Above a finished match, whatever has taken its place."""
        if self.match.status is not Status.OVER:
            return None
        evening = self.evening
        table = evening.now or evening.latest
        answered_below = self.page.chair and evening.latest["id"] == self.match.id
        if table["id"] == self.match.id or (answered_below and not table["started"]):
            return None
        number = number_of(table)
        title = {
            Status.SEATING: _("Match {number} is about to start", number=number),
            Status.PLAYING: _("Match {number} is being played now", number=number),
            Status.OVER: _("Match {number} is the latest", number=number),
        }[Status(table["status"])]
        go = link_button(_("Go to the table"), self._href(table), main=True)
        return card(title, tag("p", listing(names_in(table))), buttons(self.way_in(), go))

    def total(self) -> Child:
        """Of this game, once the evening has had more than one match of it."""
        played = self._between_people(self.match.game.name)
        return len(played) > 1 and [tag("h3", self.title), self._total(played)]

    def settling(self) -> Child:
        """For a result in cents. Every match of an evening shows the same payments."""
        return self._has_money and self._settling.draw(self.evening)

    @property
    def _has_money(self) -> bool:
        played = self.evening.played if self._summary and self.match.number > 1 else ()
        return self.match.game.money or any(GAMES[each["game"]].money for each in played)

    def on_show_evening(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    def _sheet(self) -> Sheet:
        tables = self.evening.tables
        totals = {game: played for game in GAMES if (played := self._between_people(game))}
        body = [
            [
                [len(totals) > 1 and tag("h3", self.page.faces[game].title), self._total(played)]
                for game, played in totals.items()
            ],
            self.settling(),
            tag("h3", _("Matches")),
            tag("ul.entries", (tag("li", self._match(table)) for table in reversed(tables))),
        ]
        return Sheet(self.title, body)

    def _between_people(self, game: str) -> list[Summary]:
        return [
            each for each in self.evening.played if each["game"] == game and not has_computer(each)
        ]

    def _total(self, played: Sequence[Summary]) -> Markup:
        totals = totals_of(played, self._people.id_of)
        names, me = self._who(played, totals)
        face = self.page.faces[played[0]["game"]]
        avatars = [picture(avatar_of(self._people.get(t.holder), t.name)) for t in totals]
        if sum(scores := [total.score for total in totals]) == 0:  # what one wins, another loses
            return ranking(scores, face.score, names, avatars, me, seats=False)
        rows = (
            tag(
                "li" + flags(mine=number == me),
                avatars[number],
                tag("span", names[number]),
                tag("small", amount(face.score(total.score))),
                tag("b", ngettext("{count} win", "{count} wins", total.wins)),
            )
            for number, total in sorted(enumerate(totals), key=lambda each: -each[1].wins)
        )
        return tag("ol.scores.ranking", rows)

    def _who(
        self, played: Sequence[Summary], totals: Sequence[Total]
    ) -> tuple[list[str], int | None]:
        """The names of the totals, and which is this browser's if only one is."""
        names = {
            self._people.id_of(owner_of(seat) or ""): name
            for summary in played
            for seat, name in zip(summary["seats"], names_in(summary), strict=True)
        }
        own = self._people.holders_for(self.browser)
        mine = [number for number, total in enumerate(totals) if total.holder in own]
        return [names[total.holder] for total in totals], mine[0] if len(mine) == 1 else None

    def _match(self, table: Summary) -> Markup:
        names, show = names_in(table), self.page.faces[table["game"]].score
        if table["status"] == Status.OVER:
            scores = sorted(zip(names, table["scores"], strict=True), key=lambda each: -each[1])
            about = named_amounts((name, show(score)) for name, score in scores)
            if resigned := resignation(names, table["scores"], table["winners"]):
                about = about, " · ", resigned
        else:
            about = listing(names)
        title = tag("b", _("Match {number}", number=number_of(table)))
        now = table["status"] != Status.OVER and tag("span.chip.mine", _("Now"))
        current = "page" if table["id"] == self.match.id else None
        label = tag("span", title, tag("small", about))
        return tag("a.entry", label, now, href=self._href(table), aria_current=current)

    def _href(self, table: Summary) -> str:
        return self.page.visit.href(table_path(table["id"]))
