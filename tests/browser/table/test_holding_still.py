"""Nothing moves under a finger, and nothing is too small, however the screen is held."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE, centre
from tests.browser.tables import bolas_table, play_a_word, words_table

PLACES = """() => [".viewport", ".rack", ".actions"].map((css) => {
  const { x, y, width, height } = document.querySelector(css).getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
})"""
COVERED = """() => [...document.querySelectorAll(".actions button, .slot, .viewport, .playable")]
  .filter((control) => control.checkVisibility())
  .filter((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const corners = [[left + 0.3 * (right - left), top + 6], [(left + right) / 2, bottom - 6]];
    return corners.some((point) => !control.contains(document.elementFromPoint(...point)));
  }).map((control) => control.outerHTML.slice(0, 80))"""
SMALL_PRINT = """() => [...document.querySelectorAll(".regions *")]
  .filter((e) => e.checkVisibility() && !e.closest(".board, .ball, .spoken, .for-readers"))
  .filter((e) => [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((e) => [e.textContent, parseFloat(getComputedStyle(e).fontSize)])
  .filter(([, size]) => size > 0 && size < 14)"""


def sized(person, name, size, **options):
    someone = person(name, PHONE | {"viewport": {"width": size[0], "height": size[1]}}, **options)
    someone.context.add_init_script(
        "addEventListener('DOMContentLoaded', () => {"
        f" document.documentElement.style.fontSize = '{size[2]}px' }})"
    )
    return someone


@pytest.mark.parametrize(
    "size", [(320, 568, 20.8), (375, 553, 20.8), (740, 320, 24), (512, 280, 16)], ids=str
)
def test_no_control_moves_or_is_covered_in_a_turn_of_words(server, person, size):
    _, one, other = words_table(
        server, *(sized(person, name, size, locale="ca") for name in ("Ana", "Biel"))
    )
    places = one.page.evaluate(PLACES)
    steps = (
        lambda: one.lay("H8"),
        lambda: one.lay("I8"),
        lambda: one.press("place"),
        lambda: other.press("accept") or other.lay("J8") or other.press("place"),
        lambda: one.control("accept").wait_for(),
        lambda: one.press("accept"),
    )
    for number, step in enumerate(steps):
        step()
        assert (one.page.evaluate(PLACES), one.page.evaluate(COVERED)) == (places, []), number
    assert places[0][2] >= 195
    if size[2] == 20.8:
        assert one.page.evaluate(SMALL_PRINT) == []


def test_large_print_reaches_all_of_a_table_of_bolas_on_a_small_phone(server, person):
    four = [sized(person, name, (320, 568, 20.8), unique=True, locale="ca") for name in "ABCD"]
    _, (mano, *_) = bolas_table(server, four)
    assert mano.page.evaluate(SMALL_PRINT) + mano.page.evaluate(COVERED) == []


def touch(session, kind, *points):
    touches = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(points)]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def test_a_second_finger_on_the_board_does_not_send_a_dragged_tile_astray(words):
    _, player, _ = words
    session = player.context.new_cdp_session(player.page)
    start, aim, stray = map(
        centre, (player.find(".rack .tile").first, player.square("L5"), player.square("B2"))
    )
    touch(session, "touchStart", start)
    touch(session, "touchMove", aim)
    touch(session, "touchStart", aim, stray)
    session.send(
        "Input.dispatchTouchEvent",
        {"type": "touchEnd", "touchPoints": [{"id": 1, "x": stray[0], "y": stray[1]}]},
    )
    touch(session, "touchEnd")
    player.settle()
    assert list(player.trial) == ["L5"]


def test_the_board_stays_under_a_dragged_tile_as_the_opponents_word_arrives(words):
    _, player, waiter = words
    waiter.lay("F6")
    session = waiter.context.new_cdp_session(waiter.page)
    start, aim = centre(waiter.square("F6")), centre(waiter.square("G6"))
    touch(session, "touchStart", start)
    touch(session, "touchMove", aim)
    player.lay("H8", "I8")
    player.press("place")
    waiter.control("accept").wait_for()
    touch(session, "touchEnd")
    waiter.settle()
    assert list(waiter.trial) == ["G6"]
    expect(waiter.find("html")).not_to_have_class(re.compile("zoomed"))


def test_every_quick_tap_in_the_look_back_counts_and_a_reload_keeps_the_step(server, words, person):
    link, one, other = words
    play_a_word(one, other, "H8", "I8")
    play_a_word(other, one, "J8")
    one.choose("ask_resign")
    one.press("resign")
    reader = person("", polite=False).visit(link.replace("/t/", "/replay/"))
    for _ in range(3):
        reader.page.touchscreen.tap(*centre(reader.control("forward")))
        reader.settle()
    expect(reader.page).to_have_url(re.compile(r"step=3$"))
    reader.page.reload()
    expect(reader.find(".stepper")).to_contain_text("3 / 3")


def test_back_closes_a_sheet_and_only_then_leaves_the_table(server, person):
    ana = person("Ana")
    link = ana.open_table(server.url, "apalabrados")
    ana.press("menu")
    ana.page.evaluate("history.back()")
    expect(ana.find("dialog")).to_have_count(0)
    ana.press("rules")
    ana.press("close")
    assert ana.page.url == link
    ana.page.evaluate("history.back()")
    ana.page.wait_for_url(lambda url: url != link)


def test_choosing_whom_to_invite_keeps_the_tiles_and_the_length(server, words):
    _, ana, _ = words
    ana.visit(server.url).find('[data-do="new"][data-value="apalabrados"]').click()
    ana.settle()
    ana.fill(tiles="ca", limit=50, players=4)
    ana.press("invite")
    chosen = ana.find("dialog input:checked").evaluate_all("all => all.map(e => e.value)")
    assert chosen[-3:] == ["ca", "50", "2"]


@pytest.mark.parametrize("locale", ["en", "es", "ca"])
def test_an_invitation_for_cents_is_one_screen_of_at_most_60_words(server, person, locale):
    link = person("Montserrat", unique=True).open_table(server.url, "bolas")
    guest = person("Biel", locale=locale).visit(link)
    assert len(guest.find("body").inner_text().split()) <= 60
    assert guest.page.evaluate("document.documentElement.scrollHeight") == 640
