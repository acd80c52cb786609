"""This device's notices: whether they work, why not, and what can be chosen."""

from markupsafe import Markup
from nicegui import background_tasks

from core.basics.subscriber import Subscriber
from core.notices.notices import Notices
from core.notices.sender import Answer
from core.refusal import Refusal, Why
from ui.kit.controls import button, hint, local_button
from ui.kit.language import N_, _
from ui.kit.markup import Child, join, tag
from ui.kit.refusals import explain
from ui.kit.tap import Tap
from ui.notices.receiver import Receiver, State

OBSTACLES = {
    State.INSECURE: N_(
        "Browsers allow notices only over HTTPS, and this address is plain HTTP. "
        "Ask whoever hosts Sobremesa to set up HTTPS."
    ),
    State.NEEDS_HOME_SCREEN: N_(
        "On an iPhone or iPad, notices need the home screen. Tap Share, then Add to Home Screen. "
        "Open Sobremesa from there, take your seat, and turn notices on in the menu."
    ),
    State.UNSUPPORTED: N_(
        "This browser cannot show notices. If you are inside another app or a private window, "
        "go on in your usual browser with “Use on another device”."
    ),
    State.BLOCKED: N_(
        "This browser blocks Sobremesa's notices. Allow them in its settings for this site, "
        "and reload the page."
    ),
}
_INSIDE_AN_APP = N_("This app cannot show notices, and your usual browser can.")
_ANSWERS = {
    Answer.TAKEN: N_("Your browser's push service took the test, but it has not arrived here yet."),
    Answer.GONE: N_("The push service no longer knows this device. Reload the page to renew it."),
    Answer.BUSY: N_("The push service has asked this server to wait. Try again later."),
    Answer.REFUSED: N_("The push service refused the test. The server's log tells the host why."),
    Answer.UNREACHABLE: N_("The server could not reach the push service. Try again later."),
}
_SENDING = N_("Sending…")


def turn_on_button(*, main: bool = False) -> Markup:
    return local_button(_("Notify me of my turn"), "notify", main=main)


class Choices:
    """A part for any page that has a `Receiver`."""

    def __init__(self, receiver: Receiver) -> None:
        self._receiver = receiver
        self._test: str | Refusal | None = None
        """How the last test went."""

    def draw(self) -> Markup:
        receiver = self._receiver
        if receiver.is_inside_an_app and receiver.state in (
            State.UNSUPPORTED,
            State.NEEDS_HOME_SCREEN,
        ):
            return join(
                tag("p", _(_INSIDE_AN_APP)), button(_("Go on in my browser"), "another_device")
            )
        if receiver.state in OBSTACLES:
            return tag("p", _(OBSTACLES[receiver.state]))
        if receiver.state is not State.ON:
            return join(tag("p", _("Notices are off on this device.")), turn_on_button(main=True))
        off = local_button(_("Turn notices off on this device"), "stop_notices")
        if subscriber := receiver.subscriber:
            about = tag("p", _("This device is told of your matches, even with the page closed."))
            return join(about, tag("div.menu", self._options(subscriber), off), self._result())
        about = tag("p", _("This device is told only while the match is open in a tab."))
        return join(about, self._result() or hint(self._why_no_push()), off)

    async def on_mute_match_notices(self, tap: Tap) -> None:
        browser, match_id = self._receiver.browser, self._receiver.match_id or ""
        await self._notices.subscribers.set_muted(browser, match_id, muted=bool(tap.number))

    async def on_chat_notices(self, tap: Tap) -> None:
        await self._notices.subscribers.set_chat(self._receiver.browser, wanted=bool(tap.number))

    def on_test_notice(self, tap: Tap) -> None:
        """In the background, since a page takes no move until its last tap is answered."""
        self._test, self._receiver.test_arrived = _SENDING, False
        background_tasks.create(self._send_test())

    @property
    def _notices(self) -> Notices:
        assert self._receiver.notices is not None
        return self._receiver.notices

    async def _send_test(self) -> None:
        try:
            self._test = _ANSWERS[await self._notices.test(self._receiver.browser)]
        except Refusal as refusal:
            self._test = Refusal(refusal.code)
        self._receiver.redraw()

    def _options(self, subscriber: Subscriber) -> Child:
        match_id, chat = self._receiver.match_id, subscriber.chat
        muted = match_id in subscriber.muted
        this_match = _("Unmute this match") if muted else _("Mute this match")
        talk = _("Mute chat messages") if chat else _("Unmute chat messages")
        return [
            bool(match_id) and button(this_match, "mute_match_notices", int(not muted)),
            button(talk, "chat_notices", int(not chat)),
            button(_("Send me a test"), "test_notice"),
        ]

    def _result(self) -> Child:
        if self._test is None:
            return None
        if self._receiver.test_arrived:
            text = _("The test has arrived. If you saw nothing, check Do Not Disturb.")
        else:
            text = explain(self._test) if isinstance(self._test, Refusal) else _(self._test)
        return tag("p.advice", text, role="status")

    def _why_no_push(self) -> str:
        if self._receiver.notices is None:
            return _("The host has turned off notices for closed pages.")
        if (refused := self._receiver.refused) is None:
            return _(
                "The browser did not reach its push service. "
                "Check that its settings allow push messages, and reload the page."
            )
        if refused.code is Why.MALFORMED:
            return _("This server does not know this browser's push service. Try another browser.")
        return explain(refused)
