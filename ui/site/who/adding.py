"""Letting another device of mine in: by showing it a code, or by saying yes to its request."""

from dataclasses import replace
from functools import partial

from core import limits
from core.basics.person import Person
from core.people.offers import Offer
from core.people.requests import Request
from core.refusal import Why, require
from ui.kit.controls import Sheet, banner, button, form, hint
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.device_names import asks_to_be, device_name, is_inside_an_app, name_of
from ui.site.invite import hand_over, qr_code
from ui.site.paths import device_link_path
from ui.site.who.part import WhoPart, key_of

_REQUESTS_SHOWN = 2


class Adding(WhoPart):
    def button(self) -> Child:
        return bool(self.here) and button(_("Use on another device"), "another_device")

    def requests(self) -> Child:
        return [
            banner(
                self._asks(request),
                button(_("That is not me"), "say_no", request.id),
                button(_("That is me"), "ask_say_yes", request.id),
            )
            for request in self.site.requests.put_to(self.browser)[-_REQUESTS_SHOWN:]
        ]

    def way_out_of_an_app(self) -> Child:
        """The stylesheet hides it in a home-screen app, which an iPhone names the same."""
        if not is_inside_an_app(self.visit.visitor.agent):
            return None
        if not self.here:
            words = _("You are inside another app. Its menu can open this in your usual browser.")
            return tag("div.in-app", banner(words))
        leave = button(_("Go on in my browser"), "another_device")
        return tag("div.in-app", banner(_("Only this app knows that you are you."), leave))

    async def on_another_device(self, tap: Tap) -> None:
        if len(here := self.here) == 1:
            await self._show_code(here[0])
        else:
            self.page.sheet = self._whose

    async def on_show_code(self, tap: Tap) -> None:
        visitor, devices = self.visit.visitor, self.site.devices
        await self._show_code(await devices.allow_adding(visitor, tap.value, tap.text("key")))

    def on_ask_say_yes(self, tap: Tap) -> None:
        require(self._request(tap.value), Why.REQUEST_GONE)
        self.page.sheet = partial(self._question, tap.value)

    async def on_say_yes(self, tap: Tap) -> None:
        if request := self._request(tap.value):
            await self.site.devices.allow_adding(
                self.visit.visitor, request.person, tap.text("key")
            )
        await self.site.requests.answer(self.browser, tap.value, yes=True)

    async def on_say_no(self, tap: Tap) -> None:
        await self.site.requests.answer(self.browser, tap.value, yes=False)

    async def _show_code(self, person: Person) -> None:
        def with_choices(now: Person) -> Person:
            return replace(now, preferences={**self.visit.choices, **now.preferences})

        await self.site.devices.change(self.browser, person.id, with_choices)
        self.page.sheet = partial(self._code, self.site.offers.make(person))

    def _request(self, request_id: str) -> Request | None:
        put = self.site.requests.put_to(self.browser)
        return next((request for request in put if request.id == request_id), None)

    def _asks(self, request: Request) -> str:
        name = self.people.own(self.browser, request.person).name
        return asks_to_be(request.visitor.agent, name, request.digits)

    def _key(self, person: Person) -> Child:
        return self.site.devices.needs_key_to_add(self.browser, person) and key_of(person)

    def _question(self, request_id: str) -> Sheet | None:
        if (request := self._request(request_id)) is None:
            return None
        warning = _("Say yes only if you are holding that device, and it shows this number.")
        body = [
            tag("p.code", request.digits, translate="no"),
            tag("p.warning", warning),
            self._key(self.people.own(self.browser, request.person)),
        ]
        title = device_name(request.visitor.agent)
        return Sheet(title, form("say_yes", _("Yes, let it in"), body, value=request_id))

    def _whose(self) -> Sheet | None:
        def way(person: Person) -> Child:
            label = _("I am {name}", name=name_of(person))
            asked = form("show_code", label, self._key(person), value=person.id)
            return tag("div.way", asked, id=f"code-for-{person.id}")

        about = tag(
            "p", _("The other device gets all of that person's matches, and plays as them.")
        )
        return (
            Sheet(_("Use on another device"), [about, map(way, self.here)]) if self.here else None
        )

    def _code(self, offer: Offer) -> Sheet | None:
        if (person := self.still_here(offer.person)) is None:
            return None
        title = _("Use on another device")
        if offer.taken_by:
            device = device_name(person.device(offer.taken_by).agent)
            done = tag(
                "p", _("{device} is in, with all your matches.", device=device), role="status"
            )
            return Sheet(title, [done, button(_("Done"), "close", main=True)])
        if not offer.is_open:
            return Sheet(title, tag("p", _("That code has expired."), role="status"))
        link = self.visit.url(device_link_path(offer.secret))
        warning = _(
            "Whoever uses this plays as {name}. It works once, for up to {minutes} minutes.",
            name=name_of(person),
            minutes=limits.PROOF_MINUTES,
        )
        in_app = is_inside_an_app(self.visit.visitor.agent)
        body = [
            tag("p.warning", warning),
            tag("p", _("Copy the link, and paste it in your usual browser."))
            if in_app
            else qr_code(self.visit, link),
            hand_over(link),
            hint(_("Or, on the other device, tap “I have played here before” and type:")),
            tag("p.code", f"{offer.code[:4]} {offer.code[4:]}".upper(), translate="no"),
        ]
        return Sheet(title, body)
