"""Every screen is within everyone's reach: on a small phone, in large text, without a mouse."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import play_bolas, words_table

ON_ITS_SIDE = (640, 360), (915, 412)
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


def every_screen(server, person, **options):
    """Yields one person at each screen in turn, with its name."""
    me, other = person("Montserrat de Castell", **options), person("Biel")
    yield me.visit(server.url), "lobby"
    me.press("new")
    yield me, "new table"
    link = me.open_table(server.url, "bolas", players=2, clock=60, closure="others")
    yield me, "waiting room"
    yield person("Carme", **options).visit(link), "invitation"
    other.sit(link)
    expect(me.find(".draw")).to_be_visible()
    yield me, "seat draw"
    for player in (me, other):
        player.press("go_on")
    yield me, "playing bolas"
    play_bolas(server, link, [me, other], until=lambda match: match.resting)
    expect(me.find(".sums")).to_be_visible()
    yield me, "sums"
    play_bolas(server, link, [me, other])
    expect(me.find(".result")).to_be_visible()
    yield me, "result"
    yield me.visit(link.replace("/t/", "/replay/")), "bolas replay"

    link, first, _ = words_table(server, me, other)
    if first is other:
        other.press("ask_pass")
    for sheet in ("ask_exchange", "rules", "chat", "menu", "unseen"):
        me.press(sheet)
        yield me, sheet
        me.press("close")
    yield me, "playing words"
    me.lay("H8", "I8")
    yield me, "playing a word"
    me.press("place")
    other.press("accept")
    other.lay("J8")
    other.press("place")
    expect(me.control("accept")).to_be_visible()
    yield me, "playing the judge"
    me.choose("move_seat")
    yield me, "private link"
    me.press("close")
    me.choose("ask_resign")
    me.press("resign")
    yield me, "words result"
    yield me.visit(link.replace("/t/", "/replay/")), "words replay"
    yield me.visit(server.url), "lobby with matches"
    for path in ("/rules/bolas", "/nowhere"):
        me.page.goto(server.url + path)
        yield me, path


@pytest.mark.parametrize(("scheme", "locale"), [("light", "es"), ("dark", "ca")])
def test_every_screen_fits_a_phone_and_passes_axe(own_server, person, scheme, locale):
    options = {"color_scheme": scheme, "locale": locale, "reduced_motion": "reduce"}
    for me, screen in every_screen(own_server, person, **options):
        sideways, downwards = me.page.evaluate(OVERFLOW)
        assert (sideways, screen.startswith("playing") and downwards) == (0, 0), screen
        assert me.page.evaluate(TOO_SMALL) == [], screen
        serious = [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in Axe().run(me.page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == [], screen
        if screen.startswith("playing"):
            for width, height in (*ON_ITS_SIDE, (360, 640)):
                me.page.set_viewport_size({"width": width, "height": height})
                assert me.page.evaluate(OVERFLOW) == [0, 0], (screen, width)


def test_at_double_text_size_nothing_is_out_of_reach_and_pinch_zoom_is_allowed(own_server, person):
    for me, screen in every_screen(own_server, person, locale="ca"):
        me.page.add_style_tag(content="html { font-size: 200% }")
        assert (me.page.evaluate(OVERFLOW)[0], me.page.evaluate(CUT_OFF)) == (0, []), screen
        viewport = me.find('meta[name="viewport"]').get_attribute("content")
        assert viewport == "width=device-width, initial-scale=1"


def test_the_biggest_table_of_bolas_fits_a_phone(server, person):
    me = person("Ana", unique=True)
    me.open_table(server.url, "bolas", opponents="other", players=6, model=60, clock=60)
    me.press("go_on")
    expect(me.find(".stacks")).to_be_visible()
    assert me.page.evaluate(OVERFLOW) == [0, 0]
    assert min(me.find(".who").evaluate_all("all => all.map(name => name.offsetWidth)")) > 90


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
    tab_to(me, '[name="name"]').type(me.name)
    tab_to(me, '[name="key"]').type("a key")
    tab_to(me, '[name="opponents"]').press("ArrowRight")
    tab_to(me, '[name="hands"]').type("1\n")
    me.page.wait_for_url("**/t/*")
    tab_to(me.connected(), '[data-do="go_on"]').press("Enter")
    waiting_for_me = me.find('.playable, [data-do="rematch"]').first
    while waiting_for_me.get_attribute("data-do") == "play":
        expect(me.find(".status").get_by_role("status")).to_contain_text("play")
        tab_to(me, ".playable").press("Enter")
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
