"""Real fingers and real keyboards are less tidy than a script."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, centre
from tests.browser.tables import words_table


def touch(player, *steps):
    """Each step is a kind of touch event, and the fingers that it is about."""
    screen = player.context.new_cdp_session(player.page)
    for kind, fingers in steps:
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    player.settle()


@pytest.fixture
def typist(server, person):
    return words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))[1]


@pytest.mark.parametrize("name", ["F8", "A1", "O15"])
def test_a_square_stays_under_the_finger_as_the_board_zooms(words, name):
    _, player, _ = words
    x, y = centre(player.square(name))
    for _ in range(2):
        player.page.touchscreen.tap(x - 5, y + 5)
        player.settle()
    expect(player.find("#cursor")).to_contain_text(f"↓{name} ")
    assert player.square(name).bounding_box()["width"] > 40


def test_zooming_out_lasts_and_a_panned_view_stays(words):
    link, player, _ = words
    player.square("L11").tap()
    player.settle()
    player.find(".viewport").evaluate("view => view.scrollTo(0, 0)")
    player.press("unseen")
    player.press("close")
    expect(player.square("A1")).to_be_in_viewport()
    player.find('[data-local="zoom"]').tap()
    player.visit(link).lay("C3")
    assert player.square("H8").bounding_box()["width"] < 24


def test_a_tile_let_go_well_below_the_board_goes_back_to_the_rack(words):
    _, player, _ = words
    player.page.set_viewport_size({"width": 360, "height": 900})
    player.drag(player.find("#tile-0"), player.square("A15"), offset=(0, 40))
    player.settle()
    assert (player.trial, len(player.rack)) == ({}, 7)


def test_each_finger_is_followed_alone(words):
    _, player, _ = words
    rack, tile = player.rack, centre(player.find("#tile-0"))
    h8, o14 = (centre(player.square(name)) for name in ("H8", "O14"))
    player.page.evaluate("localStorage.wholeBoard = 'yes'")
    both = {0: h8, 1: o14}
    held = ("Start", {0: tile}), ("Move", {0: h8})
    touch(player, *held, ("Start", both), ("End", {1: o14}), ("End", {}))
    assert player.trial == {"H8": rack[0]}


def test_two_thumbs_that_overlap_and_slide_a_little_lay_two_tiles(words):
    _, player, _ = words
    rack, (one, two) = player.rack, (centre(player.find(f"#tile-{n}")) for n in (0, 5))
    player.square("H8").tap()
    slid = {0: (one[0] + 6, one[1] + 6), 1: two}
    steps = ("Start", {0: one}), ("Start", {0: one, 1: two}), ("Move", slid), ("End", {0: slid[0]})
    touch(player, *steps, ("End", {}))
    assert player.trial == {"H8": rack[0], "I8": rack[5]}


def test_a_tap_at_the_edge_of_a_square_is_the_squares_even_if_a_tile_claims_it(words):
    _, player, _ = words
    player.lay("H8")
    box = player.square("I8").bounding_box()
    point = {"clientX": box["x"] + 2, "clientY": box["y"] + 9}
    for kind in ("pointerdown", "pointerup"):  # iOS hands it to the nearest button
        player.find(".trial .tile").dispatch_event(kind, point)
    expect(player.find("#cursor")).to_contain_text("I8")
    assert list(player.trial) == ["H8"]


def test_typing_goes_on_after_a_click_a_drag_and_a_reload(typist):
    keys, rack = typist.page.keyboard, typist.rack
    keys.type(rack[:3])
    typist.find(".trial .tile").last.wait_for()
    typist.settle()
    typist.page.mouse.click(*centre(typist.square("J8")))
    keys.type(rack[3])
    typist.find("#tile-4").drag_to(typist.square("K8"))
    keys.type(rack[5])
    typist.settle()
    typist.visit(typist.page.url)
    keys.type(f"{rack[6]}\n")
    expect(typist.find(".word")).to_have_text(f"{rack[:2]}{rack[3:]}")
    expect(typist.control("withdraw")).to_be_visible()


def test_a_letter_that_i_lack_is_still_named_after_the_next_ones(typist):
    lacking = next(letter for letter in "SZXJQ" if letter not in typist.rack)
    typist.page.keyboard.type(typist.rack[0] + lacking + typist.rack[1])
    typist.settle()
    assert len(typist.trial) == 2
    typist.sees(f"Not on your rack: {lacking}.")


def test_an_android_keyboard_composes_a_word_and_takes_letters_back(words):
    _, player, _ = words
    rack, keyboard = player.rack, player.context.new_cdp_session(player.page)
    player.find('[data-local="keyboard"]').tap()

    def compose(*texts):
        for text in texts:
            ends = {"selectionStart": len(text), "selectionEnd": len(text)}
            keyboard.send("Input.imeSetComposition", {"text": text, **ends})
        player.settle()
        return "".join(letter for _, letter in sorted(player.trial.items()))

    assert compose(rack[:1], rack[:2].title(), rack[:3].lower()) == rack[:3]
    assert compose(rack[:2]) == rack[:2]
    vowel = next(letter for letter in rack[2:] if letter in "AEIOU")
    accented = "ÁÉÍÓÚ"["AEIOU".index(vowel)]
    assert compose(rack[:2] + vowel, rack[:2] + accented) == rack[:2] + vowel
    player.page.keyboard.insert_text(rack[:2] + accented)
    player.find("#typing").blur()
    player.find("#typing").focus()
    player.page.evaluate("document.execCommand('delete')")  # Backspace as key 229
    assert compose() == rack[:2]
