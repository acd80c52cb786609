"""A name or a message is shown letter for letter, wherever it goes."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.people import DESKTOP, in_turn_order

# Between them they would leave an element, an attribute, the title, a script and a template.
NAMES = ["</title><x-x a=\"'>&lt;", "</script>`${x}`{{1}}\\"]
MESSAGE = '<img src=x onerror="x()"><x-x> **bold** {name} %s\u202e ../ data-do="resign"'
KEEP_NOTIFICATIONS = """
window.notified = [];
document.hasFocus = () => false;
window.Notification = class { static permission = "granted"; };
ServiceWorker.prototype.postMessage = ({ title }) => notified.push(title);
"""


def shows_as_text(someone, *texts):
    for text in texts:
        someone.sees(text)
    expect(someone.find("x-x, img[src=x]")).to_have_count(0)


def test_names_and_chat_stay_text_from_the_invitation_to_the_record(server, person):
    ana, biel = (person(name, DESKTOP) for name in NAMES)
    link = ana.open_table(server.url, "apalabrados")
    biel.context.add_init_script(KEEP_NOTIFICATIONS)

    preview = person("A chat app", java_script_enabled=False).page
    preview.goto(link)
    invitation = f"{ana.name} invites you to Apalabrados"
    assert preview.title() == invitation
    assert preview.locator('meta[property="og:title"]').get_attribute("content") == invitation

    biel.visit(link).fill(name=ana.name)
    biel.press("sit")
    shows_as_text(biel, f"Are you {ana.name}?")
    biel.sit(link)
    first, second = in_turn_order([ana, biel])
    expect(second.page).to_have_title(f"Apalabrados · {first.name}, {second.name}")

    ana.press("chat")
    ana.find("dialog .say input").fill(MESSAGE)
    ana.press("say")
    ana.press("close")
    shows_as_text(biel, *NAMES, MESSAGE.replace("\u202e", ""))
    biel.visit(link)  # the first load carries the same text inside a script
    shows_as_text(biel, *NAMES, MESSAGE.replace("\u202e", ""))
    for someone, turn in ((first, 4), (second, 5)):
        someone.pass_the_turn()
        for each in (ana, biel):
            each.catch_up(turn)
    biel.page.wait_for_function("notified.length")
    assert biel.page.evaluate("notified") == ["● Your turn · Apalabrados"]

    ana.choose("ask_resign")
    ana.press("resign")
    shows_as_text(biel.visit(server.url), f"{ana.name} resigned.")
    shows_as_text(biel.visit(link.replace("/t/", "/replay/")), *NAMES)
    with biel.page.expect_download() as download:
        biel.find('a[href*="/record/"]').first.click()
    assert re.fullmatch(r"apalabrados-[\d-]{10}-\w{6}\.json", download.value.suggested_filename)
    record = json.loads(Path(download.value.path()).read_bytes())
    assert record["players"] == [first.name, second.name]
    assert [text for text in (*NAMES, "x-x") if text in server.output] == []


def test_a_paste_far_larger_than_any_message_gets_the_usual_refusal(server, person):
    ana = person("€" * 20_000)
    ana.visit(server.url).find('[data-do="new"][data-value="apalabrados"]').click()
    ana.introduce()
    ana.press("open")
    ana.sees("A name can have up to 24 characters.")
