"""How each player has done at each game, this year and over all time."""

from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from core.circles.view import Account, CircleView
from core.matches.tallies import HeadToHead, Tally
from core.refusal import Why, require
from ui.circles.history import History
from ui.circles.part import CircleBase, CirclePart, account_row, name_on
from ui.faces import FACES
from ui.kit.controls import Sheet, amount, button, buttons, card, hint, local_button
from ui.kit.language import _, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.people.standing import figures_of
from ui.replay.chart import Captions, chart
from ui.table.face import Face

_LINES = 6
"""As many as the chart has styles for."""


class _Place(NamedTuple):
    account: Account
    tally: Tally


class Standings(CirclePart):
    def __init__(self, page: CircleBase, history: History) -> None:
        super().__init__(page)
        self._history = history
        self._game: str | None = None
        self._chose_all_time: bool | None = None

    def catch_up(self) -> None:
        self._this_year = date.today().year

    def draw(self) -> Markup:
        chosen = self._game, self._chose_all_time, self._this_year
        return self.page.memo(self._card, self.view, chosen)

    def _card(self, view: CircleView, _chosen: object) -> Markup:
        played = view.circle.last_played
        only_people = hint(_("Only finished matches between people count."))
        if not played:
            return card(_("Standings"), only_people)
        face, places = self._face, self._places()
        games = (
            _tab(FACES[game].title, "of_game", game, FACES[game] is face)
            for game in FACES
            if game in played
        )
        periods = (
            _tab(str(self._this_year), "all_time", 0, not self._all_time),
            _tab(_("All time"), "all_time", 1, self._all_time),
        )
        return card(
            _("Standings"),
            tag("div.tabs", games, periods),
            [
                self._table(places),
                self._best(places),
                self._chart(places),
                buttons(self._share(places)),
            ]
            if places
            else hint(_("Nothing yet.")),
            only_people,
        )

    def on_of_game(self, tap: Tap) -> None:
        require(tap.value in FACES, Why.MALFORMED)
        self._game = tap.value

    def on_all_time(self, tap: Tap) -> None:
        self._chose_all_time = bool(tap.number)

    async def on_standing(self, tap: Tap) -> None:
        account, face, year = self.view.account(tap.number), self._face, self._year
        await self._history.show(lambda item: item.is_match_of(account, face.game.name, year))
        self.page.sheet = lambda: self._sheet(self.view.account(account.number), face, year)

    @property
    def _face(self) -> Face:
        return FACES[self._game or next(reversed(list(self.view.circle.last_played)))]

    @property
    def _all_time(self) -> bool:
        """Unless asked, a new year with no match yet does not hide the standings."""
        if self._chose_all_time is not None:
            return self._chose_all_time
        tallies = self.view.standings(self._this_year).tallies.values()
        return not any(self._face.game.name in each for each in tallies)

    @property
    def _year(self) -> int | None:
        return None if self._all_time else self._this_year

    def _places(self) -> list[_Place]:
        """By winnings where there is money, and otherwise by wins."""
        view, game = self.view, self._face.game
        tallies = ((each, view.tally(each, game.name, self._year)) for each in view.accounts)
        places = [_Place(account, tally) for account, tally in tallies if tally]
        if game.money:
            return sorted(places, key=lambda place: -place.tally["total"])
        return sorted(places, key=lambda place: (-place.tally["wins"], -_average(place.tally)))

    def _table(self, places: list[_Place]) -> Markup:
        def row(account: Account, tally: Tally) -> Markup:
            *about, figure = self._figures(tally)
            unbroken = [[n > 0 and " · ", amount(each)] for n, each in enumerate(about)]
            return account_row("standing", account, unbroken, amount(figure))

        return tag("ol.entries.accounts", (row(*place) for place in places))

    def _figures(self, tally: Tally) -> list[str]:
        """The last is the one that decides the order."""
        show = self._face.score
        matches = ngettext("{count} match", "{count} matches", tally["matches"])
        wins = ngettext("{count} win", "{count} wins", tally["wins"])
        average = _("average {score}", score=show(_average(tally)))
        if self._face.game.money:
            return [matches, wins, average, show(tally["total"])]
        return [matches, average, wins]

    def _best(self, places: list[_Place]) -> Child:
        return (line := self._best_line(places)) and tag("p.best", line)

    def _best_line(self, places: list[_Place]) -> str:
        feats = [(feat, place.account) for place in places if (feat := place.tally["best_feat"])]
        if not feats:
            return ""
        feat, account = max(feats, key=lambda each: each[0]["score"])
        return self._face.best_line(feat, name_on(account))

    def _chart(self, places: list[_Place]) -> Child:
        curve = self.view.standings(self._year).curves.get(self._face.game.name)
        if curve is None:
            return None
        drawn = sorted(places, key=lambda p: (not p.account.is_mine, -p.tally["matches"]))[:_LINES]
        holders = list(self.view.circle.rows)
        rows = [[holders.index(holder) for holder in place.account.holders] for place in drawn]
        points = [
            [sum(at[n] for n in own if n < len(at)) for own in rows] for at in ((), *curve.points)
        ]
        totals = [place.tally["total"] for place in drawn]
        if curve.matches % curve.stride or totals != points[-1]:
            points.append(totals)
        captions = Captions(
            _("Winnings"), _("Matches"), _("The winnings, match by match"), curve.stride
        )
        names = [name_on(place.account) for place in drawn]
        return [
            chart(points, len(points) - 1, names, self._face.score, captions=captions),
            len(places) > _LINES and hint(_("The chart shows you, and those who play most.")),
        ]

    def _share(self, places: list[_Place]) -> Markup:
        face = self._face

        def line(number: int, place: _Place) -> str:
            return f"{number}. {name_on(place.account)}: {', '.join(self._figures(place.tally))}"

        title = f"{self.view.circle.name} · {face.title} · {self._year or _('All time')}"
        lines = [title, *(line(*each) for each in enumerate(places, 1)), self._best_line(places)]
        text = "\n".join(filter(None, lines))
        return local_button(_("Share"), "tell", data_text=text, data_done=_("Copied"))

    def _sheet(self, account: Account, face: Face, year: int | None) -> Sheet | None:
        if (tally := self.view.tally(account, face.game.name, year)) is None:
            return None
        opponents: list[HeadToHead] = [
            {**record, "name": self.view.by_holder[holder].name}
            for holder, record in reversed(tally["against"].items())
        ]
        figures = figures_of(face, tally, account.name, opponents)
        return Sheet(
            name_on(account),
            [
                tag("h3", f"{face.title} · {year or _('All time')}"),
                figures,
                tag("h3", _("Matches")),
                self._history.draw(),
            ],
        )


def _tab(label: str, do: str, value: str | int, chosen: bool) -> Markup:
    return button(label, do, value, aria_pressed="true" if chosen else "false")


def _average(tally: Tally) -> int:
    return round(tally["total"] / tally["matches"])
