"""My own link, which brings me back on any device: offering it, showing it and replacing it."""

from functools import partial

from core.basics.person import Person
from ui.kit.controls import Sheet, banner, button, card, form, hint, icon_button, local_button
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.device_names import name_of
from ui.site.invite import hand_over
from ui.site.paths import own_link_path
from ui.site.who.part import WhoPart, key_of


class OwnLink(WhoPart):
    def offer(self) -> Child:
        """After a first match, until it is answered. On a shared device it is only on My page."""
        if len(here := self.here) != 1 or (person := here[0]).link_hash is not None:
            return None
        has_played = any(self.people.index.finished_of(each, 1) for each in person.ids)
        return has_played and banner(
            _("If you lose this device, a private link brings you back."),
            button(_("Get my link"), "new_own_link", person.id),
            icon_button("close", _("No, thanks"), data_do="decline_own_link", data_value=person.id),
        )

    def card(self, person: Person) -> Child:
        about = hint(_("Kept in a chat with yourself, it brings you back on any device."))
        label = _("Replace my link") if person.link_hash else _("Get my link")
        return card(_("My private link"), about, button(label, "ask_own_link", person.id))

    def after_a_loss(self, person: Person) -> None:
        if person.link_hash:
            why = _("Your private link may be on that device. Whoever has it can come back in.")
            self.page.sheet = partial(self._question, person.id, why)

    async def on_ask_own_link(self, tap: Tap) -> None:
        person = self.people.own(self.browser, tap.value)
        if person.link_hash or self.site.devices.needs_key_to_add(self.browser, person):
            self.page.sheet = partial(self._question, person.id, "")
        else:
            await self.on_new_own_link(tap)

    async def on_new_own_link(self, tap: Tap) -> None:
        secret = await self.site.devices.new_link(self.visit.visitor, tap.value, tap.text("key"))
        self.page.sheet = partial(self._link, tap.value, self.visit.url(own_link_path(secret)))

    async def on_decline_own_link(self, tap: Tap) -> None:
        await self.site.devices.decline_link(self.browser, tap.value)

    def _question(self, person_id: str, why: str) -> Sheet | None:
        if (person := self.still_here(person_id)) is None:
            return None
        label = _("Replace my link") if person.link_hash else _("Get my link")
        body = [
            why and tag("p.warning", why),
            bool(person.link_hash) and tag("p", _("The link that you have now will stop working.")),
            self.site.keys.is_needed(self.browser, person) and key_of(person),
        ]
        return Sheet(_("My private link"), form("new_own_link", label, body, value=person.id))

    def _link(self, person_id: str, link: str) -> Sheet | None:
        if (person := self.still_here(person_id)) is None:
            return None
        warning = _(
            "Whoever opens it plays as {name}. Send it to nobody else.", name=name_of(person)
        )
        body = [
            tag("p", _("Send it to yourself in a chat now. It is shown only this once.")),
            tag("p.warning", warning),
            hand_over(link),
            local_button(_("Share"), "share", data_text=link),
        ]
        return Sheet(_("My private link"), body)
