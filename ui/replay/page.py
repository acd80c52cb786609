"""The look back: the story of a finished match, and then each move with its advice."""

import asyncio
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup
from nicegui import Client, background_tasks

from core.game import Advice
from core.live.inbox import wanted_of
from core.live.look_back import look_back
from core.matches.match import Match
from core.matches.summary import is_unfinished
from ui.kit.controls import buttons, card, hint, icon_button, link_button
from ui.kit.head import Preview
from ui.kit.language import _, speaking
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Layout, Regions
from ui.kit.tap import Tap
from ui.replay.story import story, turns_that_mattered
from ui.replay.timeline import Timeline
from ui.site.page import SitePage
from ui.site.paths import record_path, table_path
from ui.site.visit import Visit
from ui.table.face import Alternative, Face
from ui.table.offers import news_of

_LAYOUT: Layout = ["bar", {"page": [{"replay": [{"leaf": ["picture", "review"]}, "steps"]}]}]


class ReplayPage(SitePage):
    face: Face

    def __init__(
        self,
        visit: Visit,
        client: Client,
        match: Match,
        face: Face,
        states: Sequence[Any],
        step: int = 0,
        tried: int = 0,
    ) -> None:
        super().__init__(visit, client)
        self.face, self._match, self._states = face, match, states
        self._timeline = Timeline(match, states)
        self._step = min(step, self._timeline.last)
        """0 is the story."""
        self._tried = tried
        """Which of the step's alternatives is drawn, from 1. None of them is 0."""
        self._seats = match.seats_of(self.browser) if match.game.advise else []
        self._advice: dict[int, Advice] = {}
        self._source = ""
        self._thinking: asyncio.Task[None] | None = None
        self.build(_LAYOUT, Preview.of_site)
        self.watch_my_matches()
        client.on_connect(self._start_thinking)
        client.on_delete(lambda: self._thinking and self._thinking.cancel())

    def draw(self) -> Regions:
        picture, review = self._move() if self._step else self._story()
        return {
            "bar": top_bar(self.visit, f"{self.face.title} · {_('Look back')}"),
            "picture": picture,
            "review": join(self._rematch(), review, self._foot()),
            "steps": self._stepper(),
        }

    def on_step(self, tap: Tap) -> None:
        self._turn_to(tap.number)

    def on_forward(self, tap: Tap) -> None:
        self._turn_to(self._step + 1)

    def on_backward(self, tap: Tap) -> None:
        self._turn_to(self._step - 1)

    def on_instead(self, tap: Tap) -> None:
        self._tried = 0 if tap.number == self._tried else tap.number

    @property
    def _has_thought(self) -> bool:
        return self._thinking is not None and self._thinking.done()

    def _turn_to(self, step: int) -> None:
        self._step, self._tried = max(0, min(step, self._timeline.last)), 0

    def _story(self) -> tuple[Markup, Child]:
        advice = self._advice if self._has_thought else {}
        turns = turns_that_mattered(self.face, self._timeline, advice)
        review = bool(self._seats) and card(None, turns if self._has_thought else _busy())
        return story(self._match, self.face, self._timeline, advice), review

    def _move(self) -> tuple[Markup, Child]:
        step = self._timeline.at(self._step)
        advice = self._advice.get(self._timeline.event_number(self._step))
        if advice is None:
            no_choice = hint(_("Step to one of your turns to compare."))
            review = bool(self._seats) and (no_choice if self._has_thought else _busy())
            return self.face.picture(step), review
        others = dict(enumerate(self.face.alternatives(step, advice), 1))
        tried = others.get(self._tried)
        offered = [self._alternative(number, other) for number, other in others.items()]
        told = tag("b", _("What the strong player would do")), self.face.advice(step, advice)
        return self.face.picture(step._replace(instead=tried.event) if tried else step), [
            bool(offered)
            and tag("div.others", offered, role="group", aria_label=_("The best plays")),
            tag("p.advice.compared", told, role="status"),
        ]

    def _alternative(self, number: int, other: Alternative) -> Markup:
        pressed = "true" if number == self._tried else "false"
        return tag(
            "button", other.label, data_do="instead", data_value=number, aria_pressed=pressed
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

    def _foot(self) -> Child:
        match, href = self._match, self.visit.href
        links = buttons(
            link_button(_("Back to the table"), href(table_path(match.id))),
            link_button(_("Download the record"), href(record_path(match.id)), download=True),
        )
        here = self.visit.with_query(step=self._step, instead=self._tried)
        return self._source and hint(self._source), links, language_switch(here)

    def _stepper(self) -> Markup:
        last = self._timeline.last
        return tag(
            "div.stepper",
            icon_button("first", _("The story of the match"), data_do="step", data_value=0),
            icon_button("back", _("Previous move"), data_do="backward", data_repeat=True),
            tag("span", f"{self._step} / {last}"),
            icon_button("next", _("Next move"), data_do="forward", data_repeat=True),
            icon_button("last", _("Last move"), data_do="step", data_value=last),
        )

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
                if self._timeline.step_of(number) == self._step:
                    self.refresh()


def _busy() -> Markup:
    return hint(_("Going over your turns…"))
