"""This browser's circles, and the way to found one."""

from core.circles.circle import Circle
from core.circles.view import Account
from ui.kit.controls import amount, button, card, named_amounts
from ui.kit.language import _, ngettext, signed_euros
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.lobby.my_matches import entries
from ui.site.founding import Founding
from ui.site.page import SitePage
from ui.site.paths import circle_path


class MyCircles:
    def __init__(self, page: SitePage) -> None:
        self._visit, self._browser, self._founding = page.visit, page.browser, Founding(page)

    @property
    def parts(self) -> list[object]:
        return [self, self._founding]

    def draw(self) -> Child:
        circles = self._visit.site.lobby.circles
        rows = {
            circle.id: self._row(circle, self._state(circle))
            for circle in circles.of(self._browser)
        }
        for view in circles.owed_outside(self._browser):
            is_removed = any(each.is_removed for each in view.own)
            about = _("You have been removed") if is_removed else _("Not a member")
            figures = tag("span.figures", _balance(view.own))
            state = tag("span"), _shared_balances(view.own), tag("small", about), figures
            rows[view.circle.id] = self._row(view.circle, state)
        for circle in circles.inviting(self._browser):
            rows[circle.id] = self._row(circle, tag("span.chip.mine", _("Invitation")))
        return bool(rows) and card(_("My circles"), entries(rows.items()))

    def way_to_found(self) -> Child:
        return button(_("Found a circle"), "new_circle")

    def on_new_circle(self, tap: Tap) -> None:
        self._founding.begin(self._visit.site.people.on(self._browser))

    def _state(self, circle: Circle) -> Child:
        circles = self._visit.site.lobby.circles
        view = circles.view(circle.id, self._browser)
        members = ngettext("{count} member", "{count} members", len(view.members))
        free = circles.free_seats(circle, self._browser)
        seats = ngettext("{count} free seat", "{count} free seats", free)
        return (
            tag("span.chip.mine", seats) if free else tag("span"),
            _shared_balances(view.mine),
            tag("small", members),
            tag("span.figures", _balance(view.mine)),
        )

    def _row(self, circle: Circle, state: Child) -> Child:
        href = self._visit.href(circle_path(circle.id))
        return tag("a.entry.match", tag("b", Verbatim(circle.name)), state, href=href)


def _balance(mine: list[Account]) -> Child:
    return len(mine) == 1 and mine[0].balance != 0 and amount(signed_euros(mine[0].balance))


def _shared_balances(mine: list[Account]) -> Child:
    """On a shared tablet, each goes with its name."""
    each = named_amounts((Verbatim(a.name), signed_euros(a.balance)) for a in mine)
    return len(mine) > 1 and any(a.balance for a in mine) and tag("small.latest", each)
