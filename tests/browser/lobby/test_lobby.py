"""From the lobby to a full table."""

from datetime import datetime, timedelta, timezone

from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import words_table


def test_a_table_opens_in_two_taps_and_its_link_seats_nobody_by_itself(server, person):
    host = person("").visit(server.url)
    host.page.get_by_role("button", name="Play Apalabrados").tap()
    host.page.get_by_role("button", name="Open the table").tap()
    host.sees("1 free seat")
    person("Biel").visit(host.page.url).sees("Player A invites you to Apalabrados")
    assert len(server.match(host.page.url).chairs) == 1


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
    host.page.wait_for_url("**/t/*")
    host.connected().press("show_terms")
    host.sees("10: numbers 1 to 5, 2 of each")
    settings = server.match(host.page.url).terms.settings
    assert [settings[name] for name in ("ante", "pass", "point", "hands")] == [25, 10, 100, 2]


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
    expect(biel.find(".status")).to_contain_text("Sorteig fet")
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


def test_the_form_folds_the_rest_away_and_offers_my_last_terms(server, person):
    ana = person("Ana", unique=True).visit(server.url)
    ana.press("new")
    expect(ana.find('.option:has([name="category"]:checked)')).to_have_text("€0.10")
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
