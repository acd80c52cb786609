"""Typing four letters in the lobby, and choosing a game for the big screen that showed them."""

from contextlib import suppress

from core.live.codes import BigScreen, as_shown
from core.refusal import Refusal
from ui.kit.controls import banner
from ui.kit.language import _
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.site.invite import code_field
from ui.site.page import SitePage
from ui.site.paths import join_path, table_path


class CodeEntry:
    def __init__(self, page: SitePage, screen_code: str) -> None:
        self._page, self._lobby = page, page.visit.site.lobby
        self.screen: BigScreen | None = None
        """The one that the next table opened here is for."""
        with suppress(Refusal):  # then this is an ordinary lobby
            found = screen_code and self._lobby.codes.find(page.visit.visitor, screen_code)
            if not isinstance(found, str):
                self.screen = found
                page.client.on_delete(self._lobby.viewers.watch(as_shown(screen_code), page))

    def catch_up(self) -> None:
        if self.screen and self._page.connected and (chosen := self.screen.match_id):
            self.screen = None
            self._page.go_to(table_path(chosen))

    def draw(self) -> Child:
        if self.screen:
            return banner(_("Choose a game for the big screen."))
        go = tag("button.button", _("Go"))
        return tag(
            "form.by-code",
            code_field(_("Join with a code")),
            go,
            data_do="join_by_code",
            novalidate=True,
        )

    def on_join_by_code(self, tap: Tap) -> None:
        self._lobby.codes.find(self._page.visit.visitor, tap.text("letters"))
        self._page.go_to(join_path(as_shown(tap.text("letters"))))
