"""Someone who taps twice. The page's clock is the test's, so a busy machine changes no gap."""

from tests.browser.people import Person, centre

STEPPED_TIME = """{
  Date.now = () => Number(sessionStorage.now ?? 0);
  addEventListener("pointerdown", () => {
    sessionStorage.now = Date.now() + Number(sessionStorage.gap ?? 10_000);
    delete sessionStorage.gap;
  }, true);
}"""


class Hasty(Person):
    def __init__(self, context, name, gap):
        context.add_init_script(STEPPED_TIME)
        super().__init__(context, name)
        self.gap = gap
        self.sent, self.doubled = [], set()
        self.page.on("websocket", lambda socket: socket.on("framesent", self._note))

    def look(self):
        self.settle()

    def press(self, do):
        self.tap_twice(self.control(do))

    def tap_twice(self, control, *, leads_to=None):
        control.scroll_into_view_if_needed()
        point, name = centre(control), control.evaluate("e => e.dataset.do ?? e.form?.dataset.do")
        control.tap()
        if leads_to:
            self.page.wait_for_url(leads_to)
        self.connected().settle()
        before = len(self.sent), self.page.url
        self.tap_after(self.gap, point)
        assert (self.sent[before[0] :], self.page.url) == ([], before[1]), name
        self.doubled.add(name)

    def tap_after(self, gap, point):
        self.page.evaluate("gap => { sessionStorage.gap = gap }", gap)
        self.page.touchscreen.tap(*point)
        self.page.evaluate("new Promise(requestAnimationFrame)")  # by which its click has come
        self.settle()

    def _note(self, frame):
        if '\\"do\\"' in frame and '\\"sync\\"' not in frame:
            self.sent.append(frame)
