"""What is redrawn keeps its identity, its scroll and what I typed."""

from playwright.sync_api import expect

from tests.browser.people import DESKTOP, centre
from tests.browser.tables import words_table
from tests.server import Server

QUICK_TALK = "from core import limits; limits.CHAT = limits.Rate(100, 1)"


def test_a_stake_that_is_raised_is_pointed_out_and_my_name_and_key_stay(server, person):
    host, guest = person("Ana", unique=True), person("Biel", unique=True)
    link = host.open_table(server.url, "bolas", category="A")
    guest.visit(link).introduce()
    guest.sees("€0.05 the ante")
    host.press("edit_terms")
    host.fill(category="other", ante=5, point=5, **{"pass": 5})
    host.press("change_terms")
    expect(guest.find("#changes")).to_contain_text("€5.00 the ante, a pass and a point (before: ")
    guest.find('[name="key"]').press("Enter")
    guest.settle()
    assert len(server.match(link).chairs) == 1
    guest.press("note_terms")
    expect(guest.find('[name="key"]')).to_have_value(f"key of {guest.name}")
    guest.find("form .main").click()
    guest.settle()
    assert server.match(link).chairs[1].name == guest.name


def test_selecting_text_out_of_a_dialog_leaves_it_open_and_a_reload_keeps_the_text(server, person):
    ana = person("Ana", DESKTOP).visit(server.url)
    ana.press("new")
    ana.introduce()
    ana.page.mouse.move(*centre(ana.find('[name="name"]')))
    ana.page.mouse.down()
    ana.page.mouse.move(20, 300)
    ana.page.mouse.up()
    ana.settle()
    expect(ana.find("dialog")).to_be_visible()
    assert "key of" not in ana.page.evaluate("JSON.stringify(sessionStorage)")
    ana.visit(server.url).press("new")
    expect(ana.find('[name="name"]')).to_have_value("Ana")
    ana.page.mouse.click(20, 300)
    expect(ana.find("dialog")).to_have_count(0)


def test_the_chat_stays_where_i_scrolled_until_i_write(tmp_path, person):
    with Server(tmp_path, prelude=QUICK_TALK) as server:
        _, me, other = words_table(server, person("Ana"), person("Biel"))
        for someone in (me, other):
            someone.press("chat")
        other.find("dialog .say input").press_sequentially("".join(f"{n}\n" for n in range(25)))
        me.sees("24")
        line = me.find("dialog .messages p").last
        line.scroll_into_view_if_needed()
        before = line.bounding_box()
        other.find("dialog .say input").press_sequentially("more\n")
        expect(me.find("dialog .messages p")).to_have_count(26)
        assert abs(line.bounding_box()["y"] - before["y"]) < 1
        me.find("dialog .say input").press_sequentially("mine\n")
        expect(me.find("dialog").get_by_text("mine")).to_be_in_viewport()


def test_a_tick_stays_on_its_tile_and_an_exchange_keeps_the_order_of_the_rest(words):
    link, player, _ = words
    player.find("#tile-1").tap()
    player.press("ask_exchange")
    player.find("#give-6 input").check()
    twin = player.another_tab(link)
    twin.drag(twin.find("#tile-6"), twin.find("#slot-0"))
    expect(player.find("dialog .slot").first).to_have_id("give-6")
    expect(player.find("dialog .slot:has(:checked)")).to_have_id("give-6")
    kept = player.rack[1:]
    player.press("exchange")
    assert (player.rack[:6], player.find(".picked").count()) == (kept, 0)


def test_a_half_placed_word_and_a_sorted_rack_survive_an_orderly_stop(own_server, person):
    link, player, _ = words_table(own_server, person("Ana"), person("Biel"))
    player.drag(player.find("#tile-6"), player.find("#slot-0"))
    player.lay("H8", "I8")
    before = player.rack, player.trial
    player.page.goto("about:blank")
    own_server.stop()
    own_server.start()
    assert (player.visit(link).rack, player.trial) == before
