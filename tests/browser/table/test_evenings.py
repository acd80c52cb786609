"""Two evenings for five, against sums worked out by hand.

Each match is one hand, with the balls 1 to 15 dealt in order. Whoever sat down last is mano, holds
1, 2 and 3, and plays the 1, which nobody else can follow. So mano wins, and takes the pot. The next
seats hold 15, 24, 33 and 42 points, and with the ante they lose 1.60, 2.50, 3.40 and 4.30. Mano
wins 7.50 at a table of four, and 11.80 at one of five.
"""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import cents_in, follow
from tests.circles import IN_ORDER, ONE_OF_EACH
from tests.server import Server

TONIGHT = {"Eva": 1930, "Dani": 430, "Carme": -660, "Ana": -770, "Biel": -930}
DUE = {"Biel pays Eva": 930, "Ana pays Eva": 770, "Carme pays Dani": 430, "Carme pays Eva": 230}


def link_called(person, words):
    return person.page.get_by_role("link", name=words).first


def play(mano, *others):
    mano.press("go_on")
    mano.find(".playable").first.click()
    for player in (mano, *others):
        player.sees(f"{mano.name} wins" if player is not mano else "You win!")


def rows_on(person, css):
    """Each row's words, and its amount in cents."""
    texts = person.find(css).all_inner_texts()
    rows = (
        re.fullmatch(r"[\d\s]*(.*?)\s*([+−]?€[\d.]+)\s*(?:Paid)?", t.strip(), re.S) for t in texts
    )
    return {row[1]: cents_in(row[2]) for row in rows}


def first_evening(server, ana, biel, carme, dani, eva):
    link = ana.open_table(server.url, "bolas", **ONE_OF_EACH)
    for guest in (biel, carme, dani):
        guest.sit(link)
    biel.press("chat")
    biel.find("dialog [name=text]").fill("Eva is on her way")
    biel.press("say")
    biel.press("close")
    eva.visit(link).press("next_one")
    eva.introduce()
    eva.press("ask_for_next")
    play(dani, ana, biel, carme)

    biel.sees("Eva wants to play the next match.")
    follow(biel, "rematch")
    follow(eva, link_called(eva, "Go to the table"))
    for player in (ana, carme, dani):
        follow(player, "rematch")
        player.sees("5 (before: 4)")
    for player in (ana, carme, dani, eva):
        player.press("agree")
    play(eva, ana, biel, carme, dani)

    ana.page.goto("about:blank")  # the opener goes home without a word
    for player in (biel, carme, dani, eva):
        follow(player, "rematch")
    eva.sees("Start without Ana")
    eva.press("start_without")
    for player in (biel, carme, dani):
        player.press("agree")
    play(eva, biel, carme, dani)

    ana.visit(link).sees("Match 3 is the latest")
    for player in (ana, dani):
        assert rows_on(player, "h3 + .ranking li") == TONIGHT
        assert rows_on(player, ".payments li") == DUE
    eva.press("chat")
    eva.sees("Eva is on her way")
    eva.press("close")
    return link


def found_a_circle_and_pay_part(link, ana, biel, carme, dani, eva):
    biel.press("make_circle")
    biel.fill(circle="Thursdays")
    circle = follow(biel, "found")
    biel.sees("Some matches will count once these have joined")
    for player in (ana, carme, dani, eva):
        follow(player, link_called(player, "Join Thursdays"))
        player.press("join")
    expect(ana.find(".debts li")).to_have_count(4)
    assert (rows_on(ana, ".ledger .accounts li"), rows_on(ana, ".debts li")) == (TONIGHT, DUE)
    ana.press("mark")
    ana.fill(amount="2,50 €")
    ana.press("pay")
    eva.sees("Ana paid Eva €2.50")
    ana.visit(link).sees("Who pays whom is in the ledger of Thursdays.")
    expect(ana.find(".payments")).to_have_count(0)
    return circle


def second_evening(ana, biel, carme, dani, eva):
    biel.press("play_again")
    follow(biel, "open")
    for guest in (carme, dani, eva):
        guest.sees("This match counts in the circle Thursdays.")
        follow(guest, "accept")
    follow(ana, link_called(ana, "Watch"))
    ana.press("next_one")
    ana.press("ask_for_next")
    play(eva, biel, carme, dani)
    follow(biel, "rematch")
    follow(ana, link_called(ana, "Go to the table"))
    for player in (carme, dani, eva):
        follow(player, "rematch")
    for player in (ana, carme, dani, eva):
        player.press("agree")
    play(ana, biel, carme, dani, eva)

    follow(dani, link_called(dani, "Thursdays"))
    ledger = {"Eva": 2270, "Ana": 660, "Dani": 20, "Carme": -1250, "Biel": -1700}
    assert rows_on(dani, ".ledger .accounts li") == ledger
    expect(dani.find(".standings li").first).to_contain_text("4 matches · 3 wins · average +€6.30")
    dani.press("account")
    expect(dani.find("dialog .history li")).to_have_count(5)


@pytest.mark.tour
def test_two_evenings_with_a_latecomer_a_leaver_a_part_payment_and_a_restart(tmp_path, person):
    everyone = [person(name) for name in ("Ana", "Biel", "Carme", "Dani", "Eva")]
    with Server(
        tmp_path, prelude=IN_ORDER + "import tests.pure_drawing", same_luck=False
    ) as server:
        circle = found_a_circle_and_pay_part(first_evening(server, *everyone), *everyone)
        for player in everyone:
            player.page.goto("about:blank")
        server.restart()
        second_evening(*(player.visit(circle) for player in everyone))
        assert "Traceback" not in server.output
