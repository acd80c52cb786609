"""A part of a circle's page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Concatenate, ParamSpec

from markupsafe import Markup
from nicegui import Client

from core.circles.entries import Entry
from core.circles.view import Account, CircleView
from core.refusal import Refusal, Why
from ui.kit.markup import Child, flags, tag
from ui.ledger.lines import name_on
from ui.ledger.marking import Marking
from ui.site.page import SitePage
from ui.site.visit import Visit
from ui.site.who.who import Who

P = ParamSpec("P")


class CircleBase(SitePage):
    def __init__(self, visit: Visit, client: Client, circle_id: str) -> None:
        super().__init__(visit, client)
        self.circle_id = circle_id
        self.inside: CircleView | None = None
        """Only while someone at this browser is a member."""
        self.holder: int | None = None
        """At a shared device, the account of the member who has said that they are holding it."""
        self.who = Who(self)
        circles = visit.site.lobby.circles
        self.marking = Marking(self, self.ledger, partial(circles.mark, circle_id, self.browser))

    def ledger(self) -> CircleView:
        """Whether or not anyone here is a member, and as it is at this instant."""
        circles = self.visit.site.lobby.circles
        view = circles.as_anyone(circles.get(self.circle_id), self.browser)
        return view if self.holder is None else view.held_by(self.holder)


class CirclePart:
    def __init__(self, page: CircleBase) -> None:
        self.page = page
        self.visit, self.lobby = page.visit, page.visit.site.lobby

    @property
    def view(self) -> CircleView:
        if self.page.inside is None:
            raise Refusal(Why.NOT_A_MEMBER)
        return self.page.inside

    async def do(
        self,
        decide: Callable[Concatenate[CircleView, P], Sequence[Entry]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """The dialog closes once it is done, or once someone else has got there first."""
        page = self.page

        def as_holder(view: CircleView) -> Sequence[Entry]:
            return decide(
                view if page.holder is None else view.held_by(page.holder), *args, **kwargs
            )

        try:
            await self.lobby.circles.do(page.circle_id, page.browser, as_holder)
        except Refusal as refusal:
            if refusal.code is Why.LEDGER_MOVED_ON:
                page.sheet = None
            raise
        page.sheet = None


def account_row(
    do: str, account: Account, about: Child, figure: Child, position: int = 0
) -> Markup:
    """A figure that opens into what is behind it."""
    label = tag("span", name_on(account), about and tag("small", about))
    opens = tag(
        "button.entry.opens",
        bool(position) and tag("i", position),
        label,
        tag("b", figure),
        type="button",
        data_do=do,
        data_value=account.number,
    )
    return tag("li" + flags(mine=account.is_mine), opens, id=f"{do}-{account.number}")
