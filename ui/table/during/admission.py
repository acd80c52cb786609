"""Someone else at my seat: claims to it, a link that lends it, and the guests that it has."""

from functools import partial

from markupsafe import Markup

from core.live import seat_links
from core.live.claims import Claim
from core.matches import admission
from core.matches.match import Chair, Status
from core.people.recognition import people_at
from core.refusal import Why, require
from ui.kit.controls import Sheet, banner, button, buttons, hint
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.site.device_names import device_name
from ui.site.guests import Guests, guest_name
from ui.site.invite import hand_over, qr_code
from ui.site.my_devices import MyDevices
from ui.site.paths import seat_link_path
from ui.site.returning import Returning
from ui.table.base import TableBase
from ui.table.part import Part


class Admission(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self.devices, self._returning, self._guests = MyDevices(page), Returning(page), Guests(page)
        self._people = self.table.services.people
        self._claiming = False
        page.parts += [self.devices, self._returning, self._guests]

    def catch_up(self) -> None:
        claim = self.table.claims.of(self.browser)
        if self._claiming and not claim and not self.page.seats:
            self.page.toast(_("Your request for the seat was not approved."))
        self._claiming = claim is not None

    def banners(self, for_spectators: Child = None) -> Markup:
        if not self.page.seats:
            return join(self._watching(for_spectators))
        newcomers = (
            self._newcomer(chair, place)
            for chair in self.match.chairs
            if chair.newcomers and self._people.owns(self.browser, chair)
            for place, guest in enumerate(chair.logged)
            if guest in chair.newcomers and self.browser not in self._people.browsers_of(guest)
        )
        claims = map(self._claim, self.table.claims.to_judge(self.browser))
        return join(claims, newcomers, self.devices.arrivals())

    def offer(self) -> Child:
        """Before the start, for whoever sat down in another browser."""
        return self.page.chair is None and self._returning.button()

    def on_my_seat(self, tap: Tap) -> None:
        self.page.sheet = self._ways_back

    def on_claim(self, tap: Tap) -> None:
        self.table.claims.make(self.browser, tap.number, self.page.visit.visitor.agent)
        self.page.sheet = None

    def on_withdraw_claim(self, tap: Tap) -> None:
        self._claiming = False
        self.table.claims.withdraw(self.browser)

    async def on_approve(self, tap: Tap) -> None:
        await self.table.claims.answer(self.browser, tap.value, approve=True)

    async def on_deny(self, tap: Tap) -> None:
        await self.table.claims.answer(self.browser, tap.value, approve=False)

    async def on_trust(self, tap: Tap) -> None:
        chair, guest = self._named_in(tap)
        await self.table.do(admission.vouch, self.browser, chair.id, guest)

    def on_ask_revoke(self, tap: Tap) -> None:
        chair, guest = self._named_in(tap)
        for person in people_at(self._people, self.browser):
            if chair.logged[0] in person.ids:
                self._guests.ask(person.id, guest)

    async def on_move_seat(self, tap: Tap) -> None:
        secret = await seat_links.issue(await self.table.whole(), self.browser, tap.number)
        link = self.page.visit.url(seat_link_path(self.match.id, tap.number, secret))
        self.page.sheet = partial(self._private_link, tap.number, link)

    def _watching(self, for_spectators: Child) -> Child:
        if claim := self.table.claims.of(self.browser):
            asked = _(
                "You have asked for {name}'s seat. Tell whoever approves it your number: {code}.",
                name=self._name(claim.chair),
                code=claim.code,
            )
            is_open = self.table.is_present(self.match.chair(claim.chair))
            elsewhere = _("That seat is open in another browser. Approve it there, or close it.")
            return banner(
                f"{asked} {elsewhere}" if is_open else asked, button(_("Cancel"), "withdraw_claim")
            )
        if self.match.status in (Status.PLAYING, Status.OVER):
            return banner(_("You are watching."), for_spectators, self._returning.button())
        return None

    def _claim(self, claim: Claim) -> Markup:
        asks = _(
            "{device} asks for {name}'s seat. Its number is {code}.",
            device=device_name(claim.agent),
            name=self._name(claim.chair),
            code=claim.code,
        )
        return banner(
            asks,
            button(_("Refuse"), "deny", claim.id),
            button(_("Let them in"), "approve", claim.id),
        )

    def _newcomer(self, chair: Chair, place: int) -> Markup:
        """A guest is named to the page by their place, so that no id is sent."""
        told = _(
            "{name}'s seat has been opened in another browser: {device}.",
            name=self._name(chair.id),
            device=guest_name(self._people, chair.logged[place]),
        )
        named = f"{chair.id} {place}"
        return banner(
            told,
            button(_("That was me"), "trust", named),
            button(_("Remove it"), "ask_revoke", named),
        )

    def _ways_back(self) -> Sheet | None:
        if self.page.seats:
            return None
        people = [chair for chair in self.match.chairs if not chair.computer]
        claims = (button(_("I am {name}", name=self._name(c.id)), "claim", c.id) for c in people)
        opponent: Child = hint(_("They let you into this one seat.")), buttons(claims)
        if self.match.has_computer and len(people) == 1:
            opponent = hint(_("The computer cannot vouch for you."))
        return self._returning.sheet(keys=self.match.game.keyed, opponent=opponent)

    def _private_link(self, chair_id: int, link: str) -> Sheet | None:
        chair = next((chair for chair in self.match.chairs if chair.id == chair_id), None)
        if chair is None or self.browser not in chair.browsers:
            return None
        warning = _(
            "Do not share this link: whoever opens it plays {name}'s seat in this match.",
            name=self._name(chair_id),
        )
        once = hint(_("It works once. Any earlier link to this seat has stopped working."))
        body = [tag("p.warning", warning), once, qr_code(link), hand_over(link)]
        return Sheet(_("A link to this seat only"), body)

    def _name(self, chair_id: int) -> str:
        return self.page.names[self.match.seat_of(chair_id)]

    def _named_in(self, tap: Tap) -> tuple[Chair, str]:
        chair_id, place = tap.numbers(2)
        chair = self.match.chair(chair_id)
        require(self._people.owns(self.browser, chair), Why.NOT_ALLOWED)
        require(0 < place < len(chair.logged), Why.TOO_LATE)
        return chair, chair.logged[place]
