"""All of this folder's parts, for a page to take as one."""

from ui.kit.markup import Child
from ui.site.page import SitePage
from ui.site.who.adding import Adding
from ui.site.who.own_link import OwnLink
from ui.site.who.removing import Removing
from ui.site.who.returning import Returning
from ui.site.who.welcome import Welcome


class Who:
    def __init__(self, page: SitePage) -> None:
        self.returning, self.adding, self.own_link = Returning(page), Adding(page), OwnLink(page)
        self._removing, self._welcome = Removing(page, self.own_link), Welcome(page)
        self.parts = [self.returning, self.adding, self.own_link, self._removing, self._welcome]
        page.client.on_delete(page.visit.site.lobby.viewers.watch(page.browser, page))

    def catch_up(self, *, at_a_table: bool = False) -> None:
        self.returning.catch_up()
        self._welcome.catch_up(quietly=at_a_table and not self.returning.has_begun)

    def banners(self) -> Child:
        return [self.adding.requests(), self._removing.arrivals(), self.returning.banner()]
