"""Playing alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import Server


def test_one_person_plays_bolas_against_the_computer_and_owes_nothing(server, person):
    ana = person("Ana", unique=True)
    ana.open_table(server.url, "bolas", hands=1)
    ana.press("ask_computers")
    ana.fill(level="strong")
    ana.press("fill")
    ana.press("go_on")
    expect(ana.page.get_by_role("img", name="Computer: Strong")).to_have_count(3)
    waiting_for_me = ana.find('.playable, [data-do="rematch"]').first
    while waiting_for_me.get_attribute("data-do") == "play":
        waiting_for_me.click()
        ana.settle()
    ana.sees("Nobody owes anything in a match with the computer.")
    ana.page.get_by_role("link", name="Look back").click()
    ana.sees(re.compile("The turns that mattered most|It found nothing to improve"))


def test_the_computer_names_the_word_it_does_not_know_and_gives_way_if_i_insist(tmp_path, person):
    words = tmp_path / "data" / "words"
    words.mkdir(parents=True)
    (words / "Català.txt").write_text("zzz\r\n", encoding="utf-16")  # no rack can spell it
    with Server(tmp_path) as server:
        ana = person("Ana")
        link = ana.open_table(server.url, "apalabrados", opponents="other", word_list="Català")
        ana.sees("Your turn")
        word = ana.rack[:3]
        ana.lay("H8", "I8", "J8")
        ana.press("place")
        ana.sees(f"The computer does not know {word}.")
        ana.sees("or insist on that one")
        ana.press("insist")
        expect(ana.find(".tiles").first).to_have_text(word)
        assert server.match(link).terms.settings["word_list"] == "Català"


def test_i_judge_the_computers_words_too(server, person):
    ana = person("Ana")
    link = ana.open_table(server.url, "apalabrados", opponents="other", level="strong")
    offered = []
    while len(offered) < 2:
        ana.find('[data-do="reject"], [data-do="ask_pass"]').first.wait_for()
        pending = server.match(link).state.pending
        offered += [pending.words[0].text] if pending else []
        ana.press("reject" if pending else "ask_pass")
    assert offered[0] != offered[1]


def test_the_form_says_in_which_language_the_computer_plays(server, person):
    ana = person("Ana").visit(server.url)
    ana.page.get_by_role("button", name="Play Apalabrados").tap()
    ana.settle()
    ana.fill(opponents="other")
    ana.sees("The computer plays in Spanish.")


@pytest.mark.parametrize(("game", "level"), [("bolas", "Easy"), ("apalabrados", "Even")])
def test_each_game_is_tried_in_one_tap_with_no_form_and_no_key(own_server, person, game, level):
    ana = person("").visit(own_server.url)
    ana.find(f'[data-do="try"][data-value="{game}"]').tap()
    ana.page.wait_for_url("**/t/*")
    if game == "bolas":
        ana.connected().press("go_on")
    expect(ana.find(".seat .level").first).to_have_text(level)
    match = own_server.match(ana.page.url)
    assert (match.status, match.chair(0).player) == ("playing", None)
    ana.press("menu")
    assert ana.find('[data-do="ask_call_off"]').count() == 0 or game != "bolas"
    ana.visit(own_server.url).sees(re.compile(rf"Computer( \d)? \({level}\)"))


def test_trying_a_game_asks_for_the_hosts_password_and_still_for_no_key(tmp_path, person):
    with Server(tmp_path, "--password", "sesame") as server:
        ana = person("").visit(server.url)
        ana.press("try")
        expect(ana.find('[name="key"]')).to_be_hidden()
        ana.fill(password="sesame")
        ana.control("open").click()
        ana.sees("The seats are drawn")
