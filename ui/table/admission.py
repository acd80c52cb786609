"""A seat in another browser: claiming it, moving it, and turning a newcomer out."""

from functools import partial

from markupsafe import Markup

from core.live import seat_links
from core.live.claims import Claim
from core.matches import admission
from core.matches.match import Chair, Status
from core.refusal import Refusal, Why
from ui.kit.controls import Sheet, button, buttons, form, hint
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.site.paths import seat_link_path
from ui.table.invite import hand_over, qr_code
from ui.table.part import Part


class Admission(Part):
    _claiming = False

    def catch_up(self) -> None:
        if self._claiming and not self.table.claims.of(self.browser):
            self._claiming = False
            if not self.page.seats:
                self.page.notify(_("Your request for the seat was not approved."))

    def banners(self) -> Markup:
        match, claims = self.match, self.table.claims
        held = [match.chairs[seat] for seat in match.seats_of(self.browser)]
        if not held:
            return join(self._watching())
        newcomers = (
            self._newcomer(chair, newer)
            for chair in held
            for newer in chair.newer_than(self.browser)
            if newer in chair.newcomers
        )
        return join(map(self._claim, claims.to_judge(self.browser)), newcomers)

    def offer(self) -> Child:
        """Before the start, for whoever sat down in another browser."""
        return self.page.chair is None and button(_("This is my seat"), "my_seat")

    def on_my_seat(self, tap: Tap) -> None:
        self.page.sheet = self._by_key if self.match.game.keyed else self._by_approval

    async def on_restore(self, tap: Tap) -> None:
        guest = await self.page.identify.guest(self.match.game, tap)
        await self.restore(guest.player or "")
        self.page.sheet = None

    async def restore(self, player_id: str) -> None:
        await self.table.do(admission.restore, player_id, self.browser)

    def on_claim(self, tap: Tap) -> None:
        self.table.claims.make(self.browser, tap.number)
        self._claiming = True
        self.page.sheet = None

    async def on_approve(self, tap: Tap) -> None:
        await self.table.claims.answer(self.browser, tap.value, approve=True)

    async def on_deny(self, tap: Tap) -> None:
        await self.table.claims.answer(self.browser, tap.value, approve=False)

    async def on_trust(self, tap: Tap) -> None:
        chair, newer = self._named_in(tap)
        await self.table.do(admission.judge, self.browser, chair.id, newer, keep=True)

    async def on_revoke(self, tap: Tap) -> None:
        chair, newer = self._named_in(tap)
        await seat_links.revoke(await self.table.whole(), self.browser, chair.id, newer)
        if chair.player:
            await self.page.visit.site.players.forget(newer, chair.player)

    async def on_move_seat(self, tap: Tap) -> None:
        secret = await seat_links.issue(await self.table.whole(), self.browser, tap.number)
        link = self.page.visit.url(seat_link_path(self.match.id, tap.number, secret))
        self.page.sheet = partial(self._private_link, tap.number, link)

    def _watching(self) -> Child:
        if claim := self.table.claims.of(self.browser):
            if self.table.is_present(self.match.chair(claim.chair)):
                return _banner(
                    _("That seat is open in another browser. Approve it there, or close it.")
                )
            asked = _(
                "You have asked for {name}'s seat. Someone at the table must approve.",
                name=self._name(claim.chair),
            )
            return _banner(asked)
        if self.match.status in (Status.PLAYING, Status.OVER):
            return _banner(_("You are watching."), button(_("This is my seat"), "my_seat"))
        return None

    def _claim(self, claim: Claim) -> Markup:
        return _banner(
            _("Someone in another browser asks for {name}'s seat.", name=self._name(claim.chair)),
            button(_("Refuse"), "deny", claim.id),
            button(_("Let them in"), "approve", claim.id),
        )

    def _newcomer(self, chair: Chair, newer: str) -> Markup:
        return _banner(
            _("{name}'s seat has been opened in another browser.", name=self._name(chair.id)),
            button(_("That was me"), "trust", _place(chair, newer)),
            button(_("Remove it"), "revoke", _place(chair, newer)),
        )

    def _by_key(self) -> Sheet:
        about = _("Write the name and the key that you sat down with.")
        fields = tag("div", self.page.identify.fields(self.match.game, about=about))
        return Sheet(_("This is my seat"), form("restore", _("Play here"), fields))

    def _by_approval(self) -> Sheet:
        people = [chair for chair in self.match.chairs if not chair.computer]
        claims = (button(_("I am {name}", name=self._name(c.id)), "claim", c.id) for c in people)
        how = _(
            "Your opponent approves, or you do if your seat is still open in another browser. "
            "If nobody can, ask whoever runs this server for a link."
        )
        return Sheet(_("This is my seat"), [hint(how), buttons(claims)])

    def _private_link(self, chair_id: int, link: str) -> Sheet | None:
        chair = next((chair for chair in self.match.chairs if chair.id == chair_id), None)
        if chair is None or self.browser not in chair.browsers:
            return None
        warning = _("Do not share this link: whoever opens it plays as you. It works once.")
        others = (
            tag(
                "li.entry",
                tag("span", _("Browser {number}", number=chair.browsers.index(newer) + 1)),
                button(_("Remove it"), "revoke", _place(chair, newer)),
            )
            for newer in chair.newer_than(self.browser)
        )
        body = [
            tag("p.warning", warning),
            qr_code(link),
            hand_over(link),
            tag("ul.entries", others),
        ]
        return Sheet(_("Play on another device"), body)

    def _name(self, chair_id: int) -> str:
        return self.page.names[self.match.seat_of(chair_id)]

    def _named_in(self, tap: Tap) -> tuple[Chair, str]:
        chair_id, position = tap.numbers(2)
        chair = self.match.chair(chair_id)
        if position >= len(chair.browsers):
            raise Refusal(Why.TOO_LATE)
        return chair, chair.browsers[position]


def _place(chair: Chair, browser: str) -> str:
    """Names a browser to a page without sending its fingerprint."""
    return f"{chair.id} {chair.browsers.index(browser)}"


def _banner(text: str, *answers: Child) -> Markup:
    return tag("div.banner", tag("p", text, role="status"), answers)
