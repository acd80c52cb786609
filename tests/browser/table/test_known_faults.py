"""The faults of ../test_known_faults.py that only a real browser can show."""

from playwright.sync_api import expect

from tests.browser.people import DESKTOP, centre
from tests.browser.tables import bolas_table, play_a_word, words_table
from tests.server import Server

KNOWN_RACKS = """
import random
sample, racks = random.Random.sample, iter(["ÑEANOSL", "PELOTIN"])
random.Random.sample = lambda rng, items, count: (
    list(next(racks)) if isinstance(items, str) else sample(rng, items, count)
)
"""


def test_a_double_click_on_a_ball_plays_it_once(server, person):
    people = [
        person(name, DESKTOP | {"has_touch": True}, unique=True, twice=60)
        for name in ("Ana", "Biel")
    ]
    link, (mano, _) = bolas_table(server, people)
    ball = centre(mano.find(".playable").nth(2))
    mano.page.mouse.click(*ball)
    mano.page.evaluate("sessionStorage.gap = 60")
    mano.page.mouse.click(*ball)
    mano.settle()
    assert [event["seat"] for event in server.match(link).events if "ball" in event] == [0]
    expect(mano.find(".toast-text")).to_have_count(0)


def test_a_double_click_on_play_or_accept_does_not_press_the_button_that_comes_next(server, person):
    people = (person(name, DESKTOP | {"has_touch": True}, twice=100) for name in ("Ana", "Biel"))
    link, player, opponent = words_table(server, *people)
    player.lay("H8", "I8")
    for who, do in ((player, "place"), (opponent, "accept")):
        who.control(do).hover()
        for click in (1, 2):
            who.page.evaluate("gap => { sessionStorage.gap = gap }", 100 if click > 1 else 9000)
            who.page.mouse.down(click_count=click)
            who.page.mouse.up(click_count=click)
            who.settle()
    assert [event["type"] for event in server.match(link).events[3:]] == ["place", "accept", "draw"]


def test_a_tile_dropped_slightly_off_takes_the_nearest_free_square(words):
    _, player, opponent = words
    play_a_word(player, opponent, "H8", "I8")
    opponent.drag(opponent.find(".rack .tile").first, opponent.square("H8"), offset=(0, 7))
    opponent.settle()
    assert list(opponent.trial) == ["H9"]


def test_a_double_tap_on_a_button_does_not_zoom_the_page(words):
    _, player, _ = words
    box = player.control("shuffle").bounding_box()
    gesture = {"x": box["x"] + 20, "y": box["y"] + 20, "tapCount": 2, "gestureSourceType": "touch"}
    player.context.new_cdp_session(player.page).send("Input.synthesizeTapGesture", gesture)
    player.settle()
    assert player.page.evaluate("visualViewport.scale") == 1
    # Safari zooms on a double tap even where Chromium does not, unless it is told this.
    expect(player.find("html")).to_have_css("touch-action", "manipulation")


def test_an_enye_a_dead_key_a_combining_tilde_and_a_k_are_typed_as_meant(tmp_path, person):
    with Server(tmp_path, prelude=KNOWN_RACKS) as server:
        _, player, _ = words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))
        keys, system = player.page.keyboard, player.context.new_cdp_session(player.page)
        player.square("H8").click()
        keys.type("ñ")
        accent = {"text": "\N{ACUTE ACCENT}", "selectionStart": 1, "selectionEnd": 1}
        system.send("Input.imeSetComposition", accent)
        keys.insert_text("é")
        player.settle()
        assert player.trial == {"H8": "Ñ", "I8": "E"}

        for keystrokes in (["N", "\N{COMBINING TILDE}"], ["N\N{COMBINING TILDE}"]):
            keys.press("Escape")
            for text in keystrokes:
                keys.insert_text(text)
            player.settle()
            assert player.trial == {"H8": "Ñ"}

        keys.type("k")
        player.sees("There is no K tile in this game.")


def test_a_page_shows_the_present_turn_after_the_phone_slept(words):
    _, player, sleeper = words
    sleeper.context.set_offline(True)
    sleeper.page.evaluate("socket.io.engine.close()")
    expect(player.find(".presence.away")).to_have_count(1)
    player.pass_the_turn()
    assert not sleeper.is_called
    sleeper.context.set_offline(False)
    sleeper.sees("Your turn")
