"""Talk at the table. Those who watch can read it; those who play can write."""

from __future__ import annotations

from typing import TYPE_CHECKING

from markupsafe import Markup

from core import playing
from core.match import Message
from core.refusal import Refusal, Why, require
from ui.controls import Sheet, button, hint, icon_button
from ui.language import _
from ui.markup import join, tag
from ui.table.part import Part
from ui.tap import Tap

if TYPE_CHECKING:
    from ui.table.page import TablePage

_IN_PANEL, _IN_SHEET = 12, 50


class Chat(Part):
    def __init__(self, page: TablePage) -> None:
        super().__init__(page)
        self._read = len(self.match.chat)
        self._sent = 0
        self._shown = _IN_SHEET

    def button(self) -> Markup:
        if self.page.sheet == self._sheet:
            self._read = len(self.match.chat)
        unread = len(self.match.chat) - self._read
        return icon_button("chat", _("Chat"), unread > 0 and tag("b.badge", unread), data_do="chat")

    def panel(self) -> Markup:
        """Beside the table, where the screen has room."""
        return join(tag("h2", _("Chat")), self._conversation(_IN_PANEL))

    def on_chat(self, tap: Tap) -> None:
        self.page.sheet = self._sheet

    def on_earlier(self, tap: Tap) -> None:
        self._shown += _IN_SHEET

    async def on_say(self, tap: Tap) -> None:
        if (chair := self.page.chair) is None:
            raise Refusal(Why.NOT_ALLOWED)
        require(self.page.visit.site.messages.take((self.match.id, chair.id)), Why.TOO_FAST)
        await self.table.do(playing.say, self.browser, chair.id, tap.text("text"))
        self._sent += 1
        self._read = len(self.match.chat)

    def _sheet(self) -> Sheet:
        earlier = len(self.match.chat) > self._shown and button(_("Show more"), "earlier")
        return Sheet(_("Chat"), [tag("div", earlier), self._conversation(self._shown)])

    def _conversation(self, most: int) -> Markup:
        # Newest first, and turned over by the stylesheet, so that the list opens at its end.
        lines = [self._line(message) for message in reversed(self.match.chat[-most:])]
        box = tag("input", name="text", aria_label=_("Message"), autocomplete="off")
        send = tag("button.button", _("Send"))
        return join(
            tag("div.messages", lines or hint(_("No messages yet.")), role="log", tabindex=0),
            bool(self.page.chair)
            and tag("form.say", box, send, data_do="say", data_sent=self._sent),
        )

    def _line(self, message: Message) -> Markup:
        names = dict(zip((chair.id for chair in self.match.chairs), self.page.names, strict=True))
        name = names.get(message.chair.id, message.chair.name)
        return tag("p", tag("b", name, dir="auto"), " ", tag("bdi", message.text))
