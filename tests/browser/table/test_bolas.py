"""What the table of Bolas shows, and how it moves."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.people import DESKTOP, PHONE
from tests.browser.tables import bolas_table, cents_in, play_bolas, scores_on

COUNT_FLIGHTS = """
window.flights = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  flights.push(this.id);
  return animate.apply(this, how);
};
"""


@pytest.fixture
def pair(person):
    return [person("Ana", unique=True), person("Biel", unique=True)]


def test_the_table_shows_my_balls_in_stacks_and_marks_those_that_can_follow(server, pair):
    link, (mano, second) = bolas_table(server, pair)
    hands = server.match(link).state.hands
    assert mano.find(".stack").all_text_contents() == [
        f"{ball}×{count}" if count > 1 else str(ball) for ball, count in Counter(hands[0]).items()
    ]
    assert second.find(".playable").count() == 0
    ball = next(b for b in hands[0] if 1 < b < 7 and {b - 1, b + 1} & set(hands[1]))
    mano.find(f'.stack[data-value="{ball}"]').tap()
    second.sees(f"Your turn: play {ball - 1} or {ball + 1}")
    marked = {int(text) for text in second.find(".playable b").all_text_contents()}
    assert marked == {ball - 1, ball + 1} & set(hands[1])
    expect(second.find("#seat-0 .held")).to_have_accessible_name("13 balls")
    expect(second.find(".last")).to_have_text(str(ball))
    second.press("tally")
    assert second.find(".follows b").all_text_contents() == [str(ball - 1), str(ball + 1)]
    expect(second.find(".tally li").nth(ball - 1)).to_have_text(f"{ball}1/4")
    second.press("close")
    second.find(".stack:not(.playable)").first.click(force=True)
    second.sees("Play a ball one higher or one lower than the last.")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", ["ball-1-0"]), ("reduce", [])])
def test_a_ball_travels_to_the_centre_unless_motion_is_reduced(server, person, motion, flights):
    people = [person(name, unique=True, reduced_motion=motion) for name in ("Ana", "Biel")]
    _, (mano, other) = bolas_table(server, people)
    other.page.evaluate(f"() => {{ {COUNT_FLIGHTS} }}")
    mano.find(".playable").nth(2).click()
    expect(other.find(".last .ball")).to_be_visible()
    assert other.page.evaluate("flights.filter(id => id.startsWith('ball'))") == flights


def test_a_pass_shows_who_passed_why_and_what_it_cost(server, person):
    people = [person(name, unique=True) for name in ("Ana", "Biel", "Carme")]
    link, seated = bolas_table(server, people, hands=20)

    def has_just_passed(match):
        return match.events[-1]["type"] == "pass" and not match.game.forced(match.state)

    play_bolas(server, link, people, until=has_just_passed)
    seat = server.match(link).events[-1]["seat"]
    seated[seat].sees(re.compile(r"You had (neither|no) .*, so you passed and paid €0.10."))
    expect(seated[seat - 1].find(f"#seat-{seat} .passed")).to_have_text("Passed")
    expect(seated[seat - 1].find(f'.coins [data-from="seat-{seat}"]')).to_have_count(1)


def test_the_sums_stay_for_as_long_as_i_like(server, pair):
    link, (reader, hasty) = bolas_table(server, pair, closure="others", hands=3)
    play_bolas(server, link, pair, until=lambda match: match.resting)
    hasty.press("go_on")
    hasty.find(".playable").first.click()
    reader.catch_up(hasty.turn_number)
    reader.sees("The next hand has been dealt.")
    sums = server.match(link).state.settlements[0].sums
    expect(reader.find(".sums")).to_be_hidden()
    reader.page.get_by_text("The full sums").click()
    totals = [cents_in(text) for text in reader.find(".sums td b").all_inner_texts()]
    assert totals == scores_on(reader) == list(map(sum, sums))


def turns_urgent_in_time(person, dial):
    """Watched for, since the server's next word puts a clock that was wound on right again."""
    watch = """dial => new MutationObserver(() => {
      window.warned ||= Boolean(document.querySelector(`${dial}.urgent`));
    }).observe(document.body, { subtree: true, attributes: true })"""
    person.page.evaluate(watch, dial)
    person.page.clock.run_for(500)
    person.page.clock.fast_forward(21_000)
    return person.page.evaluate("window.warned")


def test_the_clock_counts_down_warns_and_can_be_paused(server, pair):
    pair[1].page.clock.install()
    bolas_table(server, pair, clock=30)
    watcher = pair[1]
    expect(watcher.find(".dial[data-seconds]")).not_to_have_class(re.compile("urgent"))
    assert turns_urgent_in_time(watcher, ".dial")
    pair[0].press("pause")
    expect(watcher.page.get_by_role("button", name="Start the clock")).to_be_visible()


def test_a_network_that_is_silently_lost_is_noticed_while_there_is_time(server, pair):
    for player in pair:
        player.page.clock.install()
    _, (mano, _) = bolas_table(server, pair, clock=30)
    expect(mano.find(".clock [data-seconds]")).to_be_visible()
    mano.page.evaluate("() => { socket.emit = () => {} }")
    mano.page.clock.run_for(5000)
    mano.sees("No connection")
    assert int(mano.find(".dial").inner_text()) > 10


def test_the_clock_counts_down_over_a_sheet_too(server, pair):
    for player in pair:
        player.page.clock.install()
    _, (mano, _) = bolas_table(server, pair, clock=30)
    mano.press("rules")
    expect(mano.find("dialog .reminder")).to_contain_text("Your turn")
    assert turns_urgent_in_time(mano, "dialog .dial")


def test_the_balls_that_i_can_play_are_big_and_grow_with_the_screen(server, pair):
    _, (mano, _) = bolas_table(server, pair)
    widths = []
    for device in (PHONE, DESKTOP):
        mano.page.set_viewport_size(device["viewport"])
        widths.append(mano.find(".playable").first.bounding_box()["width"])
    assert 60 < widths[0] < widths[1]
