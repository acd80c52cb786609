"""`make screenshots`: the README's picture, from matches really played in Chromium."""

import base64
import tempfile
from random import Random

from playwright.sync_api import sync_playwright

from core.apalabrados.events import read_tiles
from core.game import Level
from storage.words.lists import WordLists
from tests.browser.people import NO_MOMENT, PHONE, Person, square_name
from tests.browser.tables import bolas_table, play_bolas, words_table
from tests.chromium import launch
from tests.server import ROOT, Server

PICTURE = ROOT / "docs" / "screenshots.png"
WORDS_PLAYED = 10


def bolas(server, people, screen):
    def is_mid_hand(match):
        view = match.view(match.turn)
        return not match.resting and len(view.played) >= 6 and view.playable

    link, seated = bolas_table(server, people, hands=20)
    play_bolas(server, link, people, until=is_mid_hand)
    match = server.match(link)
    seated[match.turn].catch_up(match.turn_number)
    screen.visit(link.replace("/t/", "/tv/")).catch_up(match.turn_number)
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


def snap(person):
    return base64.b64encode(person.page.screenshot(animations="disabled")).decode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as pw:
        chromium = launch(pw)

        def person(name, scheme="light", device=PHONE):
            options = {"locale": "en", "color_scheme": scheme, "device_scale_factor": 2}
            context = chromium.new_context(**device, **options)
            context.add_init_script(NO_MOMENT)
            return Person(context, name)

        four = [person(name) for name in ("Ana", "Biel", "Lola", "Dani")]
        screen = person("", device={"viewport": {"width": 1280, "height": 720}})
        hand = snap(bolas(server, four, screen))
        shots = [
            snap(screen),
            hand,
            snap(apalabrados(server, person("Ana", "dark"), person("Biel", "dark"))),
        ]
        page = chromium.new_page(viewport={"width": 1906, "height": 640})
        style = "height:640px;border-radius:18px"
        images = "".join(f'<img style="{style}" src="data:image/png;base64,{s}">' for s in shots)
        page.set_content(f'<body style="margin:0;display:flex;gap:24px">{images}')
        page.screenshot(path=PICTURE, omit_background=True)
        print(f"Wrote {PICTURE.relative_to(ROOT)}")
