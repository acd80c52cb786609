"""A page of this site."""

from ui.kit.page import Page
from ui.site.visit import Visit


class SitePage(Page):
    """The kit's page, with a visit that leads to the lobby and the players."""

    visit: Visit
