"""The part of a form that asks who you are: a name and its key, or just a nickname."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from markupsafe import Markup

from core import limits
from core.basics.person import Person
from core.basics.text import clean_name, identity
from core.game import AnyGame
from core.matches.seating import Applicant
from core.people.players import Remember
from core.people.recognition import could_be, newcomer, people_at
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
        self._players, self._people = visit.site.players, visit.site.people
        self._typed: str | None = None
        self._chosen = ""

    def fields(
        self, game: AnyGame, *, seated: frozenset[str | None] = frozenset(), about: str = ""
    ) -> Markup:
        """`seated` need not be offered, being at the table. `about` replaces the usual hint."""
        here = [p for p in people_at(self._people, self._browser) if seated.isdisjoint(p.ids)]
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
                    _parting(nickname, name),
                    aria_live="polite",
                ),
            ),
        ]
        if not (known := [person for person in here if not person.nickname]):
            return join(name_and_key)
        return tag("div.with-other", _play_as(known), tag("div.other", name_and_key))

    @asynccontextmanager
    async def introduce(
        self, game: AnyGame, tap: Tap, *, apart: bool = False
    ) -> AsyncIterator[Introduction]:
        """Someone `apart` is another player at a device that already has a seat here."""
        if not game.keyed:
            yield self.by_nickname(tap, apart=apart)
        elif tap.text("who") in ("", _SOMEONE_ELSE):
            visitor, name, key = self._visit.visitor, self._name_meant(tap), tap.text("key")
            async with self._players.introduce(visitor, name, key, apart=apart) as (player, due):
                yield Applicant(self._browser, player.name, player.id, player.id), due
        else:
            player = self._visit.site.devices.own(self._browser, tap.text("who"))
            require(not player.nickname, Why.NOT_ALLOWED)
            yield Applicant(self._browser, player.name, player.id, player.id), None

    def alone(self, game: AnyGame, tap: Tap | None = None) -> Introduction:
        """For a table against the computer, which asks for no key."""
        if tap and game.keyed and tap.text("who") not in ("", _SOMEONE_ELSE):
            person = self._visit.site.devices.own(self._browser, tap.text("who"))
            return self._as(person, person.name)
        if tap:
            return self.by_nickname(tap)
        person = next(iter(people_at(self._people, self._browser)), newcomer(""))
        return self._as(person, person.name)

    def by_nickname(self, tap: Tap, *, apart: bool = False) -> Introduction:
        who, name = tap.text("who"), clean_name(tap.text("name"))
        here = people_at(self._people, self._browser)
        if who and who != _SOMEONE_ELSE:
            return self._as(self._visit.site.devices.own(self._browser, who), name)
        return self._as(newcomer(name) if who or apart or not here else here[0], name)

    def on_name(self, tap: Tap) -> None:
        self._typed = tap.value[: 4 * limits.NAME_LENGTH]

    def on_play_as(self, tap: Tap) -> None:
        self._chosen = tap.value

    def _as(self, person: Person, name: str) -> Introduction:
        due = partial(self._players.remember_nickname, self._visit.visitor, person, name)
        return Applicant(self._browser, name, None, person.id), due

    def _nickname_fields(self, here: list[Person]) -> Markup:
        chosen = self._chosen or (here[0].id if here else "")
        name = next((person.name for person in here if person.id == chosen), "")
        nickname = field(_("Nickname (optional)"), "name", name, autocomplete="nickname")
        # Someone who has never given a name is not asked to choose between nobodies.
        asked = len(here) > 1 or any(person.name for person in here)
        return join(asked and _play_as(here, data_live="play_as"), nickname)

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
            return _("You choose a key the first time. With it you can play from any device.")
        if player := self._players.named(name):
            return _("{name} is taken. If that is you, write your key.", name=Verbatim(player.name))
        return _("This name is new. Choose a key for it, and remember it.")


def _parting(nickname: str, name: str) -> Child:
    """A first key joins a nickname only under the same name."""
    if not identity(name) or could_be(nickname, name):
        return None
    words = _(
        "Under this name you are another player. To keep your matches and circles, write {name}.",
        name=Verbatim(nickname),
    )
    return tag("p.advice", words)


def _play_as(people: list[Person], **attributes: str) -> Markup:
    options = {person.id: name_of(person) for person in people} | {_SOMEONE_ELSE: _("Someone else")}
    return choice(_("Play as"), "who", options, people[0].id, **attributes)
