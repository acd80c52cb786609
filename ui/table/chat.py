"""Talk at the table. Those who watch can read it; those who play can write."""

from typing import NamedTuple

from markupsafe import Markup

from core.matches import playing
from core.matches.match import Chair, Message
from core.refusal import Refusal, Why, require
from ui.kit.controls import Sheet, button, hint
from ui.kit.language import _
from ui.kit.markup import join, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.names import names_of
from ui.table.part import Part

_IN_PANEL, _IN_SHEET = 12, 50


class _Conversation(NamedTuple):
    messages: tuple[Message, ...]
    chairs: tuple[Chair, ...]
    sent: int | None
    """How many this page has sent, so that its box clears after each. None if it cannot send."""


class Chat(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._read = len(self.match.chat)
        self._sent = 0
        self._shown = _IN_SHEET

    def catch_up(self) -> None:
        if self.page.sheet == self._sheet:
            self._read = len(self.match.chat)

    def unread(self) -> int:
        return len(self.match.chat) - self._read

    def panel(self) -> Markup:
        """Beside the table, where the screen has room."""
        return self.page.memo(_panel, self._latest(_IN_PANEL))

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
        return Sheet(_("Chat"), [tag("div", earlier), _draw(self._latest(self._shown))])

    def _latest(self, most: int) -> _Conversation:
        sent = self._sent if self.page.chair else None
        return _Conversation(self.match.chat[-most:], self.match.chairs, sent)


def _panel(conversation: _Conversation) -> Markup:
    return join(tag("h2", _("Chat")), _draw(conversation))


def _draw(conversation: _Conversation) -> Markup:
    messages, chairs, sent = conversation
    names = dict(zip((chair.id for chair in chairs), names_of(chairs), strict=True))
    # Newest first, and turned over by the stylesheet, so that the list opens at its end.
    lines = [
        tag("p", tag("b", names.get(chair.id, chair.name), dir="auto"), " ", tag("bdi", text))
        for chair, text in reversed(messages)
    ]
    box = tag("input", name="text", aria_label=_("Message"), autocomplete="off")
    send = tag("button.button", _("Send"))
    return join(
        tag("div.messages", lines or hint(_("No messages yet.")), role="log", tabindex=0),
        sent is not None and tag("form.say", box, send, data_do="say", data_sent=sent),
    )
