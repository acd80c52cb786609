"""`make screenshots`: the README's picture, from matches really played in Chromium."""

import base64
import tempfile
from random import Random

from playwright.sync_api import sync_playwright

from core.apalabrados.events import read_tiles
from core.game import Level
from storage.words.lists import WordLists
from tests.browser.people import NO_MOMENT, PHONE, Person, square_name
from tests.browser.tables import bolas_table, follow, play_bolas, words_table
from tests.chromium import launch
from tests.server import ROOT, Server

PICTURE = ROOT / "docs" / "screenshots.png"
WORDS_PLAYED = 10


def bolas(server, people):
    def is_mid_hand(match):
        view = match.view(match.turn)
        return not match.resting and len(view.played) >= 6 and view.playable

    link, seated = bolas_table(server, people, hands=20)
    play_bolas(server, link, people, until=is_mid_hand)
    match = server.match(link)
    seated[match.turn].catch_up(match.turn_number)
    return seated[match.turn]


def apalabrados(server, one, other):
    """Both take the fair computer's advice, so that the board holds real words."""
    link, *seated = words_table(server, one, other)
    library, rng = WordLists(server.data / "words"), Random(0)
    while True:
        match = server.match(link)
        player, opponent = seated[match.turn], seated[1 - match.turn]
        player.catch_up(match.turn_number)
        advice = match.game.choose(match.view(match.turn), Level.FAIR, rng, library)
        if advice["type"] != "place":
            player.pass_the_turn()
            continue
        for square, letter in read_tiles(advice).items():
            player.find(".rack .tile").get_by_text(letter).first.click()
            player.square(square_name(square)).click()
        player.press("place")
        if len(match.state.turns) >= WORDS_PLAYED:
            opponent.control("accept").wait_for()
            return opponent
        opponent.press("accept")


def circle(server, people):
    """After an evening of three short matches."""
    link, _ = bolas_table(server, people, hands=1)
    for number in range(3):
        if number:
            for player in people:
                link = follow(player, "rematch")
        play_bolas(server, link, people)
    founder, *others = people
    founder.press("make_circle")
    founder.fill(circle="Thursday nights")
    page = follow(founder, "found")
    for player in others:
        player.visit(page).press("join")
    founder.sees("Members (4)")
    return founder


def snap(person):
    return base64.b64encode(person.page.screenshot(animations="disabled")).decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        chromium = launch(pw)

        def person(name, scheme="light"):
            options = {"locale": "en", "color_scheme": scheme, "device_scale_factor": 2}
            context = chromium.new_context(**PHONE, **options)
            context.add_init_script(NO_MOMENT)
            return Person(context, name)

        four = [person(name) for name in ("Ana", "Biel", "Carme", "Dani")]
        shots = [
            snap(person("").visit(server.url)),
            snap(bolas(server, four)),
            snap(apalabrados(server, person("Ana", "dark"), person("Biel", "dark"))),
            snap(circle(server, [person(name) for name in ("Eva", "Félix", "Gala", "Hugo")])),
        ]
        page = chromium.new_page(viewport={"width": 1512, "height": 640})
        style = "width:360px;border-radius:18px"
        phones = "".join(f'<img style="{style}" src="data:image/png;base64,{s}">' for s in shots)
        page.set_content(f'<body style="margin:0;display:flex;gap:24px">{phones}')
        page.screenshot(path=PICTURE, omit_background=True)
        print(f"Wrote {PICTURE.relative_to(ROOT)}")
