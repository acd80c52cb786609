"""The part of a form that asks who you are: a name and its key, or just a nickname."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from markupsafe import Markup

from core import limits
from core.game import AnyGame
from core.matches.seating import Guest
from core.matches.summary import seats_held
from core.people.players import Remember
from core.refusal import Refusal, Why
from core.text import identity
from ui.kit.controls import choice, field, hint
from ui.kit.language import _
from ui.kit.markup import join, tag
from ui.kit.tap import Tap
from ui.site.visit import Visit

_SOMEONE_ELSE = "other"


class Identify:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._players = visit.site.players
        self._typed = ""

    def fields(
        self, game: AnyGame, *, seated: frozenset[str | None] = frozenset(), about: str = ""
    ) -> Markup:
        """`seated` need not be offered, being at the table. `about` replaces the usual hint."""
        if not game.keyed:
            nickname = "" if seated else self._last_name()
            return field(_("Nickname (optional)"), "name", nickname, autocomplete="nickname")
        remembered = self._players.remembered(self._visit.visitor.browser)
        known = {player.id: player.name for player in remembered if player.id not in seated}
        name_and_key = [
            field(_("Your name"), "name", autocomplete="username", data_live="name"),
            tag(
                "div.key-field",
                field(_("Personal key"), "key", type="password", autocomplete="current-password"),
                tag("div", hint(about or self._about_the_name()), aria_live="polite"),
            ),
        ]
        if not known:
            return join(name_and_key)
        options = known | {_SOMEONE_ELSE: _("Someone else")}
        who = choice(_("Play as"), "who", options, next(iter(known)))
        return tag("div.with-other", who, tag("div.other", name_and_key))

    async def guest(self, game: AnyGame, tap: Tap) -> Guest:
        async with self.introduce(game, tap) as (guest, remember):
            if remember:
                await remember()
            return guest

    @asynccontextmanager
    async def introduce(
        self, game: AnyGame, tap: Tap
    ) -> AsyncIterator[tuple[Guest, Remember | None]]:
        """The guest, and the write that is still due if they typed a key."""
        visitor = self._visit.visitor
        if not game.keyed:
            yield Guest(visitor.browser, tap.text("name")), None
        elif tap.text("who") in ("", _SOMEONE_ELSE):
            name, key = tap.text("name"), tap.text("key")
            async with self._players.introduce(visitor, name, key) as (player, remember):
                yield Guest(visitor.browser, player.name, player.id), remember
        else:
            yield self._remembered(tap.text("who")), None

    def alone(self, tap: Tap | None = None) -> Guest:
        """For a table against the computer, which asks for no key."""
        browser = self._visit.visitor.browser
        if tap is None:
            return Guest(browser, self._last_name())
        if tap.text("who") in ("", _SOMEONE_ELSE):
            return Guest(browser, tap.text("name"))
        return self._remembered(tap.text("who"))

    def on_name(self, tap: Tap) -> None:
        self._typed = tap.value[: 4 * limits.NAME_LENGTH]

    def _remembered(self, player_id: str) -> Guest:
        browser = self._visit.visitor.browser
        for player in self._players.remembered(browser):
            if player.id == player_id:
                return Guest(browser, player.name, player.id)
        raise Refusal(Why.NOT_ALLOWED)

    def _about_the_name(self) -> str:
        if not identity(self._typed):
            return _("You choose a key the first time. With it you can play from any device.")
        if player := self._players.named(self._typed):
            return _("{name} is taken. If that is you, write your key.", name=player.name)
        return _("This name is new. Choose a key for it, and remember it.")

    def _last_name(self) -> str:
        browser, register = self._visit.visitor.browser, self._visit.site.lobby.services.people
        for summary in register.unfinished_of(browser)[::-1] + register.finished_of(browser, 20):
            if name := summary["seats"][seats_held(summary, browser)[0]]["name"]:
                return name
        return ""
