"""This browser's other matches that wait for it: a quiet sign, and the way to the next."""

from markupsafe import Markup

from ui.kit.controls import link_button
from ui.kit.language import _, ngettext
from ui.kit.markup import Child, tag
from ui.site.paths import table_path
from ui.table.base import TableBase
from ui.table.part import Part


class OtherMatches(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self.waiting = self._find()
        """Their ids. The one that has waited longest is first."""
        inbox = self.table.services.inbox
        page.client.on_delete(inbox.watch(self.browser, self._look_again, but=self.match.id))

    def next_match(self) -> Child:
        if not self.waiting:
            return None
        link = self.page.visit.href(table_path(self.waiting[0]))
        return link_button(_("Next match"), link, main=True)

    def _look_again(self) -> None:
        before, self.waiting = self.waiting, self._find()
        if self.waiting != before:
            self.page.refresh()

    def _find(self) -> list[str]:
        waiting = self.page.visit.site.lobby.waiting_for(self.browser)
        return [summary["id"] for summary in waiting if summary["id"] != self.match.id]


def sign(count: int) -> Markup | None:
    """It lies over the way to the lobby."""
    if not count:
        return None
    words = ngettext(
        "{count} other match waits for you", "{count} other matches wait for you", count
    )
    return tag("b.elsewhere", count, role="img", aria_label=words)
