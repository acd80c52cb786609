"""Inviting, calling, chatting, and what comes after a match."""

import json
import re
import uuid

from playwright.sync_api import expect

from tests.browser.people import DESKTOP
from tests.browser.tables import bolas_table, play_a_word, play_bolas, scores_on, words_table
from tests.server import sobremesa

LISTEN = """
window.heard = { tones: 0, notes: [], shared: [], awake: 0 };
WakeLock.prototype.request = async () => (heard.awake++, { release: () => heard.awake-- });
OscillatorNode.prototype.start = () => heard.tones++;
OscillatorNode.prototype.stop = () => {};
document.hasFocus = () => false;
navigator.share = async ({ text }) => heard.shared.push(text);
window.Notification = class {
  static permission = "default";
  static requestPermission = async () => (Notification.permission = "granted");
};
ServiceWorker.prototype.postMessage = ({ title }) => heard.notes.push(title);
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
    expect(host.page.get_by_role("img", name="The link as a QR code")).to_be_visible()


def test_my_turn_calls_me_by_title_icon_sound_and_if_asked_for_notification(server, person):
    _, player, me = words_table(server, listening(person, "Ana"), listening(person, "Biel"))
    before = me.page.evaluate("heard.tones")
    player.lay("H8", "I8")
    player.press("place")
    expect(me.page).to_have_title("● Your turn · Apalabrados")
    expect(me.find("#icon")).to_have_attribute("href", re.compile("calling"))
    assert me.page.evaluate("[heard.tones, heard.notes]") == [before + 2, []], (
        "the word's tiles, and my turn"
    )

    me.press("reject")
    expect(me.page).to_have_title(re.compile("^Apalabrados"))
    me.press("menu")
    me.find('[data-local="mute"]').click()
    me.find('dialog [data-local="notify"]').click()
    player.pass_the_turn()
    me.page.wait_for_function("heard.notes.length")
    assert me.page.evaluate("[heard.tones, heard.notes]") == [before + 2, [me.page.title()]]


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
    expect(player.find(".chart polyline")).to_have_count(2)
    player.connected().press("forward")
    assert player.find(".revealed .letters").all_text_contents() == racks
    expect(player.find(".advice")).to_contain_text("It would have")
    player.sees("Word list: Spanish.")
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


def test_the_latest_chat_line_shows_by_its_speakers_seat(words):
    _, speaker, me = words
    speaker.press("chat")
    speaker.fill(text="¡Vaya letras!")
    speaker.press("say")
    expect(me.find(".seat").first.locator(".bubble")).to_have_text("¡Vaya letras!")
    assert me.find(".bubble").count() == 1
    me.find(".bubble").evaluate("bubble => bubble.getAnimations()[0]?.finish()")
    expect(me.find(".bubble")).to_be_hidden()


def test_the_end_names_the_best_word_and_gives_a_line_to_share(server, person):
    _, winner, loser = words_table(server, listening(person, "Ana"), listening(person, "Biel"))
    word = winner.rack[:2]
    play_a_word(winner, loser, "H8", "I8")
    points = scores_on(winner)[0]
    winner.visit(server.url).sees(f"{winner.name} played {word} for {points} points.")
    loser.choose("ask_resign")
    loser.press("resign")
    best = f"Best word: {winner.name} played {word} for {points} points."
    loser.sees(best)
    loser.page.get_by_role("button", name="Share").tap()
    scores = f"{winner.name} {points}, {loser.name} 0"
    assert loser.page.evaluate("heard.shared") == [
        f"Apalabrados. {winner.name} wins: {scores}. {best}"
    ]


def test_the_screen_stays_awake_during_a_hand_of_bolas_and_no_longer(server, person):
    people = [listening(person, name + uuid.uuid4().hex[:4]) for name in ("Ana", "Biel")]
    link, _ = bolas_table(server, people, closure="others")
    people[0].page.wait_for_function("heard.awake === 1")
    play_bolas(server, link, people, until=lambda match: match.resting)
    people[0].page.wait_for_function("heard.awake === 0")


def test_sound_that_a_locked_screen_stopped_is_resumed_on_waking(words):
    link, player, _ = words
    player.context.add_init_script(
        "AudioContext = class extends AudioContext { constructor() { window.audio = super() } }"
    )
    player.visit(link).press("shuffle")
    player.page.evaluate("audio.suspend()")
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    player.page.wait_for_function("audio.state === 'running'")
