"""Faults that players have met in other online board games, each by name.

Those that need a real browser are in browser/test_known_faults.py, and the one about reading all
that an opponent is sent is in safety/.
"""

import asyncio
import re
from random import Random

import pytest

from core.apalabrados.scoring import score_play
from core.apalabrados.tiles import SPANISH_TILES, without
from core.apalabrados.view import view
from tests.client import Browser
from tests.core.apalabrados.positions import LAYOUT, after, does, opening, places, with_bag, word
from tests.server import Server

pytestmark = pytest.mark.anyio
STAR, BESIDE_IT = 112, 113


@pytest.fixture
async def browsers():
    opened = []

    def make(server, count=2):
        opened.extend(Browser(server.url) for _ in range(count))
        return opened[-count:]

    yield make
    for browser in opened:
        await browser.close()


async def words_table(one, other, **form):
    """The tabs of whoever starts, and of their opponent."""
    first = await one.open_table("apalabrados", name="Ana", **form)
    second = await other.sit(first.link, "Biel")
    await first.until(lambda: first.turn)
    return (first, second) if first.called else (second, first)


async def lay(tab, *squares):
    for tile, square in enumerate(squares):
        await tab.tap("put", f"{tile} {square}")


async def until_the_bag_holds_less_than(count, server, tabs):
    rng = Random(0)
    while len((match := server.match(tabs[0].link)).state.bag) >= count or match.state.pending:
        tab = tabs[match.turn]
        await tab.until(lambda tab=tab, match=match: tab.turn == match.turn_number)
        await tab.move(rng, tiles=5)
    await tabs[match.turn].until(lambda: tabs[match.turn].turn == match.turn_number)
    return tabs[match.turn], tabs[1 - match.turn]


def rack(tab):
    return re.findall(r'data-tile="(\d)"[^>]*>(.)', tab.regions["rack"])


def words_scored(board, new):
    return [
        (w.text, w.points) for w in score_play(board, new, LAYOUT, SPANISH_TILES.values, 0).words
    ]


def test_seven_tiles_rejected_and_then_two_played_earn_no_bonus():
    rejected = after(opening(bonus=40), places(0, "CASAROS", "H8"), does(1, "reject"))
    assert after(rejected, places(0, "AS", "H8"), does(1, "accept")).scores == (4, 0)


async def test_a_rejected_word_leaves_both_screens_and_its_squares_can_be_used_again(
    server, browsers
):
    player, opponent = await words_table(*browsers(server))
    for _ in range(2):
        await lay(player, STAR, BESIDE_IT)
        await player.tap("place")
        await opponent.until(lambda: opponent.offers("reject"))
        await opponent.tap("reject")
        await player.until(lambda: player.called)
        for tab in (player, opponent):
            assert [tab.regions[layer] for layer in ("tiles", "marks", "trial")] == ["", "", ""]


async def test_the_last_word_still_awaits_its_verdict_after_a_reload_and_a_restart(
    tmp_path, browsers
):
    with Server(tmp_path) as server:
        tabs = await words_table(*browsers(server))
        player, opponent = await until_the_bag_holds_less_than(1, server, tabs)
        await player.lay_out(Random(0), 7)
        await player.tap("place")
        waiting = player.regions["marks"]
        assert "pending" in waiting
        for interruption in (lambda: None, server.restart):
            interruption()
            again = [await tab.browser.open(tab.link) for tab in (player, opponent)]
            assert [tab.regions["marks"] for tab in again] == [waiting, waiting]
            assert (again[0].offers("withdraw"), again[1].offers("accept")) == (True, True)
            assert not again[0].over


def test_one_tile_scores_each_word_that_it_forms_once_and_is_no_word_itself():
    casa = word("CASA", "E8")
    assert words_scored(casa, word("S", "I8")) == [("CASAS", 7)]
    assert words_scored(casa | word("O", "I7"), word("S", "I8")) == [("CASAS", 7), ("OS", 2)]


def test_a_word_that_ends_on_the_edge_on_tiles_already_there_scores_and_does_not_wrap():
    across = word("SA", "N8") | word("Z", "A8") | word("Z", "A9")
    assert words_scored(across, word("CA", "L8")) == [("CASA", 6)]
    down = word("SA", "H14", down=True) | word("Z", "H1") | word("Z", "I1")
    assert words_scored(down, word("CA", "H12", down=True)) == [("CASA", 6)]


async def test_exchanging_more_than_the_bag_holds_says_how_many_are_left(server, browsers):
    tabs = await words_table(*browsers(server))
    player, _ = await until_the_bag_holds_less_than(7, server, tabs)
    left = len(server.match(player.link).state.bag)
    await player.tap("ask_exchange")
    await player.tap("exchange", form={f"tile-{tile}": "on" for tile, _ in rack(player)})
    assert player.toast == f"The bag has too few tiles for that. Tiles left: {left}."


def test_five_tiles_played_with_two_in_the_bag_leave_a_rack_of_four():
    start = with_bag(opening(), "DE")
    state = after(start, places(0, "CASAR", "H8"), does(1, "accept"), does(0, "draw", letters="ED"))
    assert (state.racks[0], view(state, 0).bag_size) == ("OSED", 0)
    elsewhere = without(SPANISH_TILES.bag, "CASAROS" + "PELOTIN" + "DE")
    assert len(elsewhere) + len(state.board) + sum(view(state, 0).rack_sizes) == 95


async def test_tiles_tried_off_turn_go_back_when_the_opponents_word_lands_on_them(server, browsers):
    player, me = await words_table(*browsers(server))
    before = rack(me)
    await lay(me, STAR, BESIDE_IT)
    assert len(rack(me)) == 5
    await lay(player, STAR, BESIDE_IT)
    await player.tap("place")
    await me.until(lambda: me.called)
    assert (rack(me), me.regions["trial"]) == (before, "")


async def test_my_racks_order_stays_when_the_opponent_moves_and_when_i_reload(server, browsers):
    player, me = await words_table(*browsers(server))
    first, *rest = rack(me)
    await me.tap("rack", "0 6")
    await player.pass_the_turn()
    await me.until(lambda: me.called)
    assert rack(me) == rack(await me.browser.open(me.link)) == [*rest, first]


async def test_acting_in_two_tabs_at_once_happens_once_and_both_show_it(server, browsers):
    player, opponent = await words_table(*browsers(server))
    twin = await opponent.browser.open(opponent.link)
    await lay(player, STAR, BESIDE_IT)
    await player.tap("place")
    for tab in (opponent, twin):
        await tab.until(lambda tab=tab: tab.called)
    await asyncio.gather(opponent.tap("accept", turn=4), twin.tap("accept", turn=4))
    assert [event["type"] for event in server.match(player.link).events[4:]] == ["accept", "draw"]
    for tab in (opponent, twin):
        await tab.sees("Your turn: place a word")


async def test_closing_one_of_two_tabs_leaves_me_present(server, browsers):
    me, opponent = await words_table(*browsers(server))
    twin = await me.browser.open(me.link)
    await me.close()
    await twin.pass_the_turn()
    await opponent.until(lambda: opponent.called)
    assert "away" not in opponent.regions["scoreboard"]
    await twin.close()
    await opponent.until(lambda: "away" in opponent.regions["scoreboard"])


async def test_of_two_who_take_the_last_seat_at_once_one_sits_and_the_other_is_told_and_watches(
    server, browsers
):
    host, *guests = browsers(server, 3)
    link = (await host.open_table("apalabrados", name="Ana")).link
    tabs = [await guest.open(link) for guest in guests]
    await asyncio.gather(*(tab.tap("sit", 0) for tab in tabs))
    late, seated = sorted(tabs, key=lambda tab: len(rack(tab)))
    assert (len(rack(late)), len(rack(seated))) == (0, 7)
    assert late.toast == "Someone else took the last seat. You can stay and watch."
    assert "You are watching." in late.text


async def test_both_pressing_rematch_twice_in_two_tabs_makes_one_table(server, browsers):
    tabs = await words_table(*browsers(server), bonus="25")
    await tabs[0].tap("menu")
    await tabs[0].tap("ask_resign")
    await tabs[0].tap("resign")
    four = [await tab.browser.open(tab.link) for tab in tabs for _ in range(2)]
    await asyncio.gather(*(tab.tap("rematch") for tab in four for _ in range(2)))
    for tab in four:
        await tab.until(lambda tab=tab: tab.sent_to)
    (path,) = {tab.sent_to for tab in four}
    old, new = server.match(tabs[0].link), server.match(path)
    assert (new.status, new.terms, set(new.chairs)) == ("playing", old.terms, set(old.chairs))
    assert (await tabs[0].browser.open()).html.count("/t/") == 2


async def test_two_restarts_in_a_timed_hand_time_nobody_out_and_take_no_ante_twice(
    tmp_path, browsers
):
    # Each start finds the wall clock on another day, as if the server had been off for long.
    another_day = (
        "import time, os; now = time.time; days = os.getpid() % 1000\n"
        "time.time = lambda: now() + days * 86400"
    )
    with Server(tmp_path, prelude=another_day) as server:
        ana, biel = browsers(server)
        form = {"name": "Ana", "players": "2", "clock": "30", "closure": "everyone"}
        link = (await ana.open_table("bolas", **form)).link
        await biel.sit(link, "Biel")
        for interruption in (lambda: None, server.restart, server.restart):
            interruption()
            tabs = [await browser.open(link) for browser in (ana, biel)]
            for tab in tabs:
                await tab.until(lambda tab=tab: "data-seconds" in tab.html)
        match = server.match(link)
        assert [event["type"] for event in match.events] == ["deal"]
        assert (match.state.pot, match.state.balances) == (20, (-10, -10))


async def test_a_pass_that_would_end_the_match_against_an_empty_rack_asks_first(server, browsers):
    tabs = await words_table(*browsers(server))
    player, opponent = await until_the_bag_holds_less_than(1, server, tabs)
    assert not player.offers("ask_exchange")
    while server.match(player.link).state.racks[tabs.index(player)]:
        await player.until(lambda: player.offers("ask_pass"))
        await player.lay_out(Random(0), 7)
        await player.tap("place")
        await opponent.until(lambda: opponent.offers("accept"))
        await opponent.tap("accept")
        await opponent.tap("ask_pass")
        if "Pass and end the match?" not in opponent.text:
            await opponent.tap("pass")
    assert "the others have passed or must" in opponent.text
    assert server.match(player.link).status == "playing"
