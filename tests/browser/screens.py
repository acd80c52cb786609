"""A walk through every screen, and what a script can tell of how one is laid out."""

from playwright.sync_api import expect

from tests.browser.tables import follow, play_bolas, words_table
from tests.server import sobremesa

SIZES = (360, 640), (320, 568), (740, 360), (820, 1100), (1440, 900)
FLAWS = """() => {
  const page = document.documentElement;
  const top = document.querySelector("dialog") ?? document.body;
  const name = (element) => element.outerHTML.slice(0, 90);
  const within = (e, test) => e && (test(e) || within(e.parentElement, test));
  const styled = (property, values) => (e) => values.includes(getComputedStyle(e)[property]);
  const shown = (e) => e.checkVisibility({ visibilityProperty: true })
    && !e.closest(".spoken, .for-readers, .typing, .board, .bubble, .toast, svg")
    && !e.closest("details:not([open]) > div") && getComputedStyle(e).fontSize !== "0px";
  const flaws = page.scrollWidth > page.clientWidth ? [["sideways"]] : [];

  const texts = [];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !shown(parent)) continue;
    if (parent.closest(".scoreboard .name, .scoreboard .about")) continue;  // cut on purpose
    const range = document.createRange();
    range.selectNodeContents(walker.currentNode);
    for (const box of range.getClientRects()) texts.push([parent, box]);
  }
  for (const [parent, box] of texts) {
    const sticksOut = (frame) => {
      const { left, right } = frame.getBoundingClientRect();
      return box.left < left - 1 || box.right > right + 1;
    };
    const framed = (e) => e === page || e.matches(".button, .tool, .card, .option")
      || styled("overflowX", ["hidden", "clip", "auto"])(e);
    if (within(parent, (e) => framed(e) && sticksOut(e))) flaws.push(["clipped", name(parent)]);
  }

  // What floats, or scrolls in a box of its own, may pass over the rest.
  const apart = (e) =>
    styled("position", ["sticky", "fixed"])(e) || styled("overflowY", ["auto"])(e);
  const layer = (e) => (e === page || apart(e) ? e : layer(e.parentElement));
  const controls = [...top.querySelectorAll("button, a, summary, label")].filter(shown);
  // A line's box is taller than its letters.
  const letters = texts.map(([e, { x, y, width, height }]) =>
    [e, new DOMRect(x, y + height / 4, width, height / 2)]);
  for (const things of [letters, controls.map((e) => [e, e.getBoundingClientRect()])]) {
    things.forEach(([one, a], index) => {
      for (const [other, b] of things.slice(0, index)) {
        const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const tall = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (wide > 2 && tall > 2 && layer(one) === layer(other)) {
          flaws.push(["overlapping", name(one), name(other)]);
        }
      }
    });
  }
  return flaws;
}"""


def every_screen(server, person, **options):
    """Yields one person at each screen in turn, with its name."""
    me, other = person("Montserrat de Castell", **options), person("Biel")
    yield me.visit(server.url), "lobby"
    me.press("played_before")
    me.find("dialog summary").click()
    yield me, "the way back"
    me.press("close")
    me.press("new")
    yield me, "new table"
    me.fill(model="other", category="other")
    yield me, "new table, unfolded"
    link = me.open_table(server.url, "bolas", players=3, clock=60, model=28, category="A")
    yield me, "waiting room"
    guest = person("Carme", **options).visit(link)
    yield guest, "invitation"
    guest.press("show_terms")
    yield guest, "the whole agreement"
    guest.press("close")
    other.sit(link)
    me.press("ask_computers")
    yield me, "computers"
    me.press("close")
    me.press("edit_terms")
    me.fill(players=2, closure="others")
    me.press("change_terms")
    expect(guest.find("#changes")).to_be_visible()
    yield guest, "changed terms"
    other.press("agree")
    expect(me.find(".ring")).to_be_visible()
    yield me, "playing bolas"
    me.press("tally")
    yield me, "played so far"
    me.press("close")
    me.press("menu")
    yield me, "the menu of bolas"
    me.press("ask_big_screen")
    yield me, "to a big screen"
    me.press("close")
    play_bolas(server, link, [me, other], until=lambda match: match.resting)
    expect(me.find(".story")).to_be_visible()
    yield me, "sums"
    play_bolas(server, link, [me, other])
    expect(me.find(".result")).to_be_visible()
    yield me, "result"
    yield from _a_circle(me, other)
    yield me.visit(link.replace("/t/", "/replay/")), "bolas replay"

    link, first, _ = words_table(server, me, other)
    if first is other:
        other.pass_the_turn()
    for sheet in ("ask_exchange", "rules", "chat", "menu", "unseen"):
        me.press(sheet)
        yield me, sheet
        me.press("close")
    yield me, "playing words"
    me.lay("H8", "I8")
    yield me, "playing a word"
    me.press("place")
    other.press("accept")
    other.lay("J8")
    other.press("place")
    expect(me.control("accept")).to_be_visible()
    yield me, "playing the judge"
    me.press("accept")
    me.lay("K8")
    me.press("place")
    other.press("reject")
    expect(me.control("insist")).to_be_visible()
    yield me, "playing on after a rejection"
    me.press("moves")
    yield me, "moves"
    me.press("close")
    me.choose("ask_resign")
    me.press("resign")
    yield me, "words result"
    yield me.visit(link.replace("/t/", "/replay/")), "words replay"
    me.press("forward")
    yield me, "words replay, a move"
    me.press("step")
    other.control("rematch").click()
    other.page.wait_for_url(lambda url: url != link)
    expect(me.find(".card > .advice")).to_be_visible()
    yield me.visit(link), "rematch offered"
    me.choose("show_evening")
    yield me, "the evening's total"
    yield me.visit(other.page.url), "answering an offer"
    yield me.visit(server.url), "lobby with matches"
    me.press("decline")
    me.press("new")
    me.press("invite")
    yield me, "inviting by name"
    yield me.visit(f"{server.url}/me"), "my page"
    me.press("ask_avatar")
    yield me, "my face"
    me.press("close")
    me.press("ask_own_link")
    yield me, "my private link"
    me.press("close")
    guest.visit(server.url).press("played_before")
    guest.fill(name=me.name)
    guest.press("give_name")
    yield guest, "my key"
    guest.press("ask_for_a_yes")
    yield guest, "waiting for a yes"
    me.press("ask_say_yes")
    yield me, "saying yes"
    me.press("close")
    me.press("another_device")
    yield me, "my code"
    yield guest.visit(me.find("input.link").input_value()), "are you me"
    follow(guest, "be_me")
    yield guest, "welcome back"
    host_link = sobremesa("host-link", "--data", server.data).stdout.split()[-1]
    yield me.visit(host_link), "the host's link"
    me.control("be_host").click()
    me.page.wait_for_url("**/host")
    me.connected().fill(sought="Montse")
    me.press("find")
    yield me, "the host's page"
    me.find("#settings summary").click()
    me.press("check")
    yield me, "the host's check"
    me.press("close")
    for sheet in ("show_person", "show_match", "ask_delete_match"):
        me.press(sheet)
        yield me, f"the host's page, {sheet}"
    for path in ("/rules/bolas", "/rules/apalabrados", "/nowhere"):
        me.page.goto(server.url + path)
        yield me, path


def _a_circle(me, other):
    """Made from the match of Bolas that they have just finished."""
    me.press("make_circle")
    me.fill(circle="Els de la sobretaula")
    me.control("found").click()
    me.page.wait_for_url("**/c/*")
    other.visit(me.connected().find("input.link").input_value()).press("join")
    expect(me.control("ask_payment")).to_be_visible()
    yield me, "a circle"
    me.press("ask_payment")
    yield me, "a circle, a payment"
    me.fill(amount="150")
    me.press("mark_payment")
    yield me, "a circle, a doubtful payment"
    me.press("confirm_marking")
    for summary in me.find(".circle summary").all():
        summary.click()
    yield me, "a circle, unfolded"
    for sheet in ("account", "ask_close_season", "any_payment", "play_again"):
        me.press(sheet)
        yield me, f"a circle, {sheet}"
        me.press("close")
    me.press("notebook")
    yield me, "a circle's notebook"
