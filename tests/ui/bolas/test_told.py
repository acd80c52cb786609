"""Nothing happens to my turn or my money unseen, and what I missed is told when I return."""

import re
from contextlib import AsyncExitStack
from random import Random

import pytest

from tests.client import Browser
from tests.safety.rigged import begin, fresh
from tests.server import Server

pytestmark = pytest.mark.anyio

IMPATIENT = """
import tests.pure_drawing, core.games, core.live.croupier
core.live.croupier.AWAY = core.live.croupier.GRACE = 0
object.__setattr__(core.games.GAMES["bolas"], "clocks", (60, 30, 1))
"""


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), prelude=IMPATIENT) as running:
        yield running
    assert "Traceback" not in running.output


@pytest.fixture
async def two():
    """Begins a match for two at a server. The mano's tab comes first."""
    async with AsyncExitStack() as stack:

        async def at(server, **terms):
            browsers = [await stack.enter_async_context(Browser(server.url)) for _ in range(2)]
            return await begin("bolas", *browsers, **{"hands": "3"} | terms)

        yield at


async def reload(tab):
    await tab.close()
    return await tab.browser.open(tab.link)


async def finish_the_hand(server, tabs):
    """`tabs` are by seat."""
    while (match := server.match(tabs[0].link)).turn is not None:
        tab = tabs[match.turn]
        await tab.until(lambda tab=tab, match=match: tab.turn >= match.turn_number)
        if tab.called:
            await tab.move(Random(1))
        else:
            await tab.until(lambda tab=tab, match=match: tab.turn > match.turn_number)
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.turn == match.turn_number)


def name_of(server, tab, seat):
    return server.match(tab.link).chairs[seat].name


async def test_the_mano_who_reloads_or_returns_by_key_finds_the_hand_and_its_clock(server, two):
    mano, _ = await two(server, clock="60")
    mano = await reload(mano)
    async with Browser(server.url) as new_phone:
        tab = await new_phone.open(mano.link)
        await tab.come_back(name_of(server, mano, 0), "a key")
        for screen in (mano, tab):
            await screen.sees("You are mano")
            assert "data-seconds" in screen.regions["felt"]


async def test_a_reload_keeps_the_sums_that_i_am_reading_and_not_those_dismissed(server, two):
    hasty, reader = tabs = await two(server, closure="others")
    await finish_the_hand(server, tabs)
    await hasty.tap("go_on", 2)
    hasty, reader = await reload(hasty), await reload(reader)
    assert ("Hand 1 ·" in hasty.text, "Hand 1 ·" in reader.text) == (False, True)


async def test_the_table_says_whom_the_clock_waits_for_and_for_how_long(server, two):
    hasty, reader = tabs = await two(server, closure="others", clock="60")
    await finish_the_hand(server, tabs)
    await hasty.tap("go_on", 2)
    await hasty.sees(f"Waiting for {name_of(server, hasty, 1)}")
    await reader.sees("The others are waiting")
    assert "data-seconds" in reader.regions["banners"]


async def test_the_grace_brings_a_reader_to_the_hand(impatient, two):
    hasty, reader = tabs = await two(impatient, closure="others", clock="60")
    await finish_the_hand(impatient, tabs)
    await hasty.tap("go_on", 2)
    await reader.sees("You are mano")


async def test_a_turn_that_timed_out_is_told_over_a_sheet_and_until_it_is_read(impatient, two):
    mano, other = await two(impatient, clock="1")
    await mano.tap("menu")
    await mano.until(lambda: "for you." in mano.regions["sheet"])
    await other.tap("pause", 1)
    mano = await reload(mano)
    assert "for you." in mano.regions["banners"]
    await mano.tap("dismiss_what_i_missed", 0)
    assert "for you." not in (await reload(mano)).text


async def test_on_return_i_am_told_what_the_computer_played_and_what_it_cost(impatient, two):
    away, other = await two(impatient, closure="others", hands="2")
    await away.close()
    await other.until(lambda: other.offers("stand_in"))
    await other.tap("stand_in")
    await other.play_out(Random(1))
    match = impatient.match(other.link)
    balls = [str(event["ball"]) for event in match.events if event.get("by") == "stand_in"]
    assert f"played {len(balls)} turns for {match.chairs[0].name}." in other.text

    back = await away.browser.open(away.link)
    assert f"The computer played {len(balls)} turns for you. Since then:" in back.text
    await back.tap("show_what_i_missed", 0)
    told, *hands = back.regions["sheet"].split("card story")
    assert re.findall(r"<b>(\d)</b>", told) == balls
    assert re.search(rf"from −€0.10 to .?€{abs(match.outcome.scores[0]) / 100:.2f}", told)
    assert [re.search(r"Hand (\d) ·", hand)[1] for hand in hands] == ["2", "1"]
    assert "for you." not in back.regions["banners"]

    look_back = await away.browser.open(away.link.replace("/t/", "/replay/"))
    await look_back.tap("step", 1)
    assert f"The computer played the {balls[0]} for" in look_back.text


async def test_a_deal_while_i_was_away_is_told_and_one_that_i_watched_is_not(server, two):
    dealer, away = tabs = await two(server, closure="others")
    await finish_the_hand(server, tabs)
    await away.close()
    await dealer.tap("go_on", 2)
    back = await away.browser.open(away.link)
    assert "The match went on while you were away. Since then: −€0.10." in back.text
    assert "Hand 1 ·" in back.text
    assert dealer.regions["banners"] == ""


async def test_leaving_says_so_and_asks_if_another_has_just_dealt(server, two):
    leaver, dealer = tabs = await two(server, closure="others")
    await finish_the_hand(server, tabs)
    await leaver.tap("menu")
    await leaver.tap("ask_leave")
    assert "No more hands are dealt." in leaver.text
    on_the_sums = leaver.turn
    await dealer.tap("go_on", 2)
    await leaver.tap("leave", turn=on_the_sums)
    assert not server.match(leaver.link).left
    assert "The next hand has been dealt." in leaver.regions["sheet"]
    assert "at your cost" in leaver.regions["sheet"]
    await leaver.tap("leave")
    assert server.match(leaver.link).left == {0}


async def test_the_table_says_who_paused_who_left_and_that_this_is_the_last_hand(server, two):
    mano, leaver = await two(server, clock="60")
    await leaver.tap("pause", 1)
    await mano.sees(f"{name_of(server, mano, 1)} paused the clock.")
    for do in ("menu", "ask_leave", "leave"):
        await leaver.tap(do)
    await mano.sees("Last hand")
    seat = mano.regions["seats"].split('id="seat-1"')[1]
    assert ("has left" in seat, leaver.offers("pause")) == (True, False)


async def test_earlier_hands_go_back_to_the_first(server, two):
    tabs = await two(server, closure="others", hands="14", model="other", highest="6", copies="1")
    for number in range(2, 15):
        await finish_the_hand(server, tabs)
        for tab in tabs:
            await tab.tap("go_on", number)
    tab, listed = tabs[0], []
    await tab.tap("menu")
    earlier = [""]
    while earlier:
        await tab.tap("hands", earlier[0])
        listed += map(int, re.findall(r"Hand (\d+) ·", tab.regions["sheet"]))
        earlier = re.findall(r'data-value="(\d+)">Earlier hands', tab.regions["sheet"])
    assert listed == list(range(13, 0, -1))


async def shared_tablet(browser, **terms):
    tab = await browser.open_table("bolas", name=fresh("Ana"), players="2", **terms)
    await tab.tap("second_seat")
    await tab.tap(
        "sit_another", tab.value_of("sit_another"), form={"name": fresh("Biel"), "key": "a key"}
    )
    await tab.tap("lift_curtain", 0)
    return tab


async def test_a_shared_tablet_shows_the_clock_while_it_is_passed_on(server):
    async with Browser(server.url) as browser:
        tab = await shared_tablet(browser, closure="everyone", clock="60")
        await tab.tap("play", 4)
        assert "Pass it to" in tab.regions["room"]
        assert f"{name_of(server, tab, 1)}</bdi>&#x27;s turn" in tab.regions["banners"]
        assert "data-seconds" in tab.regions["banners"]


async def test_a_shared_tablet_shows_nobodys_balls_while_the_table_passes_for_the_next(tmp_path):
    deal = {"type": "deal", "hands": [[1, 2, 3], [4, 5, 6]]}
    rigged = f"""
import core.games, core.live.croupier
core.live.croupier.PASS_PAUSE = 1000
chance = lambda state, rng: None if state.hand_number else {deal}
object.__setattr__(core.games.GAMES["bolas"], "chance", chance)
"""
    with Server(tmp_path, pace=1, prelude=rigged) as server:
        async with Browser(server.url) as browser:
            terms = {"model": "other", "highest": "6", "copies": "1", "closure": "everyone"}
            tab = await shared_tablet(browser, **terms)
            await tab.tap("play", 1)
            assert f"It is {name_of(server, tab, 1)}'s turn" in tab.text
            assert tab.regions["hand"] == ""


async def test_a_move_at_the_reference_table_sends_under_8_kb(server):
    async with Browser(server.url) as browser:
        tab = await browser.open_table("bolas", name=fresh("Ana"), opponents="other", hands="1")
        await tab.until(lambda: tab.called)
        before, turn = tab.bytes_received, tab.turn
        await tab.move(Random(1))
        await tab.until(lambda: tab.called or tab.over)
        assert (tab.bytes_received - before) / (tab.turn - turn) < 8000
