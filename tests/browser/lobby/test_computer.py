"""Playing alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.server import Server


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


@pytest.mark.parametrize(("game", "level"), [("bolas", "Easy"), ("apalabrados", "Even")])
def test_each_game_is_tried_in_one_tap_with_no_form_and_no_key(own_server, person, game, level):
    ana = person("").visit(own_server.url)
    ana.find(f'[data-do="try"][data-value="{game}"]').tap()
    ana.page.wait_for_url("**/t/*")
    expect(ana.find(".seat .level").first).to_have_text(level)
    match = own_server.match(ana.page.url)
    assert (match.status, match.chair(0).player) == ("playing", None)
    ana.press("menu")
    expect(ana.find('[data-do="put_away"]')).to_be_visible()
    # A new link to Bolas would seat someone with no key among people.
    expect(ana.find('[data-do="ask_call_off"]')).to_have_count(int(game != "bolas"))
    ana.visit(own_server.url).sees(re.compile(rf"\w+ \({level}\)"))


def test_trying_a_game_asks_for_the_hosts_password_and_still_for_no_key(tmp_path, person):
    with Server(tmp_path, "--password", "sesame") as server:
        ana = person("").visit(server.url)
        ana.press("try")
        expect(ana.find('[name="key"]')).to_be_hidden()
        ana.fill(password="sesame")
        ana.control("open").click()
        expect(ana.find(".ring")).to_be_visible()
