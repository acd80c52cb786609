""" "I have played here before": saying who I am, and giving any one proof."""

from collections.abc import Callable, Sequence

from core.basics.person import Person
from core.refusal import Why, require
from ui.kit.controls import Sheet, banner, button, buttons, field, fold, form, hint, link_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.time_ago import ago
from ui.site.device_names import device_name, name_of
from ui.site.page import SitePage
from ui.site.who.part import WhoPart, key_of


class Returning(WhoPart):
    def __init__(self, page: SitePage) -> None:
        super().__init__(page)
        self.seen_here: Callable[[], Sequence[Person]] = list
        """Those whom the page names, who can be chosen with one tap."""
        self.belongs_here: Callable[[Person], bool] = lambda person: False
        """Of several with one name, these are meant."""
        self.has_begun = False
        self._choices: Sequence[Person] = ()
        self._chosen = self._asked_for = ""
        self._denied: set[str] = set()

    def catch_up(self) -> None:
        request = self.site.requests.of(self.browser)
        if self._asked_for and not request and not self.still_here(self._asked_for):
            self.page.toast(_("The answer was no."))
        self._asked_for = request.person if request else ""

    def buttons(self) -> Child:
        moved = self.site.address.earlier is not None and not self.here and self._old_address()
        return [button(_("I have played here before"), "played_before"), moved]

    def banner(self) -> Child:
        """The request outlasts its dialog, since the answer may take hours."""
        request = not self.page.sheet and self.site.requests.of(self.browser)
        return request and banner(
            _("Waiting for a yes. Your number is {digits}.", digits=request.digits),
            button(_("Cancel"), "withdraw_request"),
        )

    def asks_about(self, namesakes: Sequence[Person]) -> bool:
        """Opens the question for a typed name that someone here already has, unless answered."""
        others = [p for p in namesakes if p.id not in self._denied and not self.still_here(p.id)]
        if others:
            self._choices, self.has_begun = others, True
            self.page.sheet = self._is_it_you
        return bool(others)

    def on_played_before(self, tap: Tap) -> None:
        self._choices = [person for person in self.seen_here() if not self.still_here(person.id)]
        self._chosen, self.has_begun = "", True
        self.page.sheet = self._who_are_you

    def on_give_name(self, tap: Tap) -> None:
        called = self.people.called(tap.text("name"))
        require(called, Why.NO_SUCH_PLAYER if tap.text("name").strip() else Why.NAME_MISSING)
        self._choices = [*filter(self.belongs_here, called)] or called
        if len(self._choices) == 1:
            self._choose(self._choices[0])
        else:
            self.page.sheet = self._which_one

    def on_i_am(self, tap: Tap) -> None:
        require(tap.number < len(self._choices), Why.TOO_LATE)
        self._choose(self._choices[tap.number])

    def on_someone_else(self, tap: Tap) -> None:
        self._denied.update(person.id for person in self._choices)
        self.page.sheet = None
        self.page.toast(_("Choose a name that tells you apart."), "name")

    async def on_give_code(self, tap: Tap) -> None:
        offer = self.site.offers.by_code(self.visit.visitor, tap.text("code"))
        await self.site.offers.take(self.visit.visitor, offer)
        self.page.sheet = None

    async def on_give_key(self, tap: Tap) -> None:
        await self.site.keys.come_back(self.visit.visitor, self._person, tap.text("key"))
        self.page.sheet = None

    def on_ask_for_a_yes(self, tap: Tap) -> None:
        self.site.requests.make(self.visit.visitor, self._person)
        self.page.sheet = self._waiting

    def on_withdraw_request(self, tap: Tap) -> None:
        self._asked_for = ""
        self.site.requests.withdraw(self.browser)

    @property
    def _person(self) -> Person:
        person = self.people.get(self._chosen)
        assert person is not None  # a record stays, even of someone who is deleted
        return person

    def _choose(self, person: Person) -> None:
        self._chosen = person.id
        if self.still_here(person.id):
            self.page.sheet = None
            self.page.toast(_("This device is already {name}'s.", name=name_of(person)))
        elif person.key_hash:
            self.page.sheet = self._by_key
        else:
            self.site.requests.make(self.visit.visitor, person)
            self.page.sheet = self._waiting

    def _who_are_you(self) -> Sheet:
        name = field(_("Your name"), "name", autocomplete="username")
        by_name = form("give_name", _("Go on"), tag("div", name, data_autofocus=True))
        named = [
            button(_("I am {name}", name=name_of(person)), "i_am", number, main=True)
            for number, person in enumerate(self._choices)
        ]
        first = [buttons(named), fold(_("Someone else"), by_name)] if named else by_name
        return Sheet(_("Who are you?"), [tag("div.way", first), self._other_ways()])

    def _which_one(self) -> Sheet:
        def row(number: int, person: Person) -> Child:
            first = person.device(next(iter(person.browsers), ""))
            about = tag(
                "small", device_name(first.agent), bool(first.since) and [" · ", ago(first.since)]
            )
            choose = button(_("That is me"), "i_am", number)
            return tag("li.entry", tag("span", tag("b", name_of(person)), about), choose)

        about = hint(_("Several have that name. Each is shown with the device that they began on."))
        rows = (row(*each) for each in enumerate(self._choices))
        return Sheet(_("Which one are you?"), [about, tag("ul.entries", rows)])

    def _is_it_you(self) -> Sheet:
        name = name_of(self._choices[0])
        answers = buttons(
            button(_("No, I am someone else"), "someone_else"),
            button(_("Yes, that is me"), "i_am", 0, main=True),
        )
        about = tag("p", _("There is already a {name} here.", name=name))
        return Sheet(_("Are you {name}?", name=name), [about, answers])

    def _by_key(self) -> Sheet | None:
        if self.still_here((person := self._person).id):
            return None
        ways = [
            form("give_key", _("Go on"), tag("div", key_of(person), data_autofocus=True)),
            [
                hint(_("Forgotten it?")),
                button(_("Ask my other device, or the host"), "ask_for_a_yes"),
            ],
        ]
        return Sheet(_("I am {name}", name=name_of(person)), [tag("div.way", w) for w in ways])

    def _waiting(self) -> Sheet | None:
        if (request := self.site.requests.of(self.browser)) is None:
            return None
        body = [
            tag("p", _("Open Sobremesa on your other device, and say yes to this number.")),
            tag("p.code", request.digits, translate="no"),
            tag("p", _("If you have lost it, tell the number to the host, who can say yes too.")),
            button(_("Cancel"), "withdraw_request"),
        ]
        title = _("I am {name}", name=name_of(self._person))
        return Sheet(title, [tag("div.way", body), self._other_ways()])

    def _other_ways(self) -> Child:
        code = field(
            _("Its code"),
            "code",
            autocomplete="off",
            autocapitalize="characters",
            spellcheck="false",
        )
        where = hint(_("On it, tap “Use on another device” in the lobby."))
        return tag(
            "div.way",
            fold(
                _("I have a code from my other device"), where, form("give_code", _("Go on"), code)
            ),
            hint(_("If you kept your private link in a chat, just open it.")),
            self._old_address(),
        )

    def _old_address(self) -> Child:
        href = self.visit.carry_href
        return href and link_button(_("I played at the earlier address"), href)
