"""Inviting, calling, chatting, and what comes after a match."""

import json
import re

from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import play_a_word, scores_on, words_table
from tests.server import sobremesa

LISTEN = """
window.heard = { tones: 0, notes: [], shared: [] };
OscillatorNode.prototype.start = () => heard.tones++;
OscillatorNode.prototype.stop = () => {};
document.hasFocus = () => false;
navigator.share = async ({ text }) => heard.shared.push(text);
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => (Notification.permission = "granted");
  constructor(title) { heard.notes.push(title); }
};
"""


def listening(person, name):
    """Someone whose device writes down its sounds, notifications and shares."""
    listener = person(name)
    listener.context.add_init_script(LISTEN)
    return listener


def test_the_link_is_copied_without_the_clipboard_api_that_plain_http_lacks(server, person):
    host = person("Ana", DESKTOP)
    host.context.add_init_script("delete Navigator.prototype.clipboard")
    link = host.open_table(server.url, "apalabrados")
    host.sees("This link works only on this computer.")
    host.find('[data-local="copy"]').click()
    host.find('.talk, [data-do="chat"]').first.click()
    host.find("form.say input").press("Control+V")
    expect(host.find("form.say input")).to_have_value(link)


def test_the_link_goes_to_the_share_sheet_and_into_a_qr_code(server, person):
    host = listening(person, "Ana")
    link = host.open_table(server.url, "apalabrados")
    host.find('[data-local="share"]').click()
    assert host.page.evaluate("heard.shared") == [f"Come and play Apalabrados: {link}"]
    host.press("qr")
    expect(host.page.get_by_role("img", name="The link as a QR code")).to_be_visible()


def test_a_chat_app_previews_the_game_and_who_invites(server, person):
    host = person("Ana")
    link = host.open_table(server.url, "apalabrados")
    preview = (
        person("A chat app").context.request.get(link, headers={"Accept-Language": "*"}).text()
    )
    assert 'property="og:title" content="Ana te invita a jugar a Apalabrados"' in preview
    image = re.search(r'property="og:image" content="([^"]+)"', preview)[1]
    assert host.context.request.get(image).headers["content-type"] == "image/png"


def test_my_turn_calls_me_by_title_icon_sound_and_if_asked_for_notification(server, person):
    _, player, me = words_table(server, listening(person, "Ana"), listening(person, "Biel"))
    before = me.page.evaluate("heard.tones")
    player.lay("H8", "I8")
    player.press("place")
    expect(me.page).to_have_title("● Your turn · Apalabrados")
    expect(me.find("#icon")).to_have_attribute("href", re.compile("calling"))
    assert me.page.evaluate("[heard.tones, heard.notes]") == [before + 1, []]

    me.press("reject")
    expect(me.page).to_have_title(re.compile("^Apalabrados"))
    me.press("menu")
    me.find('[data-local="mute"]').click()
    me.find('[data-local="notify"]').click()
    player.press("ask_pass")
    me.page.wait_for_function("heard.notes.length")
    assert me.page.evaluate("[heard.tones, heard.notes]") == [before + 1, [me.page.title()]]


def test_a_player_who_has_gone_can_be_nudged(server, person):
    link, gone, me = words_table(server, listening(person, "Ana"), listening(person, "Biel"))
    gone.page.close()
    me.page.get_by_role("button", name="Nudge").click()
    assert me.page.evaluate("heard.shared") == [f"Your turn: {link}"]


def test_chat_reaches_everyone_and_does_not_disturb_what_is_being_typed(server, person):
    phone, desktop = person("Ana"), person("Biel", DESKTOP)
    link, *_ = words_table(server, phone, desktop)
    expect(desktop.find(".talk")).to_be_hidden()
    phone.press("chat")
    phone.find("dialog .say input").fill("Hello")
    phone.press("say")
    desktop.find(".say input").fill("half a thou")
    phone.find("dialog .say input").fill("¡Hola! 👋")
    phone.press("say")
    expect(phone.find("dialog .say input")).to_have_value("")
    desktop.sees("¡Hola! 👋")
    expect(desktop.find(".say input")).to_have_value("half a thou")
    phone.press("close")
    desktop.find(".say input").press("Enter")
    expect(phone.find(".badge")).to_have_text("1")
    phone.visit(link).press("chat")
    phone.sees("half a thou")


def test_a_sign_shows_while_the_connection_is_down(own_server, person):
    visitor = person("Ana").visit(own_server.url)
    expect(visitor.find(".offline")).to_be_hidden()
    own_server.kill()
    visitor.sees("No connection.")
    own_server.start()
    expect(visitor.find(".offline")).to_be_hidden()


def test_it_has_a_manifest_and_loads_nothing_from_another_host(server, person):
    visitor, asked = person("Ana"), []
    visitor.page.on("request", lambda request: asked.append(request.url))
    words_table(server, visitor, person("Biel"))
    assert [url for url in asked if not url.startswith((server.url, "data:"))] == []
    chromium = visitor.context.new_cdp_session(visitor.page)
    manifest = chromium.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert visitor.context.request.get(server.url + icon["src"]).ok


def test_a_finished_match_can_be_stepped_through_downloaded_and_played_again(server, words):
    link, player, opponent = words
    racks = [player.rack, opponent.rack]
    play_a_word(player, opponent, "H8", "I8")
    for hidden in ("/replay/", "/record/"):
        assert player.context.request.get(link.replace("/t/", hidden)).status == 403
    opponent.choose("ask_resign")
    opponent.press("resign")
    player.sees(f"{opponent.name} resigned.")
    scores = scores_on(player)

    player.visit(server.url).page.get_by_text("You won").click()
    player.page.get_by_role("link", name="Look back").click()
    player.connected().press("forward")
    assert player.find(".revealed .letters").all_text_contents() == racks
    expect(player.find(".advice")).to_contain_text("It would have")
    player.sees("Word list: Spanish.")
    expect(player.find(".chart polyline")).to_have_count(2)
    with player.page.expect_download() as download:
        player.page.get_by_text("Download the record").click()
    assert (
        json.loads(sobremesa("replay", "--json", download.value.path()).stdout)["scores"] == scores
    )

    opponent.control("rematch").click()
    opponent.sees(f"Waiting for {player.name}")
    player.visit(link).sees(f"{opponent.name} wants a rematch.")
    player.page.get_by_text("Accept the rematch").click()
    opponent.sees("The draw says")
    player.page.wait_for_url(opponent.page.url)


def test_even_the_opener_can_turn_a_rematch_down(server, person):
    opener, guest = person("Ana"), person("Biel")
    words_table(server, opener, guest)
    guest.choose("ask_resign")
    guest.press("resign")
    guest.control("rematch").click()
    guest.sees("Waiting for Ana")
    opener.visit(guest.page.url).page.get_by_text("No, thanks").click()
    opener.settle()
    opener.control("cancel").click()
    guest.sees("This table is closed")
