"""Stepping through a finished match, with what the strong player would have done."""

import asyncio
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup
from nicegui import Client, background_tasks

from core.game import Advice
from core.live.inbox import wanted_of
from core.live.look_back import look_back, turning_points
from core.matches.match import Match
from core.matches.summary import is_unfinished
from ui.kit.controls import button, buttons, card, hint, icon_button, link_button
from ui.kit.head import Preview
from ui.kit.language import _, speaking
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.replay.chart import chart
from ui.site.page import SitePage
from ui.site.paths import record_path, table_path
from ui.site.visit import Visit
from ui.table.face import Face, Step
from ui.table.names import names_of
from ui.table.offers import news_of


class ReplayPage(SitePage):
    face: Face

    def __init__(
        self, visit: Visit, client: Client, match: Match, face: Face, states: Sequence[Any]
    ) -> None:
        super().__init__(visit, client)
        self.face, self._match, self._states = face, match, states
        game = match.game
        by_players = game.moves | game.replies | game.exits
        self._moves = [n for n, event in enumerate(match.events) if event["type"] in by_players]
        """Step 0 is the opening position, and step n is the event with the nth of these numbers."""
        reached = [self._moves[0], *(number + 1 for number in self._moves)]
        self._scores = [game.outcome(states[number]).scores for number in reached]
        self._step = 0
        self._seats = match.seats_of(self.browser) if game.advise else []
        self._advice: dict[int, Advice] = {}
        self._source = ""
        self._thinking: asyncio.Task[None] | None = None
        self.build(["bar", {"page": [{"replay": ["picture", "steps", "review"]}]}], Preview.of_site)
        self.watch_my_matches()
        client.on_connect(self._start_thinking)
        client.on_delete(lambda: self._thinking and self._thinking.cancel())

    def draw(self) -> Regions:
        match, href = self._match, self.visit.href
        scores = chart(self._scores, self._step, names_of(match.chairs), self.face.score)
        links = buttons(
            link_button(_("Back to the table"), href(table_path(match.id))),
            link_button(_("Download the record"), href(record_path(match.id)), download=True),
        )
        return {
            "bar": top_bar(self.visit, f"{self.face.title} · {_('Look back')}"),
            "picture": self.face.picture(self._at(self._step)),
            "steps": self._controls(),
            "review": join(
                self._rematch(),
                self._review(),
                card(_("Scores"), scores),
                links,
                language_switch(self.visit),
            ),
        }

    def on_step(self, tap: Tap) -> None:
        self._step = min(tap.number, len(self._moves))

    def on_forward(self, tap: Tap) -> None:
        self._step = min(self._step + 1, len(self._moves))

    def on_backward(self, tap: Tap) -> None:
        self._step = max(self._step - 1, 0)

    def _at(self, step: int) -> Step:
        match, number = self._match, self._moves[max(0, step - 1)]
        before, after = (
            [match.game.view(self._states[n], seat) for seat in range(len(match.chairs))]
            for n in (number, number + bool(step))
        )
        return Step(match.events[number] if step else None, before, after, names_of(match.chairs))

    def _controls(self) -> Markup:
        last = len(self._moves)
        return tag(
            "div.stepper",
            icon_button("first", _("First move"), data_do="step", data_value=0),
            icon_button("back", _("Previous move"), data_do="backward", data_repeat=True),
            tag("span", f"{self._step} / {last}"),
            icon_button("next", _("Next move"), data_do="forward", data_repeat=True),
            icon_button("last", _("Last move"), data_do="step", data_value=last),
        )

    def _rematch(self) -> Child:
        lobby, browser = self.visit.site.lobby, self.browser
        for new in lobby.matches_of(browser) + lobby.declined_of(browser):
            follows = new["offer"] and new["offer"]["after"] == self._match.id
            if follows and (news := news_of(new, browser, self.face.title)):
                href, wanted = self.visit.href(table_path(new["id"])), wanted_of(new, browser)
                go = is_unfinished(new) and link_button(
                    _("Go to the rematch"), href, main=bool(wanted)
                )
                return card(None, tag("p.advice", news, role="status"), go)
        return None

    def _review(self) -> Child:
        if not self._seats:
            return None
        here = self._advice.get(self._moves[self._step - 1]) if self._step else None
        current = here and tag("p.advice", self.face.advice(self._at(self._step), here))
        return card(
            _("What the strong player would do"),
            tag("div", current or hint(_("Step to one of your turns to compare.")), role="status"),
            self._turning_points(),
            self._source and hint(self._source),
        )

    def _turning_points(self) -> Child:
        if self._thinking is None or not self._thinking.done():
            return hint(_("Going over your turns…"))
        steps = [self._moves.index(number) + 1 for number in turning_points(self._advice)]
        if not steps:
            return tag("p", _("It found nothing to improve in your turns."))
        jumps = (button(_("Move {number}", number=step), "step", step) for step in steps)
        return [tag("h3", _("The turns that mattered most")), buttons(jumps)]

    def _start_thinking(self) -> None:
        """Only for a page that connects, so that fetching a link makes the server do no work."""
        if self._seats and self._thinking is None:
            self._thinking = background_tasks.create(self._think())
            self._thinking.add_done_callback(lambda _: self.refresh())

    async def _think(self) -> None:
        services = self.visit.site.lobby.services
        source = speaking(self.visit.language)(self.face.advice_source)
        self._source = await services.thinker.prepare(
            lambda: source(self._match.terms, services.library)
        )
        for seat in self._seats:
            async for number, advice in look_back(services, self._match, self._states, seat):
                self._advice[number] = advice
