"""Both games in the engines of Safari and Firefox. The rest is tested in Chromium."""

from contextlib import closing

import pytest

from tests.browser.relay import Relay
from tests.engines import drivers
from tests.engines.player import Player
from tests.server import Server

BLOCK_ALL_COOKIES = {"network.cookie.cookieBehavior": 2}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running
        assert "Traceback" not in running.output


def square(name):
    return f'[data-square="{name}"]'


def begin(url, game, players, /, **fields):
    link = players[0].open_table(url, game, **fields)
    players[1].sit(link)
    for player in players:
        player.catch_up(1)
    return link


def whose_turn(match, players):
    """Once every page shows it."""
    for player in players:
        player.catch_up(match.turn_number)
    return next(player for player in players if player.name == match.chairs[match.turn].name)


def test_two_people_play_a_whole_match_of_bolas(server, players):
    link = begin(server.url, "bolas", players, players=2)
    while (match := server.match(link)).status == "playing":
        if match.resting:
            for player in players:
                player.catch_up(match.turn_number)
                player.press("go_on")
        elif match.game.forced(match.state) or match.turn is None:
            players[0].catch_up(match.turn_number + 1)
        else:
            player = whose_turn(match, players)
            player.tap(".playable")
            player.catch_up(match.turn_number + 1)
    assert server.replay(link)["over"]
    for player in players:
        player.sees('[data-do="rematch"]')


def test_two_people_tap_and_drag_words_in_apalabrados_until_one_resigns(server, players):
    link = begin(server.url, "apalabrados", players)
    players[0].catch_up(3)
    first = whose_turn(server.match(link), players)
    (second,) = set(players) - {first}

    for name in ("H8", "I8"):
        first.tap(".rack .tile")
        first.tap(square(name))
    first.press("place")
    second.press("accept")

    second.catch_up(6)
    for name in ("H9", "H10"):
        second.drag(".rack .tile", square(name))
    second.press("place")
    first.press("accept")

    first.catch_up(9)
    assert set(server.match(link).state.board) == {(7, 7), (7, 8), (8, 7), (9, 7)}
    for do in ("menu", "ask_resign", "resign"):
        first.press(do)
    for player in players:
        player.sees('[data-do="rematch"]')


def test_a_drag_across_the_board_selects_no_text(server, players):
    begin(server.url, "apalabrados", players)
    ana = players[0]
    ana.catch_up(3)
    ana.evaluate("addEventListener('pointerdown', (down) => window.pointer = down.pointerType)")
    ana.drag(square("A1"), square("O15"))
    assert ana.evaluate("window.pointer") == ana.pointer
    assert ana.evaluate("getSelection().toString()") == ""


def test_a_page_whose_websocket_hangs_opens_a_table_by_polling(server, players):
    ana = players[0]
    with closing(Relay(server.port, upgrades="hold")) as relay:
        link = ana.open_table(relay.url, "apalabrados")
        assert ana.evaluate("socket.io.engine.transport.name") == "polling"
        assert server.match(link).chairs[0].name == ana.name


def test_firefox_with_cookies_blocked_is_told_that_they_are_needed(server):
    with drivers.firefox(BLOCK_ALL_COOKIES) as driver:
        driver.get(server.url)
        assert "needs cookies" in Player(driver, "Ana", "touch").evaluate("document.body.innerText")
