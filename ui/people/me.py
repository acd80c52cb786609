"""My page: my name, my record, my devices and my key."""

from dataclasses import replace
from functools import partial
from itertools import chain

from markupsafe import Markup
from nicegui import Client

from core import limits
from core.basics.person import Person
from core.refusal import Refusal, Why, require
from ui.kit.controls import Sheet, button, buttons, card, field, form, hint, key_field, link_button
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.notices.choices import Choices
from ui.notices.receiver import Receiver
from ui.people.standing import computer_cards, standing_cards
from ui.site.avatars import ANIMALS, EVERY_AVATAR, HUES, PREFERENCE, Avatar, avatar_of, picture
from ui.site.device_names import device_name, name_of, since
from ui.site.page import SitePage
from ui.site.paths import HOST_PATH, my_path
from ui.site.visit import Visit
from ui.site.who.part import handle, key_of
from ui.site.who.who import Who


class MyPage(SitePage):
    def __init__(self, visit: Visit, client: Client, who: str) -> None:
        """`who` chooses among the people at a shared device."""
        super().__init__(visit, client)
        self._holder, self._who = who, Who(self)
        self._receiver = Receiver(self)
        self._choices = Choices(self._receiver)
        self.parts += [*self._who.parts, self._choices]
        self.build(["bar", {"page": ["room"]}], Preview.of_site)
        self.watch_my_matches()

    def catch_up(self) -> None:
        self._who.catch_up()

    def draw(self) -> Regions:
        if person := self._person():
            index = self.visit.site.people.index
            latest = [match["id"] for each in person.ids for match in index.finished_of(each, 1)]
            computers = self.memo(self._computers, person.ids, latest)
            standing = standing_cards(self.visit.site.people, person), computers
            notices = card(_("Notices"), self._choices.draw())
            devices = self._device_list(person), self._who.own_link.card(person), notices
            cards: Child = self._others(person), self._name(person), standing, devices
        elif self._here:
            cards = card(_("Who is holding this device?"), self._others(None))
        else:
            about = _(
                "Your matches, your record and your devices will be here once you have played."
            )
            cards = card(None, hint(about), self._who.returning.buttons())
        return {
            "bar": top_bar(self.visit, _("My page")),
            "room": join(self._who.banners(), cards, language_switch(self.visit)),
            "signals": self._receiver.signals(
                each["id"] for each in self.visit.site.lobby.waiting_for(self.browser)
            ),
        }

    def on_ask_rename(self, tap: Tap) -> None:
        person = self._me()
        name = field(_("Your name"), "name", person.name, autocomplete="nickname")
        about = hint(_("Matches that have begun keep the name that they began with."))
        self.sheet = partial(Sheet, _("Change my name"), form("rename", _("Save"), name, about))

    async def on_rename(self, tap: Tap) -> None:
        await self.visit.site.devices.rename(self.browser, self._me().id, tap.text("name"))
        self.sheet = None

    def on_ask_avatar(self, tap: Tap) -> None:
        self.sheet = self._avatars

    async def on_choose_avatar(self, tap: Tap) -> None:
        require(tap.value in EVERY_AVATAR, Why.MALFORMED)
        await self.visit.site.people.change(
            self._me().id,
            lambda me: replace(me, preferences={**me.preferences, PREFERENCE: tap.value}),
        )

    def on_ask_change_key(self, tap: Tap) -> None:
        person = self._me()
        has_to_give_it = self.visit.site.keys.is_needed(self.browser, person)
        fields = (
            person.nickname and hint(_("With your name, it brings you back on any device.")),
            has_to_give_it and key_field(_("The key that you have now"), "key"),
            key_of(person, _("The new key"), "new_key", new=True),
        )
        self.sheet = partial(
            Sheet, _key_label(person), form("change_key", _("Save the key"), fields)
        )

    async def on_change_key(self, tap: Tap) -> None:
        keys = tap.text("new_key"), tap.text("key")
        await self.visit.site.keys.choose(self.visit.visitor, self._me().id, *keys)
        self.sheet = None
        self.toast(_("Your key has been saved."))

    @property
    def _here(self) -> list[Person]:
        return self.visit.site.people.on(self.browser)

    def _person(self) -> Person | None:
        """Nobody at a shared device, until one of them has said who is holding it."""
        here = self._here
        return next((each for each in here if self._holder in each.ids or len(here) == 1), None)

    def _me(self) -> Person:
        if (person := self._person()) is None:
            raise Refusal(Why.TOO_LATE)
        return person

    def _computers(self, ids: tuple[str, ...], _latest: object) -> Markup:
        finished = (self.visit.site.people.index.finished_of(each, limits.IN_ALL) for each in ids)
        return computer_cards(chain.from_iterable(finished), ids)

    def _avatars(self) -> Sheet | None:
        if (person := self._person()) is None:
            return None
        mine = avatar_of(person, "0")

        def option(each: Avatar, name: str) -> Markup:
            pressed = "true" if each == mine else "false"
            return tag(
                "button.tool",
                picture(each),
                data_do="choose_avatar",
                data_value=each.stored,
                aria_label=_(name),
                aria_pressed=pressed,
            )

        animals = (option(mine._replace(animal=each), name) for each, name in ANIMALS.items())
        hues = (option(mine._replace(hue=each), name) for each, name in HUES.items())
        body = tag("div.avatars", animals), tag("h3", _("Colour")), tag("div.avatars", hues)
        return Sheet(_("Change my face"), body)

    def _others(self, shown: Person | None) -> Child:
        here = self._here
        links = (
            link_button(name_of(person), self.visit.href(my_path(person.id)), main=person == shown)
            for person in here
        )
        return len(here) > 1 and buttons(links)

    def _name(self, person: Person) -> Markup:
        key = bool(person.name) and button(_key_label(person), "ask_change_key")
        is_the_hosts = self.browser in self.visit.site.host_access.browsers()
        tools = is_the_hosts and link_button(
            _("Host's page"), self.visit.href(HOST_PATH), main=True
        )
        top = tag(
            "header.baize.inviter", picture(avatar_of(person, "0")), tag("h2", name_of(person))
        )
        changes = (
            button(_("Change my name"), "ask_rename"),
            button(_("Change my face"), "ask_avatar"),
        )
        return card(None, top, tools, tag("div.rows", changes, key))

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
            _("My devices"), rows, buttons(self._who.adding.button(), self._who.returning.buttons())
        )


def _key_label(person: Person) -> str:
    return _("Choose a key") if person.nickname else _("Change my key")
