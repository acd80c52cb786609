"""Talk at the table. Those who watch can read it only if all who play let them."""

import time
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from core.live.table import Reaction
from core.matches import playing
from core.matches.match import Chair, Message
from core.refusal import Refusal, Why, require
from ui.kit.controls import Sheet, button, fold, hint
from ui.kit.language import _
from ui.kit.markup import Child, join, tag
from ui.kit.tap import Tap
from ui.kit.verbatim import Verbatim
from ui.table.base import TableBase
from ui.table.during import reactions
from ui.table.during.shared_device import who_is_it
from ui.table.names import names_of
from ui.table.part import Part

_IN_PANEL, _IN_SHEET = 12, 50
_BUBBLE_SECONDS = 6


class _Conversation(NamedTuple):
    first: int
    """The number of the first of these messages."""
    messages: tuple[Message, ...]
    chairs: tuple[Chair, ...]
    sent: int | None
    """How many this page has sent, so that it can tell a refusal. None if it cannot send."""
    has_unread: bool


class Chat(Part):
    def __init__(self, page: TableBase) -> None:
        super().__init__(page)
        self._heard = len(self.match.chat)
        self._read = 0 if self.match.seats_of(self.browser) else self._heard
        """On this page. The log keeps what a player has read, and nothing for a spectator."""
        self._bubble_until = 0.0
        self._sent = 0
        self._reactions: dict[int, Reaction] = {}
        # Lists grow at their end and keep their start, so that no line goes while it is read.
        self._panel_from = self._sheet_from = max(0, self._heard - _IN_PANEL)

    def catch_up(self) -> None:
        said = len(self.match.chat)
        if said > self._heard:
            self._heard, self._bubble_until = said, time.monotonic() + _BUBBLE_SECONDS
        elif self._bubble_until < time.monotonic():
            self._bubble_until = 0.0
        self._panel_from = max(self._panel_from, said - _IN_SHEET)
        fresh, latest = time.monotonic() - reactions.SECONDS, self.table.reactions.items()
        self._reactions = {chair: each for chair, each in latest if each.at > fresh}

    def unread(self) -> int:
        logged = (self.match.unread[seat] for seat in self.match.seats_of(self.browser))
        return max(0, min([len(self.match.chat) - self._read, *logged]))

    def bubble(self, seat: int) -> Markup | None:
        """What this seat has just said, for a game to put in its `.seat`. It fades by itself."""
        if reaction := self._reactions.get(self.match.chairs[seat].id):
            return reactions.shown(reaction)
        chat = self.match.chat
        if not (self._bubble_until and chat) or chat[-1].chair.id != self.match.chairs[seat].id:
            return None
        return tag("q.bubble", Verbatim(chat[-1].text), id=f"said-{len(chat)}", aria_hidden="true")

    def panel(self) -> Markup:
        """Beside the table, where the screen has room. The stylesheet hides an empty one."""
        if not (self.page.seats or self.match.chat_is_public):
            return join()
        return self.page.memo(_panel, self._since(self._panel_from))

    async def on_chat(self, tap: Tap) -> None:
        self._sheet_from = max(0, len(self.match.chat) - _IN_SHEET)
        self.page.sheet = self._sheet
        await self._mark_read(len(self.match.chat))

    async def on_read_chat(self, tap: Tap) -> None:
        """From static/table/reading.js, for what comes while the messages are in sight."""
        await self._mark_read(min(tap.number, len(self.match.chat)))

    async def on_share_chat(self, tap: Tap) -> None:
        if chair := self.page.chair:
            await self.table.do(playing.share_chat, self.browser, chair.id, shared=bool(tap.number))

    def on_send_reaction(self, tap: Tap) -> None:
        if (chair := self.page.chair) is None or tap.number >= len(reactions.REACTIONS):
            raise Refusal(Why.NOT_ALLOWED)
        require(self.page.visit.site.messages.take((self.match.id, chair.id)), Why.TOO_FAST)
        self.table.react(chair.id, tap.number)

    def on_earlier(self, tap: Tap) -> None:
        self._sheet_from = max(0, self._sheet_from - _IN_SHEET)

    async def on_say(self, tap: Tap) -> None:
        if (chair := self.page.chair) is None:
            raise Refusal(Why.NOT_ALLOWED)
        require(self.page.visit.site.messages.take((self.match.id, chair.id)), Why.TOO_FAST)
        await self.table.do(playing.say, self.browser, chair.id, tap.text("text"))
        self._sent += 1

    async def _mark_read(self, messages: int) -> None:
        self._read = max(self._read, messages)
        with suppress(Refusal):  # a full disk must not keep anyone from reading
            await self.table.do(playing.read_chat, self.browser, messages)

    def _sheet(self) -> Sheet:
        earlier = self._sheet_from > 0 and button(_("Show more"), "earlier")
        conversation = _draw(self._since(self._sheet_from), "sheet")
        if not (self.page.seats or self.match.chat_is_public):
            return Sheet(_("Chat"), tag("p", _("The players keep their chat to themselves.")))
        body = [tag("div", earlier), conversation, who_is_it(self.page) or self._sharing()]
        return Sheet(_("Chat"), body)

    def _sharing(self) -> Child:
        if (chair := self.page.chair) is None:
            return None
        if chair.id not in self.match.sharing_chat:
            about = hint(_("Only the players can read this."))
            return fold(_("Those who watch"), about, button(_("Let them read it"), "share_chat", 1))
        if self.match.chat_is_public:
            about = hint(_("Anyone with the table's link can read this."))
        else:
            about = hint(_("They can read it once every player lets them."))
        return fold(_("Those who watch"), about, button(_("Keep it private"), "share_chat", 0))

    def _since(self, first: int) -> _Conversation:
        sent = self._sent if self.page.chair and not self.page.is_anybodys else None
        match = self.match
        return _Conversation(first, match.chat[first:], match.chairs, sent, self.unread() > 0)


def _panel(conversation: _Conversation) -> Markup:
    return join(tag("h2", _("Chat")), _draw(conversation, "panel"))


def _draw(conversation: _Conversation, where: str) -> Markup:
    first, messages, chairs, sent, has_unread = conversation
    names = dict(zip((chair.id for chair in chairs), names_of(chairs), strict=True))
    lines = [
        tag(
            "p",
            tag("b", names.get(chair.id) or Verbatim(chair.name) or _("Someone")),
            " ",
            tag("bdi", text),
            id=f"{where}-line-{number}",
        )
        for number, (chair, text) in enumerate(messages, first)
    ]
    # Newest first, and turned over by the stylesheet, so that the list opens at its end.
    log = tag(
        "div.messages",
        lines[::-1] or hint(_("No messages yet.")),
        role="log",
        tabindex=0,
        data_live="read_chat",
        data_unread=has_unread and first + len(messages),
    )
    box = tag("input", name="text", aria_label=_("Message"), autocomplete="off")
    send = tag("button.button", _("Send"))
    return join(log, sent is not None and tag("form.say", box, send, data_do="say", data_sent=sent))
