"""The part of a form that asks who you are: a name and its key, or just a nickname."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from markupsafe import Markup

from core import limits
from core.basics.person import Person
from core.basics.text import clean_name, identity, likeness
from core.game import AnyGame
from core.matches.seating import Applicant
from core.people.arriving import newcomer
from core.people.joining import is_blank
from core.people.keys import Remember
from core.refusal import Why, require
from ui.kit.controls import choice, field, hint, key_field
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.site.device_names import name_of
from ui.site.visit import Visit

_SOMEONE_ELSE = "other"

Introduction = tuple[Applicant, Remember | None]
"""An applicant, and the write that makes them a person, due once nothing else can refuse."""


class NameForm:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._browser = visit, visit.visitor.browser
        self._keys, self._people = visit.site.keys, visit.site.people
        self._typed: str | None = None

    def fields(
        self, game: AnyGame, *, seated: frozenset[str | None] = frozenset(), about: str = ""
    ) -> Markup:
        """`seated` need not be offered, being at the table. `about` replaces the usual hint."""
        here = [p for p in self._people.on(self._browser) if seated.isdisjoint(p.ids)]
        if not game.keyed:
            return self._nickname_fields(here)
        nickname = next((person.name for person in here if person.nickname), "")
        name = nickname if self._typed is None else self._typed
        name_and_key = [
            field(_("Your name"), "name", nickname, autocomplete="username", data_live="name"),
            tag(
                "div.key-field",
                tag("div", self._is_it_them(name)),
                key_field(_("Personal key"), "key"),
                tag(
                    "div",
                    hint(about or self._about(name)),
                    aria_live="polite",
                ),
            ),
        ]
        if not (known := [person for person in here if not person.nickname]):
            return join(name_and_key)
        return tag("div.with-other", self._play_as(known), tag("div.other", name_and_key))

    @asynccontextmanager
    async def introduce(
        self, game: AnyGame, tap: Tap, *, apart: bool = False
    ) -> AsyncIterator[Introduction]:
        """Someone `apart` is another player at a device that already has a seat here."""
        if not game.keyed:
            yield self.by_nickname(tap, apart=apart)
        elif tap.text("who") in ("", _SOMEONE_ELSE):
            self._require_a_choice(tap)
            visitor, name, key = self._visit.visitor, self._name_meant(tap), tap.text("key")
            async with self._keys.introduce(visitor, name, key, apart=apart) as (player, due):
                yield Applicant(self._browser, player.name, player.id, player.id), due
        else:
            player = self._people.own(self._browser, tap.text("who"))
            require(not player.nickname, Why.NOT_ALLOWED)
            yield Applicant(self._browser, player.name, player.id, player.id), None

    def alone(self, tap: Tap | None = None) -> Introduction:
        """For a table against the computer, which asks for no key."""
        if tap:
            return self.by_nickname(tap)
        person = next(iter(self._people.on(self._browser)), newcomer(""))
        return self._as(person, person.name)

    def by_nickname(self, tap: Tap, *, apart: bool = False) -> Introduction:
        """A new name is a new person, and never renames whoever has played here."""
        who, name = tap.text("who"), clean_name(tap.text("name"))
        if who not in ("", _SOMEONE_ELSE):
            person = self._people.own(self._browser, who)
            return self._as(person, person.name)
        self._require_a_choice(tap)
        here = self._people.on(self._browser)
        same = [person for person in here if name and likeness(person.name) == likeness(name)]
        if not (same or who or apart):
            same = [person for person in here if not name or is_blank(self._people, person)]
        return self._as(same[0], same[0].name or name) if same else self._as(newcomer(name), name)

    def on_name(self, tap: Tap) -> None:
        self._typed = tap.value[: 4 * limits.NAME_LENGTH]

    def _as(self, person: Person, name: str) -> Introduction:
        due = partial(self._people.remember, self._visit.visitor, person, name)
        return Applicant(self._browser, name, None, person.id), due

    def _require_a_choice(self, tap: Tap) -> None:
        has_said = tap.text("who") or tap.text("name")
        require(has_said or not self._people.is_shared(self._browser), Why.SAY_WHO)

    def _nickname_fields(self, here: list[Person]) -> Markup:
        nickname = field(_("Your name"), "name", autocomplete="nickname")
        if not here or (len(here) == 1 and is_blank(self._people, here[0])):
            return nickname
        return tag("div.with-other", self._play_as(here), tag("div.other", nickname))

    def _play_as(self, people: list[Person]) -> Markup:
        """A shared device presumes nobody."""
        options = {each.id: name_of(each) for each in people} | {_SOMEONE_ELSE: _("Someone else")}
        chosen = "" if self._people.is_shared(self._browser) else people[0].id
        return choice(_("Play as"), "who", options, chosen)

    def _alike(self, name: str) -> Person | None:
        return None if self._people.named(name) else self._people.named_like(name)

    def _is_it_them(self, name: str) -> Child:
        if (alike := self._alike(name)) is None:
            return None
        answers = {"yes": _("Yes, that is me"), "no": _("No, I am someone else")}
        return choice(_("Are you {name}?", name=name_of(alike)), "same", answers, "")

    def _name_meant(self, tap: Tap) -> str:
        name = self._typed = tap.text("name")[: 4 * limits.NAME_LENGTH]
        if (alike := self._alike(name)) is None:
            return tap.text("name")
        require(tap.text("same") in ("yes", "no"), Why.NAME_ALIKE, name=alike.name)
        return alike.name if tap.text("same") == "yes" else name

    def _about(self, name: str) -> str:
        if not identity(name) or self._alike(name):
            return _("The first time, choose a key and remember it.")
        if player := self._people.named(name):
            return _("{name} is taken. If that is you, write your key.", name=Verbatim(player.name))
        return _("This name is new. Choose a key for it, and remember it.")
