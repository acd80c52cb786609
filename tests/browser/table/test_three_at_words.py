from random import Random

from playwright.sync_api import expect

from tests.browser.tables import scores_on, seat


def test_a_short_match_for_three_ends_after_a_rejection_and_a_resignation(server, person):
    people, rng = {name: person(name) for name in ("Ana", "Biel", "Carme")}, Random(0)
    link = seat(server, "apalabrados", list(people.values()), limit=50)
    first, second, third = (people[chair.name] for chair in server.match(link).chairs)
    first.lay("H8", "I8")
    first.press("place")
    third.sees(f"{second.name} is judging {first.name}'s word")
    expect(third.control("accept")).to_have_count(0)
    second.press("reject")
    first.press("insist")
    second.choose("ask_resign")
    second.press("resign")
    while (match := server.match(link)).status == "playing":
        player, view = people[match.chairs[match.turn].name], match.view(match.turn)
        player.catch_up(match.turn_number)
        if view.pending:
            player.press("accept")
        elif view.bag_size:
            player.lay_anywhere(7, rng)
            player.press("place")
        else:
            player.pass_the_turn()
    second.sees("The bag is empty and everyone has passed.")
    assert scores_on(second) == list(match.outcome.scores)
    assert (len(match.state.board) + sum(map(len, match.state.racks)), match.left) == (50, set())
    expect(second.find(".ranking li").last).to_contain_text(second.name)
