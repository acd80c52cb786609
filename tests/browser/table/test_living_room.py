"""A television and five phones, from the first scan to a match of words."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import FLAWS
from tests.browser.tables import follow, play_bolas, restart

SCREENS = (1280, 720), (820, 1100), (1920, 1080)
CUT_OR_SMALL = """() => {
  const flaws = [];
  const walker = document.createTreeWalker(document.querySelector(".tv"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement: text } = walker.currentNode;
    if (!data.trim() || !text.checkVisibility() || text.closest(".spoken")) continue;
    const { top, left, right, bottom } = text.getBoundingClientRect();
    const isCut = top < 0 || left < 0 || right > innerWidth || bottom > innerHeight;
    const least = Math.min(innerWidth, innerHeight) / 50;
    const isSmall = parseFloat(getComputedStyle(text).fontSize) < least;
    if (isCut || (isSmall && !text.closest(".board, .ball"))) flaws.push([data, isCut]);
  }
  const foot = document.querySelector(".tv-foot p")?.getBoundingClientRect();
  const over = foot && document.elementFromPoint(foot.right - 9, foot.y + foot.height / 2);
  return over && !over.closest(".tv-foot") ? [...flaws, "The code is covered"] : flaws;
}"""


def shows(screen, css):
    """At every size. Nobody ever touches it."""
    expect(screen.find(css).first).to_be_visible()
    for width, height in SCREENS:
        screen.page.set_viewport_size({"width": width, "height": height})
        assert screen.page.evaluate(CUT_OR_SMALL) + screen.page.evaluate(FLAWS) == [], (css, width)


def gather(server, screen, opener, *guests):
    """The opener taps four times, and each guest once."""
    scanned = f"{server.url}/join/{screen.find('[data-code]').inner_text()}"
    opener.visit(scanned).press("new")
    opener.fill(game="bolas-for-fun")
    opener.fill(name=opener.name)
    link = follow(opener, "open")
    for guest in guests:
        guest.visit(scanned).fill(name=guest.name)
        guest.press("sit")
    expect(screen.find(".come li")).to_have_count(5)
    shows(screen, ".come")
    opener.press("start_with_these")
    return link


@pytest.mark.tour
def test_the_screen_follows_a_whole_evening_with_no_touch(own_server, person):
    server, screen = own_server, person("", {"viewport": {"width": 1920, "height": 1080}})
    phones = [person(name) for name in ("Ana", "Biel", "Carme", "Montserrat de Castell", "Eva")]
    shows(screen.visit(f"{server.url}/tv"), ".qr")
    link = gather(server, screen, *phones)
    shows(screen, ".ring")
    play_bolas(server, link, phones, until=lambda match: len(match.view(None).played) > 1)
    shows(screen, ".ring .ball")
    play_bolas(server, link, phones, until=lambda match: match.resting)
    shows(screen, ".scene")
    play_bolas(server, link, phones)
    shows(screen, ".laurels")
    for phone in phones:
        link = follow(phone, "rematch")
    expect(screen.find(".ring")).to_be_visible()
    play_bolas(server, link, phones)
    screen.sees("Total so far")
    shows(screen, ".laurels")
    assert "€" not in "".join(each.find("body").inner_text() for each in (screen, *phones))

    phones[0].press("ask_next_game")
    link = follow(phones[0], phones[0].find('dialog [data-value="apalabrados"]'))
    for phone in phones[1:]:
        phone.sees("Next: Apalabrados")
        follow(phone, "rematch")
    shows(screen, ".board-room")
    restart(server, [screen, *phones])
    match = server.match(link)
    player = next(each for each in phones if each.name == match.chairs[match.turn].name)
    word = player.connected().rack[:2]
    player.lay("H8", "I8")
    player.press("place")
    expect(screen.find(".word")).to_have_text(word)
    shows(screen, ".word")
