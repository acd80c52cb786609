"""How each player has done at each game, in each season and over all time."""

from datetime import date
from functools import partial

from markupsafe import Markup

from core.circles import seasons, standings
from core.circles.seasons import Place, Season, champions_of, places_in, seasons_of
from core.circles.view import Account, CircleView
from core.matches.tallies import HeadToHead, Tally, average_of
from core.refusal import Refusal, Why, require
from ui.circles.history import History
from ui.circles.part import CircleBase, CirclePart, account_row
from ui.faces import FACES
from ui.kit.controls import (
    Sheet,
    amount,
    button,
    card,
    confirmation,
    fold,
    hint,
    local_button,
)
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.ledger.lines import name_on
from ui.people.standing import figures_of
from ui.replay.chart import Captions, chart
from ui.table.face import Face

_LINES = 6
"""As many as the chart has styles for."""
_ALL_TIME = -1


class Standings(CirclePart):
    _seen: int
    """How many matches had been counted when the founder was asked about closing."""

    def __init__(self, page: CircleBase, history: History) -> None:
        super().__init__(page)
        self._history = history
        self._game: str | None = None
        self._chosen: int | None = None

    def catch_up(self) -> None:
        self._this_year = date.today().year

    def draw(self) -> Markup:
        return self.page.memo(self._card, self.view, (self._game, self._chosen, self._this_year))

    def _card(self, view: CircleView, _chosen: object) -> Markup:
        played = view.circle.last_played
        only_people = hint(_("Only finished matches between people count."))
        if not played:
            return card(_("Standings"), only_people)
        face, places = self._face, places_in(view, self._standings, self._face.game.name)
        games = (
            _tab(FACES[game].title, "of_game", game, FACES[game] is face)
            for game in FACES
            if game in played and len(played) > 1
        )
        periods = (
            _tab(self._name_of(n), "season", "" if n == _ALL_TIME else n, n == self._number)
            for n in (*reversed(range(len(self._seasons))), _ALL_TIME)
        )
        may_close = view.i_am_founder and seasons.to_close(self._seasons) is not None
        more = [
            bool(places) and [self._best(places), self._chart(places), self._share(places)],
            may_close and button(_("Close the season"), "ask_close_season"),
            only_people,
        ]
        return card(
            _("Standings"),
            tag("div.tabs", games, periods),
            tag("div", self._champion()),
            tag("div", self._table(places) if places else hint(_("Nothing yet."))),
            fold(_("More"), more),
        )

    def on_of_game(self, tap: Tap) -> None:
        require(tap.value in FACES, Why.MALFORMED)
        self._game = tap.value

    def on_season(self, tap: Tap) -> None:
        self._chosen = tap.number if tap.value else _ALL_TIME

    def on_ask_close_season(self, tap: Tap) -> None:
        if (season := seasons.to_close(self._seasons)) is None:
            raise Refusal(Why.LEDGER_MOVED_ON)
        self._seen, name = self.view.circle.matches, self._name_of(self._seasons.index(season))
        champions = [
            f"{FACES[game].title}. {_champions(accounts)}."
            for game, accounts in champions_of(self.view, season).items()
        ]
        after = _(
            "Its standings are kept for good, and the next season begins. Balances carry over."
        )
        title, yes = _("Close {season}?", season=name), _("Close the season")
        self.page.sheet = partial(
            confirmation, title, " ".join([*champions, after]), yes, "close_season"
        )

    async def on_close_season(self, tap: Tap) -> None:
        await self.do(seasons.close, self._this_year, self._seen)
        self._chosen = None

    async def on_standing(self, tap: Tap) -> None:
        account, game, season = self.view.account(tap.number), self._face.game.name, self._season
        await self._history.show(lambda item: item.is_match_of(account, game, season))
        self.page.sheet = lambda: self._sheet(self.view.account(account.number))

    @property
    def _face(self) -> Face:
        return FACES[self._game or next(reversed(list(self.view.circle.last_played)))]

    @property
    def _seasons(self) -> list[Season]:
        return seasons_of(self.view.circle, self._this_year)

    @property
    def _number(self) -> int:
        """Unless asked, a season with no match yet does not hide the last one's standings."""
        every, game = self._seasons, self._face.game.name
        if self._chosen is not None and self._chosen < len(every):
            return self._chosen
        tallies = enumerate(season.standings.tallies.values() for season in every)
        return max((n for n, own in tallies if any(game in t for t in own)), default=_ALL_TIME)

    @property
    def _season(self) -> Season | None:
        return None if (number := self._number) == _ALL_TIME else self._seasons[number]

    @property
    def _standings(self) -> standings.Standings:
        return season.standings if (season := self._season) else self.view.circle.all_time

    def _name_of(self, number: int) -> str:
        if number == _ALL_TIME:
            return _("All time")
        years = self._seasons[number].years
        return str(years.start) if years else _("Season {number}", number=number + 1)

    def _champion(self) -> Child:
        if not (season := self._season) or self._number == len(self._seasons) - 1:
            return None
        accounts = champions_of(self.view, season).get(self._face.game.name)
        return accounts and tag("p.advice", _champions(accounts))

    def _table(self, places: list[Place]) -> Markup:
        def row(position: int, account: Account, tally: Tally) -> Markup:
            matches, about, *_average, figure = self._figures(tally)
            unbroken = amount(matches), " · ", amount(about)
            return account_row("standing", account, unbroken, amount(figure), position)

        return tag("ol.entries.accounts", (row(*place) for place in places))

    def _figures(self, tally: Tally) -> list[str]:
        """The last is the one that decides the order."""
        show = self._face.score
        matches = ngettext("{count} match", "{count} matches", tally["matches"])
        wins = ngettext("{count} win", "{count} wins", tally["wins"])
        mean = average_of(tally, seasons.usual_size(self._standings, self._face.game.name))
        average = _("average {score}", score="–" if mean is None else show(round(mean)))
        if self._face.game.money:
            return [matches, wins, average, show(tally["total"])]
        return [matches, average, wins]

    def _best(self, places: list[Place]) -> Child:
        return (line := self._best_line(places)) and tag("p.best", line)

    def _best_line(self, places: list[Place]) -> str:
        feats = [(feat, place.account) for place in places if (feat := place.tally["best_feat"])]
        if not feats:
            return ""
        feat, account = max(feats, key=lambda each: each[0]["score"])
        return self._face.best_line(feat, name_on(account))

    def _chart(self, places: list[Place]) -> Child:
        curve = self._standings.curves.get(self._face.game.name)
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

    def _share(self, places: list[Place]) -> Markup:
        face = self._face

        def line(position: int, account: Account, tally: Tally) -> str:
            return f"{position}. {name_on(account)}: {', '.join(self._figures(tally))}"

        title = f"{self.view.circle.name} · {face.title} · {self._name_of(self._number)}"
        lines = [title, *(line(*each) for each in places), self._best_line(places)]
        text = "\n".join(filter(None, lines))
        return local_button(_("Share"), "tell", data_text=text, data_done=_("Copied"))

    def _sheet(self, account: Account) -> Sheet | None:
        face = self._face
        if (tally := self.view.tally(account, face.game.name, self._standings)) is None:
            return None
        opponents: list[HeadToHead] = [
            {**record, "name": self.view.by_holder[holder].name}
            for holder, record in reversed(tally["against"].items())
        ]
        figures = figures_of(face, tally, account.name, opponents)
        return Sheet(
            name_on(account),
            [
                tag("h3", f"{face.title} · {self._name_of(self._number)}"),
                figures,
                tag("h3", _("Matches")),
                self._history.draw(),
            ],
        )


def _champions(accounts: list[Account]) -> str:
    names = listing(map(name_on, accounts))
    return ngettext("Champion: {names}", "Champions: {names}", len(accounts), names=names)


def _tab(label: str, do: str, value: str | int, chosen: bool) -> Markup:
    return button(label, do, value, aria_pressed="true" if chosen else "false")
