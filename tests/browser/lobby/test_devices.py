"""One seat on two devices, and two seats on one."""

from playwright.sync_api import expect

from tests.browser.tables import bolas_table


def test_my_opponent_lets_me_back_in_and_my_first_browser_can_undo_it(words, person):
    link, player, opponent = words
    rack = player.rack
    player.page.goto("about:blank")
    expect(opponent.find(".presence.away")).to_have_count(1)
    real_browser = person(player.name).visit(link)
    real_browser.press("my_seat")
    real_browser.page.get_by_role("button", name=f"I am {player.name}").click()
    opponent.press("approve")
    expect(real_browser.find(".rack")).to_have_text(rack)

    player.visit(link).sees("has been opened in another browser")
    player.press("ask_revoke")
    player.press("revoke")
    real_browser.sees("You are watching.")
    assert (real_browser.rack, player.rack) == ("", rack)


def test_my_key_restores_my_seat_at_bolas(own_server, person):
    link, (mano, _) = bolas_table(own_server, [person("Ana"), person("Biel")])
    real_browser = person(mano.name).visit(link)
    real_browser.press("my_seat")
    real_browser.introduce()
    real_browser.press("restore")
    expect(real_browser.find("dialog")).to_have_count(0)
    if real_browser.find('[data-do="go_on"]').count():
        real_browser.press("go_on")
    real_browser.sees("You are mano")
    mano.sees("Chrome on Linux has come in with")
    mano.press("own_device")
    expect(mano.find(".banner")).to_have_count(0)


def test_a_private_link_moves_my_seat_once(words, person):
    _, player, _ = words
    player.choose("move_seat")
    player.sees("Do not share this link")
    expect(player.find(".qr svg")).to_be_visible()
    private = player.find("input.link").input_value()
    tablet = person(player.name).visit(private)
    tablet.control("redeem").click()
    expect(tablet.find(".rack")).to_have_text(player.rack)
    assert person("Carme").page.goto(private).status == 410


def sharing_a_tablet(server, tablet):
    link = tablet.open_table(server.url, "apalabrados")
    tablet.press("second_seat")
    tablet.fill(name="Biel")
    tablet.press("sit_another")
    return link, server.match(link)


def test_a_shared_device_hides_the_pieces_between_turns(server, person):
    tablet = person("Ana")
    _, match = sharing_a_tablet(server, tablet)
    for chair, rack in zip(match.chairs, match.state.racks, strict=True):
        tablet.sees(f"Pass it to {chair.name}")
        assert tablet.rack == ""
        tablet.press("lift_curtain")
        assert tablet.rack == rack
        tablet.press("ask_pass")


def test_a_new_host_tries_both_sides_in_two_tabs(server, person):
    host = person("Ana")
    _, match = sharing_a_tablet(server, host)
    links = [host.page.get_by_role("link", name=chair.name) for chair in match.chairs]
    first, second = (host.another_tab(server.url + link.get_attribute("href")) for link in links)
    assert (first.rack, second.rack) == match.state.racks
    first.press("ask_pass")
    second.sees("Your turn")
    assert first.rack == match.state.racks[0]


def test_a_shared_device_can_leave_between_hands(own_server, person):
    tablet = person("Ana")
    link = tablet.open_table(own_server.url, "bolas", players=2, closure="others")
    tablet.press("second_seat")
    tablet.fill(name="Biel", key="his key")
    tablet.press("sit_another")
    while not own_server.match(link).resting:
        tablet.find('.playable, [data-do="lift_curtain"], [data-do="go_on"]').first.click()
        tablet.settle()
    tablet.press("menu")
    assert tablet.find('[data-do="ask_leave"], [data-do="move_seat"]').count() == 0
    tablet.page.get_by_role("button", name="I am Biel").click()
    tablet.press("ask_leave")
    tablet.press("leave")
    match = own_server.match(link)
    assert (match.status, match.chairs[match.events[-1]["seat"]].name) == ("over", "Biel")


def test_a_shared_device_tells_of_a_rejection_and_keeps_a_cursor_for_each_seat(server, person):
    tablet = person("Ana")
    _, match = sharing_a_tablet(server, tablet)
    tablet.press("lift_curtain")
    tablet.lay("H8", "I8")
    for do in ("place", "lift_curtain", "reject", "lift_curtain"):
        tablet.press(do)
    tablet.sees(f"{match.chairs[1].name} rejected")
    tablet.square("C3").tap()
    for do in ("ask_pass", "lift_curtain"):
        tablet.press(do)
    tablet.find("#tile-0").tap()
    tablet.settle()
    assert (tablet.trial, tablet.find(".picked").count()) == ({}, 1)
