"""The page at a circle's address. Whoever is not a member is drawn only their own money."""

import time
from collections.abc import Iterable

from nicegui import Client

from core.circles.view import CircleView
from ui.circles.history import History
from ui.circles.joining import Joining
from ui.circles.ledger import Ledger
from ui.circles.members import Members
from ui.circles.my_balance import my_balance
from ui.circles.notebook import Notebook
from ui.circles.part import CircleBase
from ui.circles.standings import Standings
from ui.circles.tables import Tables
from ui.kit.controls import banner, button, card
from ui.kit.head import Preview
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.navigation import language_switch, top_bar
from ui.kit.regions import Regions
from ui.kit.tap import Tap
from ui.kit.time_ago import present
from ui.kit.verbatim import Verbatim
from ui.ledger.lines import name_on
from ui.site.visit import Visit


class CirclePage(CircleBase):
    def __init__(self, visit: Visit, client: Client, circle_id: str, secret: str = "") -> None:
        super().__init__(visit, client, circle_id)
        lobby = visit.site.lobby
        self._circles, viewers = lobby.circles, lobby.viewers
        history, self._joining = History(self), Joining(self, secret)
        self._tables, self._members = Tables(self), Members(self)
        self._ledger, self._standings = Ledger(self, history), Standings(self, history)
        self.parts += [*self.who.parts, self._joining, *self._tables.parts, self._members, history]
        self.parts += [self._ledger, self.marking, Notebook(self), self._standings]
        inside = {
            "circle": [
                {"half": ["welcome", "own-money", "tables"]},
                {"half": ["standings", "ledger", "members"]},
            ]
        }
        self.build(["bar", {"page": ["banners", "room", inside, "foot"]}], self._preview)
        self.watch_my_matches()
        client.on_delete(viewers.watch(circle_id, self))
        client.on_connect(lambda: viewers.tell(circle_id))
        client.on_disconnect(lambda: viewers.tell(circle_id))

    def needs(self) -> Iterable[str]:
        return "lobby.css", "table.css", "between.css", "replay.css", "circles.css"

    def catch_up(self) -> None:
        was_inside, self._now = self.inside, int(time.time())
        is_member = self._circles.has_member(self._circles.get(self.circle_id), self.browser)
        view = self._circles.view(self.circle_id, self.browser) if is_member else None
        self._mine = view.mine if view else []
        if len(self._mine) < 2 or self.holder not in [each.number for each in self._mine]:
            self.holder = None
        self.inside = view.held_by(self.holder) if view and self.holder is not None else view
        if was_inside and not self.inside:
            self.sheet = None
        self._standings.catch_up()
        self.who.catch_up()

    def draw(self) -> Regions:
        frame = {"bar": top_bar(self.visit, self._title), "foot": language_switch(self.visit)}
        frame["banners"] = join(self.who.banners(), self.holder is not None and self._holding())
        if self.inside is None:
            return frame | {"room": self._joining.draw(), "signals": present(self._now)}
        if len(self.inside.mine) > 1:
            whose = (
                button(_("I am {name}", name=name_on(a)), "hold", a.number) for a in self._mine
            )
            return frame | {"room": card(_("Who is holding this device?"), tag("div.menu", whose))}
        return frame | {
            "welcome": join(self._members.welcome()),
            "tables": self._tables.draw(),
            "ledger": self._ledger.draw(),
            "own-money": join(self._balance(self.inside)),
            "standings": join(self._standings.draw()),
            "members": self._members.draw(),
            "signals": present(self._now),
        }

    def on_hold(self, tap: Tap) -> None:
        self.holder = tap.number if tap.value else None

    def _balance(self, view: CircleView) -> Child:
        """A circle that only plays words hears nothing of money."""
        circle = view.circle
        has_money = circle.marked or circle.has_gap or circle.all_time.curves
        return bool(has_money) and my_balance(
            view.held_by(view.me.number), self._joining.left_out()
        )

    def _holding(self) -> Child:
        assert self.inside is not None
        words = _("I am {name}", name=name_on(self.inside.me))
        return banner(words, button(_("Someone else"), "hold"))

    @property
    def _title(self) -> str:
        known = self.inside or self._joining.is_open
        return Verbatim(self._circles.get(self.circle_id).name) if known else "Sobremesa"

    def _preview(self) -> Preview:
        return Preview(self._title, _("A circle of people who play together."))
