"""What static/notices/notices.js says of this browser, and what it needs to be told."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import StrEnum, auto
from functools import lru_cache

from markupsafe import Markup
from nicegui import ui
from nicegui.events import GenericEventArguments

from core.basics.subscriber import Subscriber, Subscription
from core.fields import Json, of_type, read
from core.refusal import Refusal, Why, require
from ui.kit.markup import tag
from ui.site.device_names import is_inside_an_app
from ui.site.page import SitePage


class State(StrEnum):
    UNKNOWN = auto()
    INSECURE = auto()
    NEEDS_HOME_SCREEN = auto()
    UNSUPPORTED = auto()
    BLOCKED = auto()
    OFF = auto()
    STOPPED = auto()
    """Turned off on purpose."""
    ON = auto()

    @property
    def can_be_turned_on(self) -> bool:
        return self in (State.OFF, State.STOPPED)


class Receiver:
    """Its reports are no taps: nobody waits for them, and a lost one is nobody's loss."""

    def __init__(self, page: SitePage, match_id: str | None = None) -> None:
        self.browser, self.match_id = page.browser, match_id
        self.notices = page.visit.site.notices
        self.is_inside_an_app = is_inside_an_app(page.visit.visitor.agent)
        self.state = State.UNKNOWN
        self.was_offered = True
        self.refused: Refusal | None = None
        """Why the server did not take the browser's subscription."""
        self.test_arrived = False
        self.on_failure: Callable[[], None] = lambda: None
        """Called when someone has asked for notices, and will not get them on a closed page."""
        self._visit = page.visit
        self._page = page
        ui.on("receiver", self._hear)

    @property
    def connected(self) -> bool:
        return self._page.connected

    @property
    def subscriber(self) -> Subscriber | None:
        return self.notices.subscribers.get(self.browser) if self.notices else None

    def signals(self, waiting: Iterable[str]) -> Markup:
        """The ids of the matches that wait: for the badge, and to take the others' notices away."""
        key = None  # where there is no push, and empty until it has been made
        if self.notices and self.notices.may_subscribe(self.browser):
            key = self.notices.sender.public_key or ""
        return _signals(key, " ".join(waiting), subscribed=self.subscriber is not None)

    def redraw(self) -> None:
        self._page.refresh()

    async def _hear(self, message: GenericEventArguments) -> None:
        with suppress(Refusal):  # no page of ours sent it, or storage has logged why not
            report = of_type(message.args, dict, "report")
            if "looking" in report:
                self._look(looking=read(report, "looking", bool))
                return
            require(self._visit.may_tap(), Why.TOO_FAST)
            if "arrived" in report:
                self.test_arrived = True
            else:
                await self._take(report)
            self.redraw()

    def _look(self, *, looking: bool) -> None:
        if self.notices and self.match_id:
            self.notices.attention.report(self, self.match_id, looking=looking)

    async def _take(self, report: Json) -> None:
        state, offered = read(report, "state", str), read(report, "offered", bool)
        require(state in list(State), Why.MALFORMED, field="state")
        self.refused = None
        try:
            await self._follow(State(state), report.get("subscription"))
        except Refusal as refusal:
            self.refused = refusal
        self.state, self.was_offered = State(state), offered
        if report.get("asked") is True and not (self.state is State.ON and self.subscriber):
            self.on_failure()

    async def _follow(self, state: State, given: object) -> None:
        if self.notices is None:
            return
        if given is not None:
            await self.notices.subscribe(
                self.browser, read_subscription(given), self._visit.language
            )
        elif state in (State.STOPPED, State.BLOCKED):
            # Not for merely having none: Safari may share its cookie with the home-screen app.
            await self.notices.subscribers.remove(self.browser)
        # Before anyone asks, since Safari subscribes only inside the tap itself.
        able = state.can_be_turned_on or state is State.ON
        if able and self.notices.may_subscribe(self.browser):
            await self.notices.sender.make_key()


@lru_cache(64)
def _signals(key: str | None, waiting: str, *, subscribed: bool) -> Markup:
    return tag(
        "data", id="receiver", data_key=key, data_subscribed=subscribed, data_waiting=waiting
    )


def read_subscription(given: object) -> Subscription:
    fields = of_type(given, dict, "subscription")
    keys = read(fields, "keys", dict)
    endpoint = read(fields, "endpoint", str)
    return Subscription(endpoint, read(keys, "p256dh", str), read(keys, "auth", str))
