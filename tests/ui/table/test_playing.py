"""What the screens of both games say, where no finger or stylesheet matters."""

import re
from random import Random

import pytest

from tests.safety.rigged import begin, fresh
from tests.server import Server

pytestmark = pytest.mark.anyio


@pytest.fixture
async def words(browser):
    return await begin("apalabrados", browser(), browser())


async def test_shuffling_changes_only_the_order(words):
    player, orders = words[0], {words[0].rack}
    for _ in range(5):
        await player.tap("shuffle")
        orders.add(player.rack)
    assert len(orders) > 1
    assert len({"".join(sorted(order)) for order in orders}) == 1


async def test_a_word_can_be_withdrawn(words):
    (player, opponent), rack = words, words[0].rack
    await player.move(Random(1))
    await opponent.until(lambda: opponent.offers("accept"))
    await player.tap("withdraw")
    await opponent.sees("withdrew the word.")
    assert ("pending" in opponent.regions["marks"], player.rack) == (False, rack)


async def test_the_bag_lists_the_tiles_that_i_have_not_seen(words):
    await words[0].tap("unseen")
    assert sum(map(int, re.findall(r"×(\d+)", words[0].regions["sheet"]))) == 95 - 7


async def test_rejected_words_are_in_the_list_of_moves(server, words):
    player, opponent = words
    await player.move(Random(1))
    word = server.match(player.link).state.pending.words[0].text
    await opponent.until(lambda: opponent.offers("reject"))
    await opponent.tap("reject")
    await player.until(lambda: player.called)
    for do in ("ask_pass", "pass", "moves"):
        await player.tap(do)
    assert re.search(f"Passed.*{word}: rejected", player.text)


async def test_i_judge_the_computers_words_too(server, browser):
    tab, offered = await browser().open_table("apalabrados", opponents="other", level="strong"), []
    while len(offered) < 2:
        await tab.until(lambda: tab.called)
        pending = server.match(tab.link).state.pending
        offered += [pending.words[0].text] if pending else []
        await (tab.tap("reject") if pending else tab.pass_the_turn())
    assert offered[0] != offered[1]


async def test_one_person_plays_bolas_against_the_computer_and_owes_nothing(browser):
    tab = await browser().open_table("bolas", name=fresh("Ana"), hands="1")
    await tab.tap("ask_computers")
    await tab.tap("fill", form={"level": "strong"})
    assert tab.html.count('aria-label="Computer: Strong"') == 3
    await tab.play_out(Random(1))
    assert "Nobody owes anything in a match with the computer." in tab.text
    back = await tab.browser.open(tab.link.replace("/t/", "/replay/"))
    await back.until(lambda: re.search("turns that mattered most|nothing to improve", back.text))


async def after_hands(server, browser, hands):
    """Two players at the sums, of whom the first was mano in the first hand."""
    tabs, rng = await begin("bolas", browser(), browser(), closure="others", hands="3"), Random(1)
    while len((match := server.match(tabs[0].link)).state.settlements) < hands:
        for tab in tabs:
            await tab.until(lambda tab=tab, match=match: tab.turn >= match.turn_number)
        await next(
            tab for tab in sorted(tabs, key=lambda t: not t.offers("go_on")) if tab.can_move
        ).move(rng)
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.offers("go_on"))
    return tabs


async def test_the_sums_say_when_the_next_hand_is_waiting_for_me(server, browser):
    hasty, mano = await after_hands(server, browser, 1)
    await hasty.tap("go_on", 2)
    await mano.sees("The next hand has been dealt. Your turn.")


async def test_a_reload_at_a_fresh_deal_shows_the_hand_just_played(server, browser):
    reader, hasty = await after_hands(server, browser, 2)
    await hasty.tap("go_on", 3)
    assert "Hand 2 ·" in (await reader.browser.open(reader.link)).text


async def test_leaving_asks_first_and_ends_the_match_for_all(server, browser):
    leaver, other = await after_hands(server, browser, 1)
    for do in ("menu", "ask_leave"):
        await leaver.tap(do)
    assert "This ends it for everyone." in leaver.text
    await leaver.tap("leave")
    await other.sees("left the match.")
    assert re.search(r"Matches\s*1\s*Wins\s*\d", (await other.browser.open("/me")).text)


async def test_the_others_may_let_the_computer_play_for_someone_who_is_away(tmp_path, browser):
    with Server(tmp_path, prelude="from core.live import croupier; croupier.AWAY = 0") as server:
        away, other = await begin("bolas", browser(server.url), browser(server.url))
        await away.close()
        await other.until(lambda: other.offers("stand_in"))
        await other.tap("stand_in")
        await other.until(lambda: re.search(r"The computer played the \d for", other.text))
