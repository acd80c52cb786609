from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import bolas_table, play_bolas, restart, scores_on, words_table

pytestmark = pytest.mark.tour


def test_four_people_play_a_whole_match_of_bolas(own_server, person):
    people = [person("Ana"), person("Biel", DESKTOP), person("Carme"), person("Dídac")]
    link, seated = bolas_table(own_server, people)
    seated[0].sees("You are mano")
    play_bolas(own_server, link, people, until=lambda match: match.resting)
    for player in people:
        player.sees("Hand 1 ·")
    play_bolas(own_server, link, people)

    replayed = own_server.replay(link)
    assert replayed["over"]
    assert own_server.match(link).state.hand_number == 4
    for seat, player in enumerate(seated):
        expect(player.control("rematch")).to_be_visible()
        assert scores_on(player) == replayed["scores"]
        assert player.page.get_by_text("You win!").count() == (replayed["winners"] == [seat])
        player.sees("Who pays whom")


def test_two_people_play_apalabrados_down_to_the_empty_bag(own_server, person):
    rng = Random(1)
    link, player, opponent = words_table(own_server, person("Ana"), person("Biel", DESKTOP))
    seated = [player, opponent]

    player.lay("H8", "I8")
    player.press("place")
    opponent.press("reject")
    player.sees(f"{opponent.name} rejected")
    player.press("ask_exchange")
    player.find(".slot input").first.check()
    player.press("exchange")
    opponent.sees(f"{player.name} exchanged 1 tile")

    turns = 0
    while own_server.match(link).state.bag:
        player, opponent, turns = opponent, player, turns + 1
        player.catch_up(own_server.match(link).turn_number)
        player.lay_anywhere(7, rng)
        player.press("place")
        if turns == 3:
            restart(own_server, seated)
        opponent.press("accept")

    opponent.pass_the_turn()
    player.press("ask_pass")
    player.sees("Pass and end the match?")
    player.press("pass")

    replayed = own_server.replay(link)
    assert replayed["over"]
    for player in seated:
        player.sees("The bag is empty and everyone has passed.")
        assert scores_on(player) == replayed["scores"]
    for seat in replayed["winners"]:
        seated[seat].sees("You win!" if len(replayed["winners"]) == 1 else "It is a draw")
