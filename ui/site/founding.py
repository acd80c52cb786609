"""Founding a circle, and being someone with a name, as its members must."""

from dataclasses import replace
from functools import partial

from core.basics.person import Person
from core.basics.text import clean_name
from core.live.table import FurtherWrite
from core.people.arriving import newcomer
from core.refusal import Why, require
from ui.kit.controls import Sheet, choice, field, form, hint
from ui.kit.language import _
from ui.kit.markup import Child
from ui.kit.tap import Tap
from ui.site.device_names import name_of
from ui.site.page import SitePage
from ui.site.password import password_field
from ui.site.paths import circle_path
from ui.site.visit import Visit


class Founding:
    def __init__(self, page: SitePage) -> None:
        self._page = page
        self._visit, self._lobby = page.visit, page.visit.site.lobby
        self._after = ""
        self._candidates: list[Person] = []

    def begin(self, candidates: list[Person], after: str = "") -> None:
        """`candidates` could be its founder. `after` is a match, whose evening it will count."""
        self._candidates, self._after = candidates, after
        self._page.sheet = self._sheet

    async def on_found(self, tap: Tap) -> None:
        visitor = self._visit.visitor
        self._lobby.give_password(visitor, tap.text("password"))
        named = sum(bool(person.name) for person in self._candidates)
        require(tap.text("who") or not named or len(self._candidates) == 1, Why.SAY_WHO)
        who = tap.text("who") or next((person.id for person in self._candidates), "")
        founder, remember = with_a_name(self._visit, who, tap.text("name"))
        evening = self._lobby.evening(self._after) if self._after else None
        circle = await self._lobby.circles.found(
            visitor, tap.text("circle"), founder, further_write=remember, evening=evening
        )
        self._page.sheet = None
        self._page.go_to(circle_path(circle.id))

    def _sheet(self) -> Sheet:
        about = _(
            "A circle is a private page for people who play together: its tables, who owes "
            "whom, and the standings."
        )
        counted = self._after and hint(
            _("This evening counts in it, with its payments, and the others are invited.")
        )
        password = password_field(self._page)
        name = field(_("The circle's name"), "circle", autocomplete="off")
        fields = form("found", _("Found the circle"), name, self._who(), password, counted)
        return Sheet(_("Found a circle"), [hint(about), fields])

    def _who(self) -> Child:
        named = {person.id: name_of(person) for person in self._candidates if person.name}
        if not named:
            return field(_("Your name"), "name", autocomplete="nickname")
        return len(self._candidates) > 1 and choice(_("Founder"), "who", named, "")


def with_a_name(visit: Visit, who: str, typed: str) -> tuple[Person, FurtherWrite]:
    """Someone at this browser, or else a newcomer, and the write that saves them with a name."""
    here = visit.site.people.on(visit.visitor.browser)
    person = next((each for each in here if each.id == who), None)
    require(person or not who, Why.NOT_ALLOWED)
    name = (person and person.name) or clean_name(typed)
    require(name, Why.NAME_MISSING)
    person = person or newcomer(name)
    remember = partial(visit.site.people.remember, visit.visitor, person, name)
    return replace(person, name=name), remember
