"""The same gestures give the same board, and the same text, at any network delay."""

from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, centre, square_name
from tests.browser.relay import Relay
from tests.browser.tables import play_a_word, words_table

# In one step, as a finger goes to the tile that it sees: the rack may be reordered at any moment.
FROM_SLOT = """([slot, to]) => {
  const from = document.getElementById(`slot-${slot}`);
  const { x, y } = from.getBoundingClientRect();
  const start = [x + 9, y + 9];
  const path = [["down", start], ...(to ? [["move", [x, y - 99]]] : []), ["up", to ?? start]];
  for (const [kind, [clientX, clientY]] of path) {
    const where = { bubbles: true, clientX, clientY, pointerId: 9, pointerType: "mouse" };
    from.dispatchEvent(new PointerEvent(`pointer${kind}`, where));
  }
}"""
NEAR_THE_STAR = [square_name((row, column)) for row in (6, 7, 8) for column in range(6, 10)]


def gesture_at_random(player, rng, letters, squares, slots):
    mouse, keys = player.page.mouse, player.page.keyboard
    kind = rng.choice(
        ["tile", "tile", "square", "square", "from rack", "from board", "letter", "key"]
    )
    target = rng.choice(rng.choice([squares, squares, slots]))
    if kind in ("tile", "from rack"):
        player.page.evaluate(FROM_SLOT, [rng.randrange(7), target if kind == "from rack" else None])
    elif kind == "square":
        mouse.click(*rng.choice(squares))
    elif kind == "from board":
        x, y = rng.choice(squares)
        mouse.move(x, y)
        mouse.down()
        mouse.move(x, y + 30)
        mouse.move(*target)
        mouse.up()
    else:
        keys.press(rng.choice(letters if kind == "letter" else ["Backspace", "Space", "ArrowLeft"]))


def boards_after(server, person, latency, seeds):
    link, first, player = words_table(server, person("Ana"), person("Biel", DESKTOP))
    if player.name == "Ana":
        first, player = player, first
        player.pass_the_turn()
    play_a_word(first, player, "H8", "I8")
    boards = []
    with closing(Relay(server.port, latency)) as relay:
        player.visit(link.replace(server.url, relay.url))
        squares = [centre(player.square(name)) for name in NEAR_THE_STAR]
        slots = [centre(slot) for slot in player.find(".rack .slot").all()]
        letters = sorted({letter for letter in player.rack if letter.isascii()})
        for rng in map(Random, seeds):
            player.find("#typing").focus()
            player.page.keyboard.press("Escape")
            for _ in range(30):
                gesture_at_random(player, rng, letters, squares, slots)
            player.settle()
            boards.append([player.rack, player.trial, player.tiles_in("#cursor")])
    return boards


@pytest.mark.tour
def test_random_taps_drags_and_keys_give_the_same_board_at_0_and_600_ms(server, person):
    near, far = (boards_after(server, person, latency, range(6)) for latency in (0, 0.6))
    assert near == far
    assert len({str(board) for board in near if board[1]}) > 3


@pytest.fixture
def far(server, words):
    link, player, opponent = words
    with closing(Relay(server.port)) as relay:
        yield relay, player.visit(link.replace(server.url, relay.url)), opponent


def test_a_square_and_four_tiles_spell_the_word_before_any_answer_has_come(far):
    relay, player, _ = far
    rack = player.rack
    relay.stall()
    player.square("H8").tap()
    for slot in (0, 1, 1, 2, 3):
        player.find(f"#slot-{slot}").tap()
    relay.resume()
    player.settle()
    assert player.trial == dict(zip(["H8", "I8", "J8", "K8"], rack, strict=False))


def test_what_i_type_straight_after_send_stays_and_a_refused_line_comes_back(far):
    relay, player, _ = far
    player.press("chat")
    box = player.find("dialog .say input")
    relay.stall()
    box.press_sequentially("one\ntwo\nthr")
    relay.resume()
    expect(player.find("dialog .messages p")).to_have_text(
        [f"{player.name} {t}" for t in ("two", "one")]
    )
    expect(box).to_have_value("thr")
    box.fill("x" * 301)
    player.press("say")
    player.sees("up to 300 characters")
    expect(box).to_have_value("x" * 301)
