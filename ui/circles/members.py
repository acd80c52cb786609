"""Who is in a circle, its link, and what its founder can change."""

from functools import partial

from markupsafe import Markup

from core.circles import members
from core.circles.view import Account, CircleView
from core.refusal import Why, require
from ui.circles.part import CirclePart
from ui.kit.controls import (
    Sheet,
    button,
    card,
    choice,
    confirmation,
    field,
    fold,
    form,
    hint,
)
from ui.kit.language import _, signed_euros
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.ledger.lines import name_on
from ui.site.invite import hand_over, qr_code
from ui.site.paths import circle_path


class Members(CirclePart):
    _about: int
    """The account that the open question is about."""

    def draw(self) -> Markup:
        return self.page.memo(self._card, self.view)

    def _card(self, view: CircleView) -> Markup:
        founder = view.i_am_founder and [
            button(_("Add someone by name"), "ask_add"),
            button(_("Rename the circle"), "ask_rename"),
            button(_("Replace the link"), "ask_new_link"),
            len(view.accounts) > 1 and button(_("Join two rows of one person"), "ask_merge"),
        ]
        awaited = (each for each in view.accounts if each.is_awaited)
        inside = [
            tag("ul.entries", map(self._row, (*view.members, *awaited))),
            tag("div", len(view.members) > 1 and self._invitation()),
            button(_("Show a QR code"), "qr"),
            founder,
            button(_("Add a member on this device"), "another_member"),
        ]
        return card(None, fold(_("Members ({count})", count=len(view.members)), inside))

    def welcome(self) -> Child:
        """Until someone else has joined, the page leads with its link."""
        return len(self.view.members) == 1 and card(_("Invite the others"), self._invitation())

    def on_qr(self, tap: Tap) -> None:
        self.page.sheet = lambda: Sheet(_("Scan to join"), qr_code(self.page.visit, self._link))

    def on_ask_add(self, tap: Tap) -> None:
        name = field(_("Their name"), "name", autocomplete="off")
        about = hint(_("They get a row in the ledger, which is theirs when they join."))
        self.page.sheet = lambda: Sheet(
            _("Add someone by name"), form("add", _("Add"), name, about)
        )

    async def on_add(self, tap: Tap) -> None:
        await self.do(members.add_by_name, tap.text("name"))

    def on_ask_rename(self, tap: Tap) -> None:
        name = field(_("The circle's name"), "circle", self.view.circle.name, autocomplete="off")
        self.page.sheet = lambda: Sheet(_("Rename the circle"), form("rename", _("Save"), name))

    async def on_rename(self, tap: Tap) -> None:
        await self.do(members.rename, tap.text("circle"))

    def on_ask_new_link(self, tap: Tap) -> None:
        about = _("The present link will stop working. Members stay members.")
        self.page.sheet = partial(
            confirmation, _("Replace the link?"), about, _("Replace the link"), "new_link"
        )

    async def on_new_link(self, tap: Tap) -> None:
        await self.do(members.replace_link)

    def on_ask_merge(self, tap: Tap) -> None:
        rows = {
            str(each.number): f"{name_on(each)} ({signed_euros(each.balance)})"
            for each in self.view.accounts
        }
        fields = [
            hint(_("Their balances and results are added up. You can undo it in the history.")),
            choice(_("This row"), "row", rows, ""),
            choice(_("is the same person as"), "into", rows, ""),
        ]
        title = _("Join two rows of one person")
        self.page.sheet = lambda: Sheet(title, form("merge", _("Join them"), fields))

    def on_merge(self, tap: Tap) -> None:
        view, marking = self.view, self.page.marking
        chosen = tap.text("row"), tap.text("into")
        require(all(chosen) and chosen[0] != chosen[1], Why.CHOOSE_TWO)
        row, into = (tap.whole(name, range(len(view.circle.rows))) for name in ("row", "into"))
        merge, moved = partial(members.merge, number=row, into=into), view.account(row).balance
        merge(view)  # refuses while the form is still open
        title, cents = _("Join two rows of one person"), {row: -moved, into: moved}
        marking.as_holder(
            partial(marking.ask, title, None, cents, _("Join them"), partial(marking.do, merge))
        )

    def on_ask_leave(self, tap: Tap) -> None:
        account = self._asking_about(tap)

        def question() -> Sheet:
            last = _(
                "You are its last member. Nobody else will be able to open its ledger or "
                "standings, and you only from this page's address."
            )
            about = last if len(self.view.members) == 1 else _what_stays(account)
            return confirmation(_("Leave the circle?"), about, _("Leave"), "leave")

        self.page.sheet = question

    async def on_leave(self, tap: Tap) -> None:
        await self.do(members.leave, self._about)
        self.page.go_to("/")

    def on_member(self, tap: Tap) -> None:
        account = self._asking_about(tap)
        name = name_on(account)
        body = [
            account.is_member
            and [
                button(_("Hand the circle over to {name}", name=name), "hand_over"),
                hint(_("Only its founder can rename it, replace its link and remove members.")),
            ],
            button(_("Remove {name}", name=name), "remove"),
            hint(
                _what_stays(account),
                not account.is_unclaimed and [" ", _("The circle gets a new link.")],
            ),
        ]
        self.page.sheet = lambda: Sheet(name, body)

    async def on_hand_over(self, tap: Tap) -> None:
        await self.do(members.hand_over, self._about)

    async def on_remove(self, tap: Tap) -> None:
        await self.do(members.remove, self._about)

    @property
    def _link(self) -> str:
        return self.visit.url(circle_path(self.page.circle_id, self.view.circle.secret))

    def _invitation(self) -> Child:
        return [
            hint(_("Anyone with this link can join. Paste it in the group's chat.")),
            hand_over(self._link, _("Join {circle}:", circle=Verbatim(self.view.circle.name))),
        ]

    def _asking_about(self, tap: Tap) -> Account:
        account = self.view.account(tap.number)
        self._about = account.number
        return account

    def _row(self, member: Account) -> Markup:
        founder = self.view.founder
        control: Child = self.view.i_am_founder and button(_("More"), "member", member.number)
        if member.is_mine:
            control = button(_("Leave"), "ask_leave", member.number)
        about = _("Founder") if member == founder else member.is_awaited and _("Has yet to join")
        name = tag("span", tag("b", name_on(member)), about and tag("small", about))
        return tag("li.entry", name, control, id=f"member-{member.number}")


def _what_stays(account: Account) -> str:
    return _(
        "The ledger keeps the row of {name}, with its balance of {amount}.",
        name=name_on(account),
        amount=signed_euros(account.balance),
    )
