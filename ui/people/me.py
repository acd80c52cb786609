"""My page: my name, my record, my devices and my key."""

from functools import partial

from markupsafe import Markup
from nicegui import Client

from core.basics.person import Person
from core.people import guests
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, button, buttons, card, field, form, hint, key_field, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.notices.choices import Choices
from ui.notices.receiver import Receiver
from ui.people.standing import standing_cards
from ui.site.device_names import device_name, name_of, since
from ui.site.guests import Guests, guest_name
from ui.site.my_devices import MyDevices, handle
from ui.site.page import SitePage
from ui.site.paths import HOST_PATH, my_path
from ui.site.returning import Returning
from ui.site.visit import Visit


class MyPage(SitePage):
    def __init__(self, visit: Visit, client: Client, who: str) -> None:
        """`who` chooses among the people at a shared device."""
        super().__init__(visit, client)
        self._who = who
        self._devices, self._returning = MyDevices(self), Returning(self)
        self._receiver = Receiver(self)
        self._choices = Choices(self._receiver)
        self.parts += [self._devices, self._returning, self._choices, Guests(self)]
        self.build(["bar", {"page": ["room"]}], Preview.of_site)
        self.watch_my_matches()

    def draw(self) -> Regions:
        person = self._person()
        if person is None:
            about = hint(
                _("Your matches, your record and your devices will be here once you have played.")
            )
            cards: Child = card(None, about, self._returning.button())
        else:
            standing = standing_cards(self.visit.site.people, person)
            notices = card(_("Notices"), self._choices.draw())
            devices = self._device_list(person), notices, self._guests(person)
            cards = self._name(person), devices, standing
        return {
            "bar": top_bar(self.visit, _("My page")),
            "room": join(self._others(person), cards, language_switch(self.visit)),
            "signals": self._receiver.signals(len(self.visit.site.lobby.waiting_for(self.browser))),
        }

    def on_my_seat(self, tap: Tap) -> None:
        self.sheet = self._returning.sheet

    def on_ask_rename(self, tap: Tap) -> None:
        person = self._me()
        name = field(_("Your name"), "name", person.name, autocomplete="nickname")
        about = hint(_("Matches that have begun keep the name that they began with."))
        self.sheet = partial(Sheet, _("Change my name"), form("rename", _("Save"), name, about))

    async def on_rename(self, tap: Tap) -> None:
        await self.visit.site.devices.rename(self.browser, self._me().id, tap.text("name"))
        self.sheet = None

    def on_ask_change_key(self, tap: Tap) -> None:
        fields = (
            key_field(_("The key that you have now"), "key"),
            key_field(_("The new key"), "new_key", new=True),
        )
        self.sheet = partial(
            Sheet, _("Change my key"), form("change_key", _("Save the key"), fields)
        )

    async def on_change_key(self, tap: Tap) -> None:
        keys = tap.text("key"), tap.text("new_key")
        await self.visit.site.players.change_key(self.visit.visitor, self._me(), *keys)
        self.sheet = None
        self.toast(_("Your key has been changed."))

    def _person(self) -> Person | None:
        here = self._devices.here
        return next(
            (person for person in here if self._who in person.ids), here[0] if here else None
        )

    def _me(self) -> Person:
        if (person := self._person()) is None:
            raise Refusal(Why.TOO_LATE)
        return person

    def _others(self, shown: Person | None) -> Child:
        here = self._devices.here
        links = (
            link_button(name_of(person), self.visit.href(my_path(person.id)), main=person == shown)
            for person in here
        )
        return len(here) > 1 and buttons(links)

    def _name(self, person: Person) -> Markup:
        key = not person.nickname and button(_("Change my key"), "ask_change_key")
        hosts = self.visit.site.host_access.host_at(self.browser) == person
        tools = hosts and link_button(_("Host's page"), self.visit.href(HOST_PATH), main=True)
        return card(name_of(person), buttons(tools, button(_("Change my name"), "ask_rename"), key))

    def _device_list(self, person: Person) -> Markup:
        def row(browser: str) -> Markup:
            device, is_this = person.device(browser), browser == self.browser
            agent = self.visit.visitor.agent if is_this else device.agent
            about = (
                tag("b", device_name(agent)),
                tag("small", _("This device") if is_this else since(device)),
            )
            remove = button(_("Remove"), "ask_remove_device", handle(person, browser))
            return tag("li.entry", tag("span", about), remove)

        rows = tag("ul.entries", map(row, person.browsers))
        return card(
            _("My devices"), rows, buttons(self._devices.adding(), self._returning.button())
        )

    def _guests(self, person: Person) -> Child:
        people = self.visit.site.people
        seats = guests.seats_of(people, person, finished=Guests.FINISHED_MATCHES)
        rows = [
            tag(
                "li.entry",
                tag("b", guest_name(people, guest)),
                button(_("Remove"), "ask_turn_out", handle(person, guest)),
            )
            for guest in dict.fromkeys(guest for seat in seats for guest in seat.guests)
        ]
        about = hint(
            _(
                "Each was let into a seat of yours, by a link or by an opponent, "
                "and has nothing else."
            )
        )
        return bool(rows) and card(_("Guests in my seats"), about, tag("ul.entries", rows))
