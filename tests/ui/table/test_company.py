"""Tips, hints, reactions and faces."""

import re
from random import Random

import pytest

from tests.safety.rigged import begin

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("game", ["bolas", "apalabrados"])
async def test_a_newcomer_has_tips_until_they_skip_them_and_then_at_no_table(browser, game):
    mover, other = await begin(game, browser(), browser())
    assert "data-tip" in mover.html
    await mover.tap("skip_tips")
    assert "data-tip" not in mover.html + (await mover.browser.open(mover.link)).html
    assert "data-tip" not in (await browser().open(other.link)).html


async def test_a_hint_lays_a_word_that_the_computer_accepts(server, browser):
    tab = await browser().open_table("apalabrados", opponents="other", level="easy")
    await tab.until(lambda: tab.called)
    if tab.offers("accept"):
        await tab.tap("accept")
    await tab.tap("ask_for_a_hint")
    turns = len(server.match(tab.link).state.turns)
    await tab.tap("place")
    await tab.until(lambda: tab.called)
    assert server.match(tab.link).state.turns[turns].play


async def test_a_hint_marks_a_ball_that_can_be_played_and_is_never_given_between_people(browser):
    tab = await browser().open_table("bolas", opponents="other", hands="9", closure="everyone")
    while not tab.called:
        await tab.until(lambda: tab.can_move)
        if not tab.called:
            await tab.move(Random(0))
    await tab.tap("ask_for_a_hint")
    assert tab.html.count("hinted playable") == 1
    mover, _ = await begin("bolas", browser(), browser())
    assert not mover.offers("ask_for_a_hint")


async def test_a_reaction_shows_at_my_seat_to_everyone_and_is_in_no_log(server, browser):
    mover, other = await begin("bolas", browser(), browser())
    watcher, lines = await browser().open(mover.link), server.match(mover.link).lines
    await other.tap("send_reaction", 1)
    for tab in (mover, watcher):
        await tab.until(lambda tab=tab: "😂" in tab.regions["seats"].split('id="seat-1"')[1])
    assert (server.match(mover.link).lines, watcher.offers("send_reaction")) == (lines, False)


async def test_the_face_that_i_choose_is_the_one_that_the_others_see(browser):
    mover, other = await begin("apalabrados", browser(), browser())
    me = await mover.browser.open("/me")
    await me.tap("ask_avatar")
    await me.tap("choose_avatar", "🐙 320")
    await other.until(lambda: 'data-animal="🐙" style="--hue:320"' in other.html)
    assert 'data-animal="🐙" style="--hue:320"' in (await other.browser.open()).html


async def test_my_page_keeps_my_record_against_each_computer(browser):
    tab = await browser().open_table("apalabrados", opponents="other", level="fair")
    for do in ("menu", "ask_resign", "resign"):
        await tab.tap(do)
    assert re.search(r"Churro \(Fair\)\s+0\s+0\s+1", (await tab.browser.open("/me")).text)


async def test_catalan_tiles_are_one_tap_from_a_catalan_lobby_and_never_the_default(
    server, browser
):
    tiles = []
    for choice in ("apalabrados", "apalabrados 0"):
        lobby = await browser(language="ca").open()
        assert f'data-do="try" data-value="{choice}"' in lobby.html
        await lobby.tap("try", choice)
        tiles.append(server.match((await lobby.follow()).link).state.settings.tile_set.language)
    assert tiles == ["es", "ca"]
