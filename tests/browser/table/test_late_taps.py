"""A tap does what the finger was aiming at, or nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, centre
from tests.browser.tables import bolas_table, play_bolas, words_table

GAPS = 150, 450


def in_turn(server, me, other):
    link, first, _ = words_table(server, me, other)
    if first is other:
        other.pass_the_turn()
    me.sees("Your turn")
    return link


def kinds(server, link):
    return [event["type"] for event in server.match(link).events if event["type"] != "draw"]


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.tour
def test_every_button_of_a_word_match_counts_once_when_tapped_twice(server, person, gap):
    me, other = person("Ana", twice=gap), person("Biel")
    link = in_turn(server, me, other)
    before = len(kinds(server, link))
    for do in ("recall", "place"):
        me.lay("H8", "I8")
        me.press(do)
    me.press("withdraw")
    me.lay("H8", "I8")
    me.press("place")
    other.press("reject")
    me.press("insist")
    other.press("accept")
    me.lay("A1")
    for verdict in ("reject", "accept"):
        other.lay("J8")
        other.press("place")
        me.press(verdict)
    for do in ("recall", "ask_exchange"):
        me.press(do)
    me.find("dialog .slot input").first.check()
    me.press("exchange")
    other.pass_the_turn()
    for dos in (
        "ask_pass pass",
        "rules close",
        "unseen close",
        "moves show_move hide_move",
        "chat",
    ):
        for do in dos.split():
            me.press(do)
    me.fill(text="Hola")
    for do in ("say", "close", "menu", "show_link", "close"):
        me.press(do)
    for do in ("menu", "ask_resign", "resign"):
        me.press(do)
    me.tap_twice(me.control("rematch"), leads_to=lambda url: url != link)
    assert " ".join(kinds(server, link)[before:]) == (
        "place withdraw place reject place accept place reject place accept "
        "exchange pass pass resign"
    )
    assert len(server.match(link).chat) == 1


@pytest.mark.parametrize("gap", GAPS)
@pytest.mark.tour
def test_every_button_from_the_lobby_through_bolas_counts_once_when_tapped_twice(
    server, person, gap
):
    me, other = person("Ana", unique=True, twice=gap), person("Biel", unique=True)
    me.visit(server.url).press("new")
    me.introduce()
    me.fill(players=3, clock=60)
    me.tap_twice(me.control("open"), leads_to="**/t/*")
    link = me.page.url
    other.sit(link)
    for sheet in ("second_seat", "ask_computers", "ask_cancel"):
        me.press(sheet)
        me.press("close")
    for do in ("list", "edit_terms", "change_terms", "start_with_these"):
        me.press(do)
    other.press("agree")
    me.press("pause")
    assert server.match(link).paused
    while not (match := server.match(link)).resting:
        if match.chooser in match.seats_of(match.chair(0).browsers[0]):
            me.catch_up(match.turn_number)
            me.tap_twice(me.find(".playable").first)
        else:
            play_bolas(server, link, [me, other], until=lambda now, then=match: now != then)
    for do in ("go_on", "menu", "hands", "close", "menu", "ask_leave", "leave"):
        me.press(do)
    assert "play" in me.doubled
    me.context.clear_cookies()  # trying a game is for a first visit
    me.visit(server.url).tap_twice(me.control("try"), leads_to="**/t/*")


def test_a_tap_on_withdraw_just_as_the_verdict_arrives_passes_no_turn(server, person):
    me, other = person("Ana", twice=450), person("Biel")
    link = in_turn(server, me, other)
    me.lay("H8", "I8")
    me.press("place")
    other.press("reject")
    point = centre(me.control("ask_pass"))
    me.tap_after(300, point)
    assert me.find("dialog").count() == 0
    me.tap_after(1000, point)
    assert (me.find("dialog").count(), kinds(server, link)[-1]) == (1, "reject")


def test_enter_twice_sends_the_word_once_and_raises_no_alarm(server, person):
    link, player, _ = words_table(server, person("Ana", DESKTOP), person("Biel", DESKTOP))
    player.page.keyboard.type(f"{player.rack[:2]}\n\n")
    player.sees("'s verdict")
    player.settle()
    assert (kinds(server, link)[1:], player.find(".toast-text").count()) == (["place"], 0)


def test_the_notice_for_a_ball_tapped_early_goes_when_my_turn_comes(server, person):
    people = [person(name, unique=True) for name in ("Ana", "Biel")]
    _, (mano, second) = bolas_table(server, people)
    second.find(".stack").first.click(force=True)
    second.sees("It is not your turn.")
    mano.find(".playable").nth(2).click()
    second.sees(re.compile("Your turn"))
    assert second.find(".toast-text").count() == 0


def test_a_question_closes_when_its_situation_has_gone_and_not_before(words):
    _, player, me = words
    me.choose("ask_resign")
    player.pass_the_turn()
    me.catch_up(4)
    me.sees("Resign?")
    player.choose("ask_resign")
    player.press("resign")
    me.sees("You win!")
    expect(me.find("dialog")).to_have_count(0)
