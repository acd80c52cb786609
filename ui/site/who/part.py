"""What the parts in this folder share."""

from core.basics.person import Person
from core.basics.tokens import derived_id
from ui.kit.controls import key_field
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.site.page import SitePage


class WhoPart:
    def __init__(self, page: SitePage) -> None:
        self.page, self.browser = page, page.browser
        self.visit, self.site, self.people = page.visit, page.visit.site, page.visit.site.people

    @property
    def here(self) -> list[Person]:
        return self.people.on(self.browser)

    def still_here(self, person_id: str) -> Person | None:
        return next((person for person in self.here if person_id in person.ids), None)


def handle(person: Person, browser: str) -> str:
    """Names a device to a page, without sending its fingerprint."""
    return derived_id(person.id + browser)


def key_of(person: Person, label: str = "", name: str = "key", *, new: bool = False) -> Child:
    """With the name, unseen, so that a password manager knows whose key it is."""
    whose = tag("input", value=person.name, autocomplete="username", readonly=True, hidden=True)
    return [whose, key_field(label or _("Personal key"), name, new=new)]
