"""A page before its scripts have come, and as they come."""

from contextlib import contextmanager

from playwright.sync_api import expect

BOXES = """() => [...document.querySelectorAll(".regions *")].map((element) => {
  element.seenEarly ??= Boolean(document.querySelector(".waking"));
  const { x, y, width, height } = element.getBoundingClientRect();
  return [element.seenEarly, element.localName, x, y, width, height];
})"""


@contextmanager
def before_scripts(someone, link):
    held = []
    someone.page.route("**/*.js", lambda route: held.append(route))
    someone.page.goto(link, wait_until="commit")
    someone.find("html.waking .bar header").wait_for()
    yield
    someone.page.route("**/*.js", lambda route: route.continue_())
    for route in held:
        route.continue_()
    someone.connected().settle()


def test_a_guest_reads_types_and_taps_before_any_script_has_come(server, person):
    ana, biel = person("Ana"), person("Biel")
    link = ana.open_table(server.url, "apalabrados")
    with before_scripts(biel, link):
        biel.find('input[name="name"]').fill("Biel")
        biel.control("sit").dblclick()
        expect(biel.control("sit")).to_have_css("opacity", "0.7")
    ana.sees("Biel")
    expect(biel.find(".toast-text")).to_have_count(0)

    for page in (server.url, link):
        with before_scripts(biel, page):
            early = biel.page.evaluate(BOXES)
        assert biel.page.evaluate(BOXES) == early

    with before_scripts(biel, link):
        letter = biel.rack[0]
        biel.find(".rack .tile").first.tap()
        biel.square("H8").tap()
    assert biel.trial == {"H8": letter}
