"""The end of a match: who won, and what to do next."""

from collections.abc import Collection

from markupsafe import Markup

from core.game import Outcome
from core.matches import offers
from core.matches.match import Status
from core.matches.summary import (
    Summary,
    has_computer,
    is_unfinished,
    seats_held,
    terms_in,
    waits_for,
)
from ui.kit.controls import Sheet, button, buttons, card, hint, link_button, local_button
from ui.kit.language import _, listing, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.paths import replay_path, table_path
from ui.table.after.circle import TableCircle
from ui.table.after.evening import TableEvening
from ui.table.after.ranking import ranking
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

    def draw(self, why: str, *notes: Child, out: Collection[int] = ()) -> Markup:
        """The whole of it, as a card. `out` are the seats that lost whatever their score."""
        going_on = self.going_on()
        body = card(
            None,
            self.podium(why, out),
            notes,
            self._evening.total(),
            self._evening.settling(),
            buttons(self.looking_back()),
            bool(self.page.seats) and self.page.who.own_link.offer(),
            going_on and tag("div.send", buttons(going_on)),
        )
        return tag("div.result", body)

    def podium(self, why: str = "", out: Collection[int] = ()) -> Child:
        page, outcome = self.page, self._outcome
        me = page.seats[0] if len(page.seats) == 1 else None
        laurels = tag(
            "header.baize.laurels",
            tag("div", (page.avatars[seat] for seat in outcome.winners)),
            tag("div", tag("h2", self.headline()), role="status"),
            why and tag("p", why),
            id="laurels",
            data_sound="win" if me is None or me in outcome.winners else None,
        )
        return laurels, ranking(outcome.scores, page.face.score, page.names, page.avatars, me, out)

    def options(self) -> Markup:
        offer = bool(self.page.seats) and self.page.who.own_link.offer()
        return buttons(self.looking_back(), offer, self.going_on())

    def looking_back(self) -> Child:
        best = self._best()
        return [
            best and tag("p.best", best),
            local_button(_("Share"), "tell", data_text=self._line(), data_done=_("Copied")),
            link_button(_("Look back"), self.page.visit.href(replay_path(self.match.id))),
            self._may_go_on and button(_("Another game"), "ask_next_game"),
            self._circle.offer(),
        ]

    def going_on(self) -> Child:
        """The rematch, for whoever played the match that it would follow."""
        evening, people = self._evening.evening, self.table.services.people
        latest = people.in_summary(evening.latest)
        if not seats_held(latest, self.browser):
            return None
        new = evening.upcoming and people.in_summary(evening.upcoming)
        news = new and news_of(new, self.browser, self.page.faces[new["game"]].title)
        if new and is_unfinished(new) and new["game"] != latest["game"]:
            return self._other_game(new)
        told = news and tag("p.advice", news, role="status")
        counts = self._circle.next_counts(latest)
        if not (new and is_unfinished(new)):
            return [told, self._latecomers(), counts, self._rematch(latest)]
        if new["started"] or not waits_for(new, self.browser):
            return [told, button(_("Go to the rematch"), "rematch", main=True)]
        no = new["offer"] and button(_("No, thanks"), "decline_rematch")
        return [told, counts, buttons(no, button(_("Accept the rematch"), "rematch", main=True))]

    async def on_rematch(self, tap: Tap) -> None:
        """Its value may name the game that is wanted."""
        visit, faces = self.page.visit, self.page.faces
        lobby, face = (
            visit.site.lobby,
            faces.get(tap.value) or faces[self._evening.evening.latest["game"]],
        )
        game = face.game, lobby.last_terms(self.browser, face.game) or face.default_terms
        old, anew = await self.table.whole(), tap.value == _ANEW
        table = await lobby.rematch(visit.visitor, old, face.for_players, anew=anew, game=game)
        self.page.go_to(table_path(table.match.id))

    def on_ask_next_game(self, tap: Tap) -> None:
        last = self._evening.evening.latest["game"]
        games = tag(
            "div.menu",
            (
                button(face.title, "rematch", name)
                for name, face in self.page.faces.items()
                if name != last
            ),
        )
        about = hint(_("The evening, its people and its chat carry on."))
        self.page.sheet = lambda: (
            Sheet(_("Another game"), [games, about]) if self._may_go_on else None
        )

    @property
    def _may_go_on(self) -> bool:
        evening = self._evening.evening
        latest = self.table.services.people.in_summary(evening.latest)
        return bool(seats_held(latest, self.browser)) and evening.now is None

    def _other_game(self, new: Summary) -> Child:
        face = self.page.faces[new["game"]]
        told = tag(
            "p.advice",
            _("Next: {game}", game=face.title),
            tag("small", face.brief(terms_in(new))),
            role="status",
        )
        if new["started"] or not waits_for(new, self.browser):
            return [told, button(_("Go to the table"), "rematch", new["game"], main=True)]
        yes = button(_("Play {game}", game=face.title), "rematch", new["game"], main=True)
        return [told, buttons(button(_("No, thanks"), "decline_rematch"), yes)]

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
