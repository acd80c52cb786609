"""The table and its words, drawn from a view alone."""

import re

import pytest
from markupsafe import Markup

from core.bolas import rules
from core.bolas.settlement import Sums
from core.bolas.view import view
from ui.bolas import commentary
from ui.bolas.felt import felt
from ui.bolas.rules import rules as rules_page
from ui.bolas.seats import Sitter, seats
from ui.bolas.stakes import CENTS
from ui.bolas.sums import Party, hand_card, sums_table
from ui.kit.verbatim import Verbatim

CLOCKWISE = ["s", "sw", "w", "nw", "n", "ne", "e", "se"]
FREE = {"ante": 0, "pass": 0}


def after(*balls, **settings):
    """Three players and one ball of each number. None is a pass."""
    state = rules.start(3, {"highest": 9, "copies": 1, **settings})
    state = rules.apply(state, {"type": "deal", "hands": [[1, 4, 9], [6, 7, 8], [2, 3, 5]]})
    for ball in balls:
        event = {"type": "play", "ball": ball} if ball else {"type": "pass"}
        state = rules.apply(state, event | {"seat": state.turn})
    return state


def party(names, me):
    return Party(names, [Markup()] * len(names), CENTS, me)


def text_of(markup):
    return Markup(str(markup).replace("<", " <")).striptags()


@pytest.mark.parametrize("players", range(2, 7))
def test_everyone_sits_clockwise_in_order_of_play_with_me_at_the_bottom(players):
    sitters = [Sitter(f"P{seat}", None, None, None) for seat in range(players)]
    for me in range(players):
        drawn = seats(view(rules.start(players, {}), me), sitters, me)
        places = [CLOCKWISE.index(place) for place in re.findall(r"seat at-(\w+)", drawn)]
        from_me = places[me:] + places[:me]
        assert (from_me[0], from_me) == (0, sorted(set(places)))


def test_the_felt_has_the_last_ball_the_pot_and_few_other_numbers():
    assert text_of(felt(view(after(1, None, 2), 0))) == "Hand 1 of 3 Pot €0.00 2 1"


def test_nobody_pays_or_takes_nothing():
    names, passed = ["Ana", "Biel", "Carme"], {"type": "pass", "seat": 1}
    seen = view(after(1, None, **FREE), 1)
    assert commentary.latest(seen, passed, names, 1) == "You had no 2, so you passed."
    assert commentary.latest(seen, passed, names, 0) == "Biel had no 2, and passed."
    closed = after(1, None, 2, **FREE).settlements[0]
    assert "pot" not in commentary.why_it_ended(closed, names)


def test_a_hand_shows_who_won_and_what_it_meant_and_folds_its_sums_away():
    settlement = after(1, None, 2).settlements[0]
    story, sums = hand_card(settlement, 1, party(["Ana", "Biel", "Carme"], 1)).split("<details")
    assert text_of(story) == (
        "2 Bola! Hand 1 · Carme wins the hand Ana 4 9 −€1.40 Biel 6 7 8 −€2.30 Carme 3 5 +€3.70 "
        "You lose €2.30"
    )
    assert "Carme played the 2, which nobody could follow, and takes the pot." in text_of(sums)
    assert "−€0.10 −€0.10 −€2.10 · −€2.30" in text_of(sums)


def test_a_name_in_arabic_is_isolated_wherever_it_stands_by_a_number():
    name = Verbatim("محمد علي")
    names, state = [name] * 3, after(1, None, 2)
    drawn = hand_card(state.settlements[0], 1, party(names, None)) + seats(
        view(state, None), [Sitter(name, None, None, None)] * 3, 0
    )
    assert drawn.count("محمد") == drawn.count('<bdi translate="no">محمد') > 9


@pytest.mark.parametrize("topic", ["not neighbours", "variant", "after 20 seconds", "If you leave"])
def test_the_rules_page_tells_of(topic):
    assert topic in rules_page(CENTS)


def test_the_sums_draw_a_few_balls_and_count_many():
    def table(balls):
        return sums_table([Sums(0, 0, 0, 0)] * 2, [[], balls], ["Ana", "Biel"], CENTS)

    assert table([3, 3, 7]).count('class="ball"') == 3
    many = table([n for n in range(1, 16) for _ in range(8)])
    assert 'class="ball' not in many
    assert "1×8 2×8" in many
