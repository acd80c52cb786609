"""What a table of words says about a word, and when it holds one back."""

import re

import pytest

from tests.safety.rigged import begin

pytestmark = pytest.mark.anyio


@pytest.fixture
async def words(browser):
    return await begin("apalabrados", browser(), browser())


async def send(player, judge, *squares):
    for tile, square in zip(
        re.findall(r'data-tile="(\d+)"', player.regions["rack"]), squares, strict=False
    ):
        await player.tap("put", f"{tile} {square}")
    await player.tap("place")
    await judge.until(lambda: judge.offers("accept"))


async def test_a_word_that_lost_a_letter_is_not_sent_by_enter(server, words):
    player, _ = words
    await player.tap("type", player.rack[:2] + "Z" * 2)
    await player.tap("enter")
    assert ("was not laid" in player.toast, server.match(player.link).state.pending) == (True, None)


async def test_a_plain_rejection_names_every_word_at_the_table_and_in_the_lobby(server, words):
    one, other = words
    await send(one, other, 112, 113)
    await other.tap("accept")
    await send(other, one, 127, 128)
    made = {word.text for word in server.match(one.link).state.pending.words}
    await one.tap("reject")
    await other.sees("rejected")
    told = other.regions["status"], (await other.browser.open()).text.split("rejected:")[1]
    assert len(made) > 1
    assert [word for word in made for text in told if word not in text] == []


async def test_a_reader_is_told_where_a_word_lies_and_can_go_through_the_board(words):
    player, judge = words
    word = player.rack[:2]
    await send(player, judge, 112, 127)
    assert "H8, down" in judge.regions["status"]
    await judge.tap("read_board")
    assert re.search(rf"Row 8\s+H8, down: {word}", judge.text)


async def test_no_button_stands_under_the_sum_of_an_old_move(words):
    one, other = words
    await send(one, other, 112, 113)
    await other.tap("accept")
    await other.tap("square", 114)
    await other.tap("type", other.rack[0])
    await other.tap("show_move", 0)
    assert (other.offers("place"), "breakdown" in other.html) == (False, True)
    await other.tap("hide_move")
    assert (other.offers("place"), "breakdown" in other.html) == (True, False)


async def test_a_tap_that_only_zoomed_leaves_a_tile_to_the_square_tapped_last(words):
    player, _ = words
    await player.tap("square", 0, form={"zoomed": "yes"})
    await player.tap("tile", 0)
    await player.tap("square", 112)
    assert re.findall(r"grid-area:([\d/]+)", player.regions["trial"]) == ["8/8"]


async def test_one_tap_never_gives_up_a_turn(server, words):
    player, _ = words
    await player.tap("ask_pass")
    assert server.match(player.link).state.turns == ()
