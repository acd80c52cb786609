"""People with a browser each, who do things the way a person would."""

import re

from playwright.sync_api import expect

from tests.placements import free_line

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 30_000
NO_MOMENT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html:root { --moment: 0ms }");
  document.adoptedStyleSheets = [sheet];
}"""
# No browser of ours may subscribe with its maker's real push service.
NO_PUSH_SERVICE = """if (window.PushManager) PushManager.prototype.subscribe = async () => {
  await Notification.requestPermission();
  throw new DOMException("No push service", "AbortError");
}"""

expect.set_options(timeout=PATIENCE)


def square_name(square):
    return f"{chr(ord('A') + square[1])}{square[0] + 1}"


class Person:
    def __init__(self, context, name):
        self.context = context
        self.name = name
        self.errors = []
        self.page = context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def another_tab(self, link):
        return Person(self.context, self.name).visit(link)

    def visit(self, link):
        self.page.goto(link)
        return self.connected()

    def connected(self):
        self.page.wait_for_function(
            "window.socket?.connected && !document.querySelector('.waking')"
        )
        return self

    def find(self, css):
        return self.page.locator(css)

    def control(self, do):
        """In the open dialog if there is one, since nothing behind it can be reached."""
        scope = "dialog " if self.find("dialog").count() else ""
        submit = f'form[data-do="{do}"] button:not([type="button"])'
        css = f'{scope}button[data-do="{do}"], {scope}{submit}'
        return self.find(css).locator("visible=true").first

    def press(self, do):
        self.control(do).wait_for()
        self.look()
        self.control(do).click()
        self.settle()

    def settle(self):
        """Wait for the server to have answered every tap."""
        expect(self.find("html")).not_to_have_class(re.compile("waiting"))

    def look(self):
        """Wait as a person would, until what has just changed on the screen can be aimed at."""
        self.page.wait_for_function("!document.querySelector('.waking, .waiting, .settling')")

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def fill(self, **fields):
        for name, value in fields.items():
            for more in self.find(f'details:not([open]):has([name="{name}"]) summary').all():
                more.click()
            if self.find(f'input[type=radio][name="{name}"]').count():
                self.find(f'input[name="{name}"][value="{value}"]').check()
            else:
                self.find(f'input[name="{name}"]:visible').fill(str(value))
            self.settle()

    def introduce(self):
        if self.find('input[name="who"]').count():
            known = self.find('label:has(input[name="who"])').filter(has_text=self.name)
            if known.count():
                known.first.click()
                return
            self.fill(who="other")
        self.fill(name=self.name)
        if self.find('input[name="key"]').count():
            self.fill(key=f"key of {self.name}")

    def open_table(self, url, game, **fields):
        self.visit(url)
        self.find(f'[data-do="new"][data-value="{game}"]').click()
        self.settle()
        self.introduce()
        self.fill(**fields)
        self.control("open").click()
        self.page.wait_for_url("**/t/*")
        return self.connected().page.url

    def sit(self, link):
        self.visit(link).introduce()
        self.press("sit")

    def choose(self, do):
        self.press("menu")
        self.press(do)

    @property
    def turn_number(self):
        return int(self.find("[data-turn]").get_attribute("data-turn"))

    @property
    def is_called(self):
        return self.find("[data-calling]").count() == 1

    def catch_up(self, turn_number):
        self.page.wait_for_function(
            "n => +document.querySelector('html:not(.waking) [data-turn]')?.dataset.turn >= n",
            arg=turn_number,
        )

    # Apalabrados

    @property
    def rack(self):
        return "".join(self.find(".rack .tile").all_text_contents())

    def square(self, name):
        return self.find(f'[data-square="{name}"]')

    def tiles_in(self, layer):
        return self.find(layer).evaluate_all(
            "all => Object.fromEntries(all.map(({style, textContent}) => ["
            "String.fromCharCode(64 + +style.gridColumnStart) + style.gridRowStart, textContent]))"
        )

    @property
    def trial(self):
        return self.tiles_in(".trial .tile")

    def lay(self, *squares):
        """Tap the first tile on the rack and then a square, for each square."""
        for name in squares:
            self.find(".rack .tile").first.click()
            self.square(name).click()
        self.settle()

    def pass_the_turn(self):
        self.press("ask_pass")
        self.press("pass")

    def lay_anywhere(self, count, rng):
        occupied = {(int(n[1:]) - 1, ord(n[0]) - ord("A")) for n in self.tiles_in(".tiles b")}
        self.lay(*map(square_name, free_line(occupied, min(count, len(self.rack)), rng)))

    def drag(self, source, target, offset=(0, 0)):
        """With a finger: real touch events, as the browser's own input pipeline makes them."""
        touch = self.context.new_cdp_session(self.page)
        (x0, y0), (x1, y1) = (centre(thing) for thing in (source, target))
        x1, y1 = x1 + offset[0], y1 + offset[1]
        path = [{"x": x0 + (x1 - x0) * n / 5, "y": y0 + (y1 - y0) * n / 5} for n in range(6)]
        for kind, point in zip(["touchStart"] + ["touchMove"] * 5, path, strict=True):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        touch.detach()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def in_turn_order(people):
    """For Apalabrados, just after the draw."""
    for person in people:
        person.catch_up(3)
    return sorted(people, key=lambda person: not person.is_called)
