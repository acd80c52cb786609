"""A page of this site."""

from ui.kit.page import Page
from ui.site.visit import Visit


class SitePage(Page):
    """The kit's page, with a visit that leads to the lobby and the players."""

    visit: Visit
    _watches_matches = False

    def watch_my_matches(self, *, open_tables: bool = False) -> None:
        """From now on it is drawn again whenever one of this browser's matches changes."""
        if not self._watches_matches:
            self._watches_matches = True
            inbox = self.visit.site.lobby.services.inbox
            self.client.on_delete(inbox.watch(self.browser, self.refresh, open_tables=open_tables))
            self.client.on_connect(self.refresh)
