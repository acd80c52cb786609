"""Putting tiles on the board: by finger, by mouse and by keyboard."""

import re

from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import play_a_word, words_table


def first_on_rack(player):
    return player.find(".rack .tile").first


def test_a_finger_drags_a_tile_to_the_board_along_it_and_back_to_the_rack(words):
    _, player, _ = words
    rack = player.rack
    player.drag(first_on_rack(player), player.square("H8"))
    player.settle()
    assert player.trial == {"H8": rack[0]}
    player.drag(player.find(".trial .tile"), player.square("I9"))
    player.settle()
    assert player.trial == {"I9": rack[0]}
    player.drag(player.find(".trial .tile"), player.find(".rack .slot").last)
    player.settle()
    assert (player.trial, player.rack) == ({}, rack[1:] + rack[0])


def test_a_mouse_drags_a_tile_too(server, person):
    _, player, _ = words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))
    letter = player.rack[0]
    first_on_rack(player).drag_to(player.square("C3"))
    player.settle()
    assert player.trial == {"C3": letter}


def test_a_tap_picks_a_tile_another_places_it_and_a_third_takes_it_back(words):
    _, player, _ = words
    rack = player.rack
    first_on_rack(player).tap()
    player.square("H8").tap()
    player.settle()
    assert player.trial == {"H8": rack[0]}
    player.find(".trial .tile").tap()
    player.settle()
    assert (player.trial, player.rack, player.find("#cursor").count()) == ({}, rack, 0)


def test_after_a_square_is_tapped_tiles_follow_one_another_from_it(words):
    _, player, _ = words
    rack = player.rack
    player.square("H8").tap()
    player.settle()
    for slot in range(3):
        player.find(f"#tile-{slot}").tap()
    player.settle()
    assert player.trial == dict(zip(["H8", "I8", "J8"], rack, strict=False))


def test_a_word_is_typed_with_a_direction_backspace_and_enter(server, person):
    _, player, opponent = words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))
    rack = player.rack
    player.square("H7").click()
    expect(player.find("#cursor")).to_contain_text("→")
    player.square("H7").click()
    expect(player.find("#cursor")).to_contain_text("↓")
    player.page.keyboard.type(rack[:4].lower())
    player.page.keyboard.press("Backspace")
    player.page.keyboard.press("Enter")
    expect(opponent.find(".word")).to_have_text(rack[:3])
    assert opponent.tiles_in(".pending") == dict(zip(["H7", "H8", "H9"], rack, strict=False))


def test_the_score_or_the_fault_shows_as_i_place(server, words):
    link, player, _ = words
    player.lay("H8")
    player.sees("A word needs two letters or more.")
    player.lay("J8")
    player.sees("Leave no gaps in the word.")
    player.lay("I8")
    shown = re.search(r"(\d+) points", player.find(".status").inner_text())
    player.press("place")
    assert int(shown[1]) == server.match(link).state.pending.points


def test_a_tile_answers_before_the_server_does(words):
    _, player, _ = words
    player.page.evaluate("window.socket.emit = () => {}")
    first_on_rack(player).tap()
    expect(player.find(".picked")).to_have_count(1)
    player.square("H8").tap()
    assert list(player.trial) == ["H8"]


def test_a_phones_board_zooms_to_where_i_place_pans_and_zooms_out_again(words):
    _, player, _ = words
    small = player.square("H8").bounding_box()["width"]
    player.lay("L11")
    assert player.square("H8").bounding_box()["width"] > max(40, small)
    expect(player.square("L11")).to_be_in_viewport()
    expect(player.square("D11")).not_to_be_in_viewport()
    player.drag(player.square("G10"), player.square("M10"))
    expect(player.square("D11")).to_be_in_viewport()
    player.find('[data-local="zoom"]').click()
    assert player.square("H8").bounding_box()["width"] == small
    player.find('[data-local="zoom"]').click()
    player.press("recall")
    assert player.square("H8").bounding_box()["width"] == small


def test_a_half_placed_word_survives_a_reload_and_shows_in_my_other_tab_only(words):
    link, opponent, player = words
    player.lay("A1", "B1")
    player.sees("Only you can see these tiles.")
    trial = player.trial
    assert player.another_tab(link).trial == player.visit(link).trial == trial
    assert opponent.find(".board b, .board .tile").count() == 0


def test_a_move_in_the_list_shows_on_the_board_with_its_sum(words):
    _, player, opponent = words
    first = player.rack[:2]
    play_a_word(player, opponent, "H8", "I8")
    play_a_word(opponent, player, "J8")
    assert list(player.tiles_in(".new")) == ["J8"]
    player.press("moves")
    player.find('dialog [data-do="show_move"]').last.click()
    expect(player.find(".breakdown")).to_contain_text(re.compile(rf"{first} H8: \(\d+\+\d+\) × 2"))
    assert list(player.tiles_in(".new")) == ["H8", "I8"]


def test_the_tiles_to_exchange_lie_in_one_row_like_the_rack(words):
    _, player, _ = words
    player.press("ask_exchange")
    tops = player.find("dialog .slot").evaluate_all("all => all.map(slot => slot.offsetTop)")
    assert tops == tops[:1] * 7


def test_a_rejected_word_is_played_again_in_one_tap(server, words):
    link, player, opponent = words
    player.lay("H8", "I8")
    player.press("place")
    opponent.press("reject")
    player.square("A1").tap()
    player.settle()
    for do in ("ask_pass", "ask_exchange"):
        expect(player.control(do)).to_be_visible()
    player.press("insist")
    first, _, again = server.match(link).events[3:]
    assert again == first


def test_the_word_to_judge_is_in_view_unlike_my_trial_and_comes_back_after_an_old_move(words):
    _, me, opponent = words
    play_a_word(me, opponent, "H8", "I8")
    me.lay("A1")
    opponent.lay("J8")
    opponent.press("place")
    expect(me.find(".pending")).to_be_in_viewport(ratio=1)
    colour = "tile => getComputedStyle(tile).backgroundColor"
    assert me.find(".pending").evaluate(colour) != me.find(".trial .tile").evaluate(colour)
    me.press("moves")
    me.press("show_move")
    expect(me.find(".breakdown")).to_be_in_viewport()
    me.press("hide_move")
    expect(me.control("accept")).to_be_in_viewport(ratio=1)


def test_the_board_names_its_rows_and_columns_and_is_never_translated(words):
    _, player, _ = words
    for label, square, axis in (("O", "O1", "x"), ("15", "A15", "y")):
        box = player.find(".coordinates").get_by_text(label, exact=True).bounding_box()
        beside = player.square(square).bounding_box()
        assert 0 <= box[axis] - beside[axis] < beside["width"] / 2
    player.lay("H8", "I8")
    translated = "all => all.filter(each => each.translate).length"
    assert player.find(".tile, .name bdi, .status b bdi bdi").evaluate_all(translated) == 0
    assert player.find(".status b bdi bdi").count() == 1
