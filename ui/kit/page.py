"""A page is a few regions of HTML, drawn from Python, and one handler for every tap.

A NiceGUI element for each square or ball costs three times the memory and CPU. So a page draws all
its regions on each change, and only those that differ are sent.
"""

import asyncio
import inspect
import logging
from collections.abc import Callable, Hashable, Iterable

from nicegui import Client, ui
from nicegui.events import GenericEventArguments

from core.refusal import Refusal, Why, require
from ui.kit.assets import EVERYTHING
from ui.kit.controls import Question, Sheet, icon_button
from ui.kit.handlers import handler_for, handlers_of
from ui.kit.head import Preview, page_body, page_head
from ui.kit.language import _, speaking
from ui.kit.markup import NOTHING, Child, offers_of, tag
from ui.kit.memo import Memo
from ui.kit.protocols import FaceLike, VisitLike
from ui.kit.refusals import explain, field_at_fault
from ui.kit.regions import Layout, Region, Regions, as_html, lay_out
from ui.kit.tap import Tap
from ui.kit.verbatim import unmarked

LIGHT = "sobremesa.light"
"""Where in its request's scope a page says that it loads light, by giving its language."""

_STILL_TRUE_LATER = Why.TOO_LATE, Why.NOT_SAVED, Why.TABLE_FULL
_ALWAYS_OFFERED = frozenset({"sync", "close"})

logger = logging.getLogger(__name__)


class Page:
    """Subclasses draw regions, and answer a tap on `do="x"` in `on_x`, here or in a part."""

    face: FaceLike | None = None

    def __init__(self, visit: VisitLike, client: Client) -> None:
        self.visit = visit
        self.client = client
        self.browser = visit.visitor.browser
        self.parts: list[object] = []
        self.sheet: Callable[[], Sheet | None] | None = None
        """Draws the open dialog, which closes when this returns None."""
        self.memo = Memo()
        self._regions: dict[str, Region] = {}
        self._toast = NOTHING
        self._toasts = 0
        self._refused_at: Hashable = None
        """The moment for which the toast holds, if it holds for only one."""
        self._asked_in: Hashable = None
        self._serial = 0
        self._behind = False
        self._one_at_a_time = asyncio.Lock()

    def catch_up(self) -> None:
        """Before each drawing: the one place, outside a tap, where a page's own state changes."""

    def draw(self) -> Regions:
        """Changes nothing. A region that is left out is drawn empty."""
        raise NotImplementedError

    def needs(self) -> Iterable[str]:
        """Its stylesheets and scripts in static/, beyond those that every page has."""
        return EVERYTHING

    def gestures(self) -> frozenset[str]:
        return frozenset()

    def moment(self) -> Hashable:
        """When this changes, a refusal's reason may no longer be true, and its toast goes."""
        return None

    def situation(self) -> Hashable:
        """When this changes, a `Question` that is open closes."""
        return None

    def over_sheet(self) -> Child:
        """What must stay in sight while a dialog covers the page."""
        return None

    def build(self, layout: Layout, preview: Callable[[], Preview]) -> None:
        handlers_of([self, *self.parts])  # a clash fails here, and not at someone's tap
        layout = [*layout, "sheet", "toast", "signals"]
        self._regions = lay_out(layout)
        self._paint()
        with speaking(self.visit.language):
            shown = preview()
            self.client.title = unmarked(shown.title)
            styles = tag("style", self.face.styles) if self.face and self.face.styles else NOTHING
            # As plain strings: NiceGUI adds its own HTML to these, which Markup would escape.
            ui.add_head_html(str(page_head(self.visit, shown, set(self.needs())) + styles))
            ui.add_body_html(str(page_body(self.visit, as_html(layout, self._regions))))
        self.client.request.scope[LIGHT] = self.visit.language
        ui.on("tap", self._on_message)

    @property
    def connected(self) -> bool:
        return self.client.has_socket_connection

    def refresh(self) -> None:
        """A page that is away catches up when it connects, and a busy one when it is done."""
        self._behind = True
        if self.connected and not self._one_at_a_time.locked():
            self._paint()

    def toast(self, message: str, field: str | None = None) -> None:
        self._toasts += 1
        self._refused_at = None
        self._toast = tag("p.toast-text", message, id=f"toast-{self._toasts}", data_field=field)

    def go_to(self, path: str) -> None:
        self.client.open(path)

    def on_close(self, tap: Tap) -> None:
        self.sheet = None

    def on_sync(self, tap: Tap) -> None:
        """Sent on waking and on reconnecting. The redraw after every tap is all that it needs."""

    def _paint(self) -> None:
        self._behind = False
        with speaking(self.visit.language):
            self.catch_up()
            self._drop_what_is_stale()
            drawn = self._draw_all()
        if unknown := drawn.keys() - self._regions.keys():
            raise LookupError(f"The layout has no region called {min(unknown)!r}")
        if "sheet" not in drawn:
            self.sheet = None
        for name, region in self._regions.items():
            region.show(drawn.get(name, NOTHING))

    def _drop_what_is_stale(self) -> None:
        if self._refused_at not in (None, self.moment()):
            self._toast = NOTHING
        if self.situation() != self._asked_in and self.sheet and isinstance(self.sheet(), Question):
            self.sheet = None
        self._asked_in = self.situation()

    def _draw_all(self) -> Regions:
        return self.draw() | self._draw_sheet_and_toast()

    def _draw_sheet_and_toast(self) -> Regions:
        sheet = self.sheet() if self.sheet else None
        if sheet is None:
            return {"toast": self._toast}
        close = icon_button("close", _("Close"), data_do="close")
        # A dialog covers the rest of the page, so the toast goes inside it.
        alerts = tag("div", self.over_sheet(), self._toast, role="alert")
        top = tag("header", tag("h2", sheet.title), close, alerts)
        body = tag("div.body", sheet.body, id=f"sheet-{sheet.title}", tabindex=0)
        return {"sheet": tag("dialog", top, body, aria_label=sheet.title)}

    async def _on_message(self, message: GenericEventArguments) -> None:
        try:
            tap = Tap.read(message.args)
        except Refusal:
            return  # no page of ours sent this, so there is nobody to explain it to
        async with self._one_at_a_time:
            if tap.serial <= self._serial or self.client.is_deleted:
                return
            if self._behind:  # a tap is judged by what is true now
                self._paint()
            with speaking(self.visit.language):
                await self._answer(tap)
            self._serial = tap.serial
            if not self.client.is_deleted:
                self._regions["signals"].props["serial"] = tap.serial
                self._paint()

    async def _answer(self, tap: Tap) -> None:
        self._toast = NOTHING
        if tap.follows > self._serial:
            self.toast(_("The connection dropped, and your last tap did not count."))
        try:
            require(self.visit.may_tap(), Why.TOO_FAST)
            require(self._offers(tap.do), Why.TOO_LATE)
            result = handler_for(tap.do, [self, *self.parts])(tap)
            if inspect.isawaitable(result):
                await result
        except Refusal as refusal:
            self.toast(explain(refusal, self.face), field_at_fault(refusal))
            self._refused_at = None if refusal.code in _STILL_TRUE_LATER else self.moment()
        except Exception:
            logger.exception("A tap on %r failed", tap.do[:40])
            self.toast(_("Something went wrong on the server. Try again."))

    def _offers(self, do: str) -> bool:
        """Only what is on this screen now: a control that is not drawn does not exist."""
        drawn = (offers_of(region.html) for region in self._regions.values())
        return any(do in offers for offers in (_ALWAYS_OFFERED, self.gestures(), *drawn))
