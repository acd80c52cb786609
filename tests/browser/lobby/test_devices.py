"""One seat on two devices, and two seats on one."""


def sharing_a_tablet(server, tablet):
    link = tablet.open_table(server.url, "apalabrados")
    tablet.press("second_seat")
    tablet.fill(name="Biel")
    tablet.press("sit_another")
    return link, server.match(link)


def test_a_shared_device_tells_of_a_rejection_and_keeps_a_cursor_for_each_seat(server, person):
    tablet = person("Ana")
    _, match = sharing_a_tablet(server, tablet)
    tablet.press("lift_curtain")
    tablet.lay("H8", "I8")
    for do in ("place", "lift_curtain", "reject", "lift_curtain"):
        tablet.press(do)
    tablet.sees(f"{match.chairs[1].name} rejected")
    tablet.square("C3").tap()
    for do in ("ask_pass", "pass", "lift_curtain"):
        tablet.press(do)
    tablet.find("#tile-0").tap()
    tablet.settle()
    assert (tablet.trial, tablet.find(".picked").count()) == ({}, 1)
