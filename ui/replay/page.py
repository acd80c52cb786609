"""The look back: the story of a finished match, and then each move with its advice."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from markupsafe import Markup
from nicegui import Client, background_tasks

from core import limits
from core.game import Advice
from core.live.inbox import wanted_of
from core.live.look_back import look_back
from core.matches.match import Match
from core.matches.summary import is_unfinished
from ui.kit.assets import is_stylesheet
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

_LAYOUT: Layout = [
    "bar",
    {"page": [{"replay": [{"leaf": ["picture", {"aside": ["review", "foot"]}]}, "steps"]}]},
]


class ReplayPage(SitePage):
    face: Face

    def __init__(
        self,
        visit: Visit,
        client: Client,
        match: Match,
        face: Face,
        states: Timeline | Sequence[Any],
        step: int = 0,
        tried: int = 0,
    ) -> None:
        super().__init__(visit, client)
        self.face, self._match = face, match
        self._timeline = states if isinstance(states, Timeline) else Timeline(match, states)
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
        client.on_disconnect(self._stop_thinking)

    def needs(self) -> Iterable[str]:
        return "table.css", "between.css", "replay.css", *filter(is_stylesheet, self.face.needs)

    def draw(self) -> Regions:
        picture, review = self._move() if self._step else self._story()
        return {
            "bar": top_bar(self.visit, f"{self.face.title} · {_('Look back')}"),
            "picture": picture,
            "review": join(self._rematch(), review),
            "foot": join(self._foot()),
            "steps": self._stepper(),
            "signals": tag("data", data_query=f"?step={self._step}" if self._step else ""),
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
        turns = self._has_thought and self.memo(_turns, self.face, self._timeline, advice)
        review = bool(self._seats) and card(None, turns or _busy())
        return story(self._match, self.face, self._timeline, advice), review

    def _move(self) -> tuple[Markup, Child]:
        step = self.memo(self._timeline.at, self._step)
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
        most = limits.TURNS_ADVISED
        cut = len(self._advice) >= most and _("It went over your first {most} choices.", most=most)
        return cut and hint(cut), self._source and hint(self._source), links, language_switch(here)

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
        """Only while the page is connected: neither a fetched link nor a closed tab is worth it."""
        if self._seats and self._thinking is None:
            self._thinking = background_tasks.create(self._think())
            self._thinking.add_done_callback(lambda _: self.refresh())

    def _stop_thinking(self) -> None:
        if self._thinking and not self.connected and self._thinking.cancel():
            self._thinking = None

    async def _think(self) -> None:
        services = self.visit.site.lobby.services
        source = speaking(self.visit.language)(self.face.advice_source)
        self._source = await services.thinker.prepare(
            lambda: source(self._match.terms, services.library)
        )
        for seat in self._seats:
            await self._go_over(seat)

    async def _go_over(self, seat: int) -> None:
        """From wherever it had got to when the connection dropped."""
        match, services = self._match, self.visit.site.lobby.services
        done = (number for number in self._advice if match.events[number]["seat"] == seat)
        start = max(done, default=-1) + 1
        found = look_back(services, match, self._timeline.states, seat, start=start)
        while len(self._advice) < limits.TURNS_ADVISED and (turn := await anext(found, None)):
            number, advice = turn
            self._advice[number] = advice
            if self._timeline.step_of(number) == self._step:
                self.refresh()


def _turns(face: Face, timeline: Timeline, advice: Mapping[int, Advice]) -> Markup:
    return join(turns_that_mattered(face, timeline, advice))


def _busy() -> Markup:
    return hint(_("Going over your turns…"))
