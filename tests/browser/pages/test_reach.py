"""Every screen is within everyone's reach: on a small phone, in large text, without a mouse."""

import re
from operator import mul

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE
from tests.browser.screens import FLAWS, SIZES, every_screen
from tests.browser.tables import play_a_word, words_table
from ui.kit.head import LARGE_PRINT

ON_ITS_SIDE = (640, 360), (915, 412)
PRINT = "size => { document.documentElement.style.fontSize = size }"
TOO_SMALL = """() => [...document.querySelectorAll('button, a, .option, input:not(#typing)')]
  .filter(control => control.checkVisibility() && !control.closest('.board'))
  .filter(control => control.offsetWidth < 44 || control.offsetHeight < 44)
  .map(control => control.outerHTML)"""
OVERFLOW = """() => {
  const page = document.documentElement;
  return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
}"""
CUT_OFF = """() => [...document.querySelectorAll('button, a, input:not(#typing)')]
  .filter(control => control.checkVisibility() && !control.closest('.board'))
  .map(control => [control.outerHTML, control.getBoundingClientRect()])
  .filter(([_, box]) => box.left < 0 || box.right > 360.5)"""


def layout_flaws(page, screen):
    """Clipped, overlapping or sideways, at each size, in large print and in the usual."""
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for size in (LARGE_PRINT, ""):
            page.evaluate(PRINT, size)
            yield from ((width, size, flaw) for flaw in page.evaluate(FLAWS)[:2])
    page.set_viewport_size(PHONE["viewport"])


def phone_flaws(page, screen):
    """No control is smaller than a thumb, and no table scrolls, upright or on its side."""
    yield from page.evaluate(TOO_SMALL)
    if screen.startswith("playing"):
        for width, height in (*ON_ITS_SIDE, SIZES[0]):
            page.set_viewport_size({"width": width, "height": height})
            if page.evaluate(OVERFLOW) != [0, 0]:
                yield "scrolls", width


def axe_flaws(page, screen):
    for violation in Axe().run(page).response["violations"]:
        if violation["impact"] in ("serious", "critical"):
            yield violation["id"], [node["html"] for node in violation["nodes"]]


def double_size_flaws(page, screen):
    """At 200 % nothing is out of reach, and pinching can still zoom."""
    page.evaluate(PRINT, "200%")
    assert (page.evaluate(OVERFLOW)[0], page.evaluate(CUT_OFF)) == (0, []), screen
    if screen.startswith("playing"):
        for control in page.locator(".actions .button, .rack .slot, .playable").all():
            expect(control).to_be_in_viewport()
    page.evaluate(PRINT, "")
    viewport = page.locator('meta[name="viewport"]').get_attribute("content")
    return [] if viewport == "width=device-width, initial-scale=1" else [viewport]


# The walk costs more than the checks, so each does several. Catalan has the longest words.
@pytest.mark.parametrize(
    ("locale", "scheme", "checks"),
    [
        ("es", "light", (phone_flaws, axe_flaws, layout_flaws)),
        ("ca", "dark", (phone_flaws, axe_flaws, layout_flaws, double_size_flaws)),
        ("en", "light", (layout_flaws,)),
    ],
    ids=["es", "ca", "en"],
)
@pytest.mark.tour
def test_every_screen_fits_and_is_within_reach(own_server, person, locale, scheme, checks):
    found = [
        (screen, flaw)
        for me, screen in every_screen(own_server, person, locale=locale, color_scheme=scheme)
        for check in checks
        for flaw in check(me.page, screen)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("flaw", "style"),
    [
        ("sideways", ".games { width: 500px }"),
        ("clipped", ".game h2 { overflow: hidden; width: 40px; white-space: nowrap }"),
        ("overlapping", ".game h2 { margin-bottom: -2.4rem }"),
    ],
)
def test_a_flaw_that_is_put_in_is_found(server, person, flaw, style):
    page = person("Ana", {"viewport": PHONE["viewport"]}).visit(server.url).page
    page.add_style_tag(content=style)
    assert page.evaluate(FLAWS)[0][0] == flaw


def test_large_print_is_remembered_on_every_page_until_it_is_turned_off(server, person):
    ana = person("Ana").visit(server.url)
    ana.page.get_by_role("link", name="Large print").click()
    ana.page.goto(f"{server.url}/rules/bolas")
    expect(ana.find("html")).to_have_css("font-size", "20.8px")
    ana.page.get_by_role("link", name="Usual print").click()
    expect(ana.find("html")).to_have_css("font-size", "16px")


def test_forced_colours_keep_the_grid_and_the_chosen_option(server, person):
    me = person("Ana", forced_colors="active", color_scheme="dark").visit(server.url)
    me.press("new")
    paint = "all => all.map(each => getComputedStyle(each).backgroundColor)"
    assert contrast(*me.find('[name="opponents"] + span').evaluate_all(paint)) >= 3
    other = person("Biel")
    words_table(server, me, other)
    assert contrast(*me.find(".board, .squares i:not([class])").evaluate_all(paint)[:2]) >= 3
    # This is what keeps a browser's forced dark mode off the board.
    expect(other.find("html")).to_have_css("color-scheme", "light only")


def test_the_look_back_fits_a_narrow_window_beside_a_classic_scrollbar(server, words):
    link, player, _ = words
    player.choose("ask_resign")
    player.press("resign")
    player.visit(link.replace("/t/", "/replay/")).press("forward")
    player.page.add_style_tag(content="html { padding-right: 17px }")
    box, room = (player.find(css).bounding_box() for css in (".board", ".picture"))
    assert box["x"] + box["width"] <= room["x"] + room["width"]


def test_on_a_phone_the_look_back_is_one_screen_whose_stepper_never_moves(server, words):
    link, player, opponent = words
    play_a_word(player, opponent, "H8", "I8")
    opponent.choose("ask_resign")
    opponent.press("resign")
    player.visit(link.replace("/t/", "/replay/"))
    stepper = player.find(".stepper").bounding_box()
    for do in ("forward", "instead"):
        player.press(do)
        for part in (".board", ".others", ".advice", ".stepper"):
            expect(player.find(part)).to_be_in_viewport(ratio=1)
        assert player.find(".stepper").bounding_box() == stepper


def contrast(*colours):
    def luminance(colour):
        red, green, blue, *alpha = map(float, re.findall(r"[\d.]+", colour))
        light = (
            ((part * (alpha or [1])[0] / 255 + 0.055) / 1.055) ** 2.4 for part in (red, green, blue)
        )
        return sum(map(mul, (0.2126, 0.7152, 0.0722), light)) + 0.05

    return max(map(luminance, colours)) / min(map(luminance, colours))


def test_the_biggest_table_of_bolas_fits_a_phone(server, person):
    me = person("Ana", unique=True)
    me.open_table(server.url, "bolas", opponents="other", players=6, model=60, clock=60)
    expect(me.find(".stacks")).to_be_visible()
    assert me.page.evaluate(OVERFLOW) == [0, 0]
    assert min(me.find(".seat .name").evaluate_all("all => all.map(name => name.offsetWidth)")) > 90


def tab_to(person, css):
    for _ in range(40):
        if person.find(f":is({css}):focus").count():
            return person.page.keyboard
        person.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {css}")


def test_bolas_is_played_by_keyboard_alone_and_announced(server, person):
    me = person("Ana", DESKTOP, unique=True).visit(server.url)
    tab_to(me, '[data-value="bolas"]').press("Enter")
    me.settle()
    tab_to(me, '[name="opponents"]').press("ArrowRight")
    tab_to(me, '[name="name"]').type(me.name)
    tab_to(me, "summary").press("Enter")
    tab_to(me, '[name="hands"]').type("1\n")
    me.page.wait_for_url("**/t/*")
    me.connected()
    waiting_for_me = me.find('.playable, [data-do="rematch"]').first
    while waiting_for_me.get_attribute("data-do") == "play":
        expect(me.find(".status").get_by_role("status")).to_contain_text("play")
        expect(me.find(".playable:focus")).to_have_accessible_name(re.compile(r"Ball \d"))
        me.page.keyboard.press("Enter")
        me.settle()
    assert server.match(me.page.url).status == "over"


def test_apalabrados_is_played_by_keyboard_alone_and_announced(server, person):
    _, player, opponent = words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))
    word = player.rack[:2]
    keys = tab_to(player, "#typing")
    for key in ("ArrowUp", "ArrowUp", "Space"):
        keys.press(key)
    expect(player.find(".trial").get_by_role("status")).to_contain_text("H7 , down")
    keys.type(f"{word}\n")
    expect(opponent.find(".status").get_by_role("status")).to_contain_text(word)
    tab_to(opponent, '[data-do="accept"]').press("Enter")
    expect(player.find(".status").get_by_role("status")).to_contain_text(f"You played {word}")
    expect(opponent.find("#typing")).to_be_focused()
    for name in ("Menu", "Resign", "Resign"):
        control = opponent.page.get_by_role("button", name=name, exact=True).last
        while not control.evaluate("e => e === document.activeElement"):
            opponent.page.keyboard.press("Tab")
        opponent.page.keyboard.press("Enter")
        opponent.settle()
    expect(player.page.get_by_role("heading", name="You win!")).to_be_visible()
