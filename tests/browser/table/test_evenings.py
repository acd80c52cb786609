"""An evening for five and the circle that comes of it, against sums worked out by hand.

Each match is one hand, with the balls 1 to 15 dealt in order. Whoever sat down last is mano, holds
1, 2 and 3, and plays the 1, which nobody else can follow. So mano wins, and takes the pot. The next
seats hold 15, 24, 33 and 42 points, and with the ante they lose 1.60, 2.50, 3.40 and 4.30. Mano
wins 7.50 at a table of four, and 11.80 at one of five.
"""

import re
import time
from datetime import date, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.tables import cents_in, follow
from tests.circles import IN_ORDER, ONE_OF_EACH
from tests.server import Server

TONIGHT = {"Eva": 1930, "Dani": 430, "Carme": -660, "Ana": -770, "Biel": -930}
LATER = "import time; time.time = lambda now=time.time: now() + {}\n"
A_WEEK_LATER = LATER.format(7 * 24 * 60 * 60)
# So that the week is within one season.
IN_JUNE = LATER.format(datetime(date.today().year + 1, 6, 1).timestamp() - time.time())


def link_called(person, words):
    return person.page.get_by_role("link", name=words).first


def play(mano, *others):
    mano.find(".playable").first.click()
    for player in (mano, *others):
        player.sees(f"{mano.name} wins" if player is not mano else "You win!")


def rows_on(person, css):
    """Each row's words, and its amount in cents."""
    texts = person.find(css).all_inner_texts()
    rows = (
        re.fullmatch(
            r"[\d\s]*(.*?)\s*(?:Has yet to join\s*)?([+−]?€[\d.]+)\s*(?:Mark as paid)?",
            t.strip(),
            re.S,
        )
        for t in texts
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

    assert rows_on(ana, ".payments .mine") == {"You pay Eva": 770}
    others = rows_on(biel, ".payments li:not(:has-text('Ana'))")
    ana.press("ask_payment")
    ana.press("mark_payment")
    expect(biel.find(".payments li")).to_have_count(len(others))
    assert rows_on(biel, ".payments li") == others
    ana.page.goto("about:blank")  # the opener has paid, and goes home
    for player in (biel, carme, dani, eva):
        follow(player, "rematch")
    eva.sees("Start without Ana")
    eva.press("start_without")
    for player in (biel, carme, dani):
        player.press("agree")
    play(eva, biel, carme, dani)

    dani.visit(link).sees("Match 3 is the latest")
    assert rows_on(dani, "h3 + .ranking li") == TONIGHT
    assert "Ana" not in "".join(rows_on(dani, ".payments li"))
    eva.press("chat")
    eva.sees("Eva is on her way")
    eva.press("close")
    return link


def found_a_circle_and_pay_part(link, ana, biel, carme, dani, eva):
    biel.press("make_circle")
    biel.fill(circle="Thursdays")
    circle = follow(biel, "found")
    biel.sees("You owe €9.30.")
    for player in (carme, dani, eva):
        follow(player, link_called(player, "Join Thursdays"))
        player.press("join")
    assert balances_on(eva) == {"Eva": 1160, "Dani": 430, "Ana": 0, "Carme": -660, "Biel": -930}
    biel.press("ask_payment")
    biel.fill(amount="2,50 €")
    biel.press("mark_payment")
    biel.press("confirm_marking")
    eva.sees("Biel paid Eva €2.50")
    assert rows_on(eva, ".ledger .accounts li")["Biel"] == -680, "its fold stays open"
    biel.visit(link).sees("Biel paid Eva €2.50")
    assert sum(rows_on(biel, ".payments li").values()) == 680
    return circle


def balances_on(person):
    person.find("summary").get_by_text("Balances").click()
    return rows_on(person, ".ledger .accounts li")


def second_evening(ana, biel, carme, dani, eva):
    ana.press("join")
    ana.sees("You are all square.")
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
    ledger = {"Eva": 1500, "Ana": 1180, "Dani": 20, "Carme": -1250, "Biel": -1450}
    assert balances_on(dani) == ledger
    expect(dani.find(".standings li").first).to_contain_text("4 matches · 3 wins")
    dani.press("account")
    expect(dani.find("dialog .marked li")).to_have_count(6)


@pytest.mark.tour
def test_one_pays_and_leaves_and_joins_the_circle_a_week_later_owing_nothing(tmp_path, person):
    everyone = [person(name) for name in ("Ana", "Biel", "Carme", "Dani", "Eva")]
    with Server(
        tmp_path, prelude=IN_JUNE + IN_ORDER + "import tests.pure_drawing", same_luck=False
    ) as server:
        link = first_evening(server, *everyone)
        circle = found_a_circle_and_pay_part(link, *everyone)
        for player in everyone:
            player.page.goto("about:blank")
        server.add_prelude(A_WEEK_LATER)
        server.restart()
        everyone[0].visit(link).sees("Total of ")
        second_evening(*(player.visit(circle) for player in everyone))
        assert "Traceback" not in server.output
