"""The host's page: how the server is, who is playing, and looking after a person or a match."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial

from markupsafe import Markup
from nicegui import Client, background_tasks

from core.basics.person import Person
from core.host.tools import MOST, Found, HostTools, Playing
from core.matches.summary import SeatSummary, Summary
from core.refusal import Refusal, Why
from core.store import Condition
from ui.host import sheets
from ui.host.condition import condition_card, warning_card
from ui.host.installation import findings_sheet, installation_card
from ui.host.requests import request_sheet, requests_card
from ui.host.rows import handle, match_row, person_row, rows
from ui.kit.controls import Sheet, button, card, field, form, hint
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.kit.time_ago import present
from ui.site.device_names import name_of
from ui.site.page import SitePage
from ui.site.paths import host_link_path, key_link_path
from ui.site.visit import Visit
from ui.table.names import names_in

REFRESH = 5.0
"""In seconds. Neither the disk nor a command in another process tells us of a change."""


class HostPage(SitePage):
    def __init__(self, visit: Visit, client: Client, condition: Condition) -> None:
        super().__init__(visit, client)
        self._access, self._condition = visit.site.host_access, condition
        self._playing: list[Playing] = []
        self._sought = ""
        self._found: Found | None = None
        self._match_id = ""
        self._person: Person | None = None
        self._their_matches: list[Summary] = []
        self.build(["bar", {"page": ["room"]}], Preview.of_site)
        client.on_delete(visit.site.lobby.viewers.watch(self.browser, self))
        client.on_connect(self.refresh)
        refreshing = background_tasks.create(self._keep_fresh())
        client.on_delete(lambda: refreshing.cancel())

    def needs(self) -> Iterable[str]:
        return ()

    def catch_up(self) -> None:
        self._now = int(time.time())
        self._drawn_from = self._access.tools_at(self.browser)
        if self._drawn_from:
            self._playing = self._drawn_from.playing_now()
        else:
            self.sheet = None

    def draw(self) -> Regions:
        if self._drawn_from:
            cards: Child = [
                tag("div", requests_card(self._drawn_from), id="requests"),
                warning_card(self.visit, self._condition),
                tag("div", self._finder(), id="finder"),  # a warning must not take what is typed
                self._playing_now(),
                condition_card(self.visit, self._condition),
                installation_card(self.visit.site, self._condition.faults),
                button(_("Make another device the host's"), "further_host"),
            ]
        else:
            cards = card(None, tag("p", _("This page is only for the host.")))
        return {
            "bar": top_bar(self.visit, _("Host's page")),
            "room": join(cards, language_switch(self.visit)),
            "signals": present(self._now),
        }

    async def on_find(self, tap: Tap) -> None:
        self._sought = tap.text("sought")
        await self._find(self._tools)

    async def on_check(self, tap: Tap) -> None:
        self._access.tools(self.browser)  # which refuses anyone else
        findings = await asyncio.to_thread(list, self.visit.site.installation.findings())
        self.sheet = partial(findings_sheet, findings)

    def on_show_match(self, tap: Tap) -> None:
        found = self._found.matches if self._found else []
        listed = (*found, *self._their_matches, *(each.match for each in self._playing))
        self._match_id = next((match["id"] for match in listed if handle(match) == tap.value), "")
        self._match()
        self.sheet = self._match_sheet

    def on_show_person(self, tap: Tap) -> None:
        self._show(self._tools.person(tap.value))

    def on_show_owner(self, tap: Tap) -> None:
        self._show(self._tools.person_at(self._seat(tap.number)[1]))

    async def on_let_in(self, tap: Tap) -> None:
        await self._tools.answer(tap.value, yes=True)
        self.sheet = None
        self.toast(_("They are in."))

    def on_ask_let_in(self, tap: Tap) -> None:
        self.sheet = partial(self._request_sheet, tap.value)

    async def on_turn_down(self, tap: Tap) -> None:
        await self._tools.answer(tap.value, yes=False)

    async def on_key_link(self, tap: Tap) -> None:
        person = self._shown()
        link = self.visit.url(key_link_path(person.id, await self._tools.link_for(person.id)))
        does = _("It gives them all their matches, and closes every other way in to them.")
        self.sheet = partial(sheets.link_sheet, self.visit, name_of(person), does, link)

    async def on_further_host(self, tap: Tap) -> None:
        link = self.visit.url(host_link_path(await self._tools.link_for_another_device()))
        self.sheet = partial(sheets.further_host_sheet, self.visit, link)

    def on_ask_delete_match(self, tap: Tap) -> None:
        self.sheet = partial(sheets.deleting_match, self._match())

    def on_ask_delete_person(self, tap: Tap) -> None:
        person = self._shown()
        self.sheet = partial(
            sheets.deleting_person, person, is_host=self.browser in person.browsers
        )

    async def on_delete_match(self, tap: Tap) -> None:
        await self._tools.delete_match(self._match_id)
        await self._after_deleting(_("The match has been deleted."))

    async def on_delete_person(self, tap: Tap) -> None:
        person = self._shown()
        await self._tools.delete_person(person.id)
        await self._after_deleting(_("{name} has been deleted.", name=name_of(person)))

    @property
    def _tools(self) -> HostTools:
        return self._access.tools(self.browser)

    async def _keep_fresh(self) -> None:
        while True:
            await asyncio.sleep(REFRESH)
            if self.connected and (tools := self._access.tools_at(self.browser)):
                self._condition = await tools.condition()
            self.refresh()

    async def _after_deleting(self, message: str) -> None:
        self.sheet = None
        self.toast(message)
        if self._found and (tools := self._access.tools_at(self.browser)):
            await self._find(tools)

    async def _find(self, tools: HostTools) -> None:
        self._found = await tools.find(self._sought)
        self._person_rows = [person_row(each, tools.latest_of(each)) for each in self._found.people]

    def _finder(self) -> Markup:
        sought = field(_("A name, or a match's code or link"), "sought", autocomplete="off")
        return card(_("Find a person or a match"), form("find", _("Find"), sought), self._results())

    def _results(self) -> Child:
        if self._found is None:
            return None
        people, matches = self._found
        if not (people or matches):
            return tag("p", _("Nobody has that name, and no match has that code."), role="status")
        return [
            bool(people) and [tag("h3", _("People")), rows(self._person_rows)],
            bool(matches) and [tag("h3", _("Matches")), rows(map(match_row, matches))],
            MOST in (len(people), len(matches)) and hint(_("There may be more. Type more of it.")),
        ]

    def _playing_now(self) -> Markup:
        tables = rows(match_row(*each) for each in self._playing)
        return card(_("Playing now"), tables if self._playing else hint(_("Nobody is at a table.")))

    def _show(self, person: Person | None) -> None:
        if person is None:
            raise Refusal(Why.TOO_LATE)
        self._person, self._their_matches = person, self._tools.matches_of(person)
        self.sheet = partial(sheets.person_sheet, person, self._their_matches)

    def _shown(self) -> Person:
        assert self._person is not None  # only their dialog offers the taps that ask
        return self._person

    def _match(self) -> Summary:
        if (match := self._tools.match(self._match_id)) is None:
            raise Refusal(Why.TOO_LATE)
        return match

    def _seat(self, chair_id: int) -> tuple[str, SeatSummary]:
        match = self._match()
        for name, seat in zip(names_in(match), match["seats"], strict=True):
            if seat["chair"] == chair_id:
                return name, seat
        raise Refusal(Why.TOO_LATE)

    def _match_sheet(self) -> Sheet | None:
        if (tools := self._drawn_from) and (match := tools.match(self._match_id)):
            return sheets.match_sheet(match, list(map(tools.person_at, match["seats"])))
        return None

    def _request_sheet(self, request_id: str) -> Sheet | None:
        return request_sheet(self._drawn_from, request_id) if self._drawn_from else None
