"""From the lobby to a full table."""

from datetime import datetime, timedelta, timezone

from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import words_table


def test_a_table_opens_in_two_taps_and_its_link_seats_nobody_by_itself(server, person):
    host = person("").visit(server.url)
    host.page.get_by_role("button", name="Play Apalabrados").tap()
    host.page.get_by_role("button", name="Open the table").tap()
    host.sees("Invite 1 more player")
    person("Biel").visit(host.page.url).sees("Player 1 invites you to Apalabrados")
    assert len(server.match(host.page.url).chairs) == 1


def test_the_guest_sees_the_bonus_before_sitting_and_a_latecomer_watches(server, person):
    link = person("Ana").open_table(server.url, "apalabrados", bonus=35)
    guest = person("Biel").visit(link)
    guest.sees("35 points")
    guest.sit(link)
    late = person("Carme").visit(link)
    late.sees("You are watching.")
    expect(late.find("[data-square]")).to_have_count(225)
    assert late.rack == ""


def test_the_form_says_whether_a_name_is_taken_and_a_wrong_key_loses_nothing(own_server, person):
    link = person("Ana").open_table(own_server.url, "bolas")
    guest = person("Biel").visit(link)
    guest.fill(name="Biel")
    guest.sees("This name is new.")
    guest.fill(name="ana ", key="a guess")
    guest.sees("Ana is taken.")
    guest.press("sit")
    guest.sees("That is not the key for this name.")
    expect(guest.find('[name="name"]')).to_have_value("ana ")
    expect(guest.find('[name="key"]')).to_be_focused()


def test_a_browser_accepts_with_one_tap_until_it_is_told_to_forget(own_server, person):
    ana, biel = person("Ana"), person("Biel")
    ana.open_table(own_server.url, "bolas")
    link = biel.open_table(own_server.url, "bolas")
    ana.visit(link).press("sit")
    expect(biel.find(".entries")).to_contain_text("Ana")
    ana.press("stand")
    ana.visit(f"{own_server.url}/me").press("ask_remove_device")
    ana.control("remove_device").click()
    ana.sees("Play Bolas")
    expect(ana.visit(link).find('[name="key"]')).to_be_visible()


def test_a_custom_agreement_takes_either_decimal_mark_and_says_what_is_wrong(server, person):
    host = person("Ana", unique=True).visit(server.url)
    host.press("new")
    host.introduce()
    host.fill(players=2, model="other", highest=5, copies=1, category="other", ante="0,25")
    expect(host.find('[name="closure"]:checked')).to_have_value("everyone")
    host.fill(**{"pass": "0.1", "point": "lots"})
    host.press("open")
    host.sees("A point: write an amount from €0.01 to €10.00.")
    host.fill(point="1")
    host.press("open")
    host.sees("Each player needs at least 3 balls.")
    host.fill(copies=2)
    host.control("open").click()
    host.sees("10: numbers 1 to 5, 2 of each")
    settings = server.match(host.page.url).terms.settings
    assert [settings[name] for name in ("ante", "pass", "point", "hands")] == [25, 10, 100, 2]


def test_if_the_fourth_never_comes_the_others_accept_again(own_server, person):
    host, guests = person("Ana"), [person("Biel"), person("Carme")]
    link = host.open_table(own_server.url, "bolas")
    for guest in guests:
        guest.sit(link)
    host.press("edit_terms")
    host.fill(players=3)
    host.press("change_terms")
    host.sees("Waiting for Biel and Carme")
    for guest in guests:
        guest.press("agree")
    host.sees("The seats are drawn")


def test_a_listed_table_is_in_everyones_lobby_until_it_is_cancelled(own_server, person):
    host, passer_by = person("Ana"), person("Biel")
    host.open_table(own_server.url, "apalabrados")
    assert passer_by.visit(own_server.url).find("a.entry").count() == 0
    host.press("list")
    passer_by.visit(own_server.url).page.get_by_text("1 free seat").click()
    passer_by.connected().sees("Ana invites you")
    host.press("ask_cancel")
    host.control("cancel").click()
    passer_by.sees("This table is closed")


def test_calling_off_gives_a_new_link_that_the_wrong_person_does_not_get(server, person):
    host, stranger = person("Ana"), person("Nobody")
    link, *_ = words_table(server, host, stranger)
    host.choose("ask_call_off")
    host.control("call_off").click()
    host.sees("Invite 1 more player")
    stranger.sees("This table is closed")
    assert host.page.url != link
    assert host.page.url.split("/")[-1] not in stranger.page.content()


def test_a_seat_survives_a_closed_browser_and_is_listed_until_put_away(server, words, person):
    link, player, _ = words
    rack, cookies = player.rack, player.context.storage_state()
    assert all(cookie["expires"] > 0 for cookie in cookies["cookies"])
    player.page.close()
    again = person(player.name, storage_state=cookies).visit(server.url)
    again.page.get_by_text("Your turn").click()
    assert again.connected().rack == rack
    again.press("menu")
    again.control("put_away").click()
    again.sees("Play Bolas")
    expect(again.find("a.entry")).to_be_hidden()
    again.connected().page.get_by_text("Put away (1)").click()
    again.press("bring_back")
    expect(again.find(".chip.mine")).to_have_text("Your turn")
    assert again.visit(link).rack == rack


def test_each_reads_the_same_table_in_their_own_language_and_can_switch(server, person):
    ana, biel = person("Ana", locale="es-ES"), person("Biel", DESKTOP, locale="ca")
    link, *_ = words_table(server, ana, biel)
    expect(ana.find(".status")).to_contain_text("Por sorteo")
    expect(biel.find(".status")).to_contain_text("Per sorteig")
    ana.press("menu")
    ana.page.get_by_role("link", name="English").click()
    expect(ana.find(".status")).to_contain_text("The draw says")
    expect(ana.find("html")).to_have_attribute("lang", "en")
    assert ana.page.url == link


def test_each_games_rules_have_an_example_one_tap_from_the_table(server, words):
    _, player, _ = words
    player.press("rules")
    player.sees("(6+1+1+1) × 2 = 18")
    player.page.goto(f"{server.url}/rules/bolas")
    assert player.find(".sums td b").all_text_contents() == ["+€0.95", "−€1.20", "+€0.85", "−€0.60"]


def test_bolas_opens_on_the_reference_table_and_the_guest_learns_what_is_at_stake(server, person):
    link = person("Ana", unique=True).open_table(server.url, "bolas")
    terms = server.match(link).terms
    assert (terms.players, terms.settings["highest"], terms.settings["point"]) == (4, 7, 10)
    three = person("Biel", unique=True).open_table(server.url, "bolas", players=3)
    guest = person("Carme").visit(three)
    guest.sees("a 3 costs €0.30.")
    expect(guest.find('dt:text-is("Not dealt") + dd').last).to_have_text("1")


def test_the_name_that_i_played_bolas_under_is_offered_as_my_nickname(server, person):
    ana = person("Ana", unique=True)
    ana.open_table(server.url, "bolas")
    ana.visit(server.url).page.get_by_role("button", name="Play Apalabrados").tap()
    expect(ana.find('[name="name"]')).to_have_value(ana.name)


def test_friends_who_sat_down_for_money_are_warned_of_a_computer_and_accept_again(server, person):
    host, guest = person("Ana", unique=True), person("Biel", unique=True)
    link = host.open_table(server.url, "bolas")
    guest.sit(link)
    host.press("ask_computers")
    assert host.find("dialog .button").all_text_contents() == ["Start with those here", "Start"]
    host.press("fill")
    guest.sees("With the computer at the table, nobody will owe anything.")
    assert server.match(link).status == "seating"
    guest.press("agree")
    host.sees("The seats are drawn")


def test_the_form_folds_the_rest_away_and_offers_my_last_terms(server, person):
    ana = person("Ana", unique=True).visit(server.url)
    ana.press("new")
    expect(ana.find('.option:has([name="category"]:checked)')).to_have_text("10 cents")
    expect(ana.find('[name="hands"]')).to_be_hidden()
    link = ana.open_table(server.url, "bolas", players=5, category="C", clock=30)
    ana.visit(server.url).press("new")
    expect(ana.find('[name="hands"]')).to_be_visible()
    ana.control("open").click()
    ana.page.wait_for_url("**/t/*")
    assert server.match(ana.page.url).terms == server.match(link).terms


def test_how_long_ago_stays_true_on_a_page_left_open_and_is_the_players_own_day(server, person):
    ana = person("Ana", timezone_id="Pacific/Pago_Pago")
    opened = server.match(ana.open_table(server.url, "apalabrados")).updated
    # Her clock is years slow, and says that it is eleven at night.
    ana.page.clock.install(time=datetime(2020, 3, 1, 23, tzinfo=timezone(timedelta(hours=-11))))
    when = ana.visit(server.url).find("time")
    expect(when).to_have_attribute("data-at", str(opened))
    ana.context.set_offline(True)
    for hours, words in ((2.1, "2 hours ago"), (24, "2 days ago"), (240, "Mar 1, 2020")):
        ana.page.clock.fast_forward(int(hours * 3_600_000))
        expect(when).to_have_text(words)


def test_chat_is_read_where_it_is_in_sight_and_then_on_every_page(server, person):
    ana, biel = person("Ana"), person("Biel")
    link, *_ = words_table(server, ana, biel)
    lobby = biel.another_tab(server.url)
    ana.press("chat")
    ana.fill(text="hola")
    ana.press("say")
    expect(lobby.find(".unread")).to_have_text("1")
    expect(biel.visit(link).find(".badge")).to_have_text("1")
    biel.page.set_viewport_size({"width": 1440, "height": 900})
    expect(lobby.find(".unread")).to_have_count(0)
    expect(biel.find(".badge")).to_have_count(0)
