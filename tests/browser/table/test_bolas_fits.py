"""The table of Bolas fits every screen, however many play and however many balls they hold."""

import pytest
from playwright.sync_api import expect

SIZES = (360, 640), (568, 320), (820, 1100), (1440, 900)
THIRTY_NUMBERS = {"model": "other", "highest": 30, "copies": 8}
FAULTS = """() => {
  const all = (css) => [...document.querySelectorAll(css)].filter((e) => e.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const page = document.documentElement;
  const pieces = all('.seat, .last, .trail > *, .tip, .pot, .dial, .near');
  const outOfReach = (ball) => {
    const { x, y, width, height, bottom } = box(ball);
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return !ball.contains(hit) || bottom > innerHeight || width < 44;
  };
  const isCut = (name) => box(name).height > 1.5 * parseFloat(getComputedStyle(name).fontSize);
  return [
    ...(page.scrollWidth > page.clientWidth || page.scrollHeight > page.clientHeight ? [page] : []),
    ...pieces.filter((a) => pieces.some((b) => a !== b && meet(box(a), box(b)))),
    ...all('.playable').filter(outOfReach),
    ...all('.seat .name').filter(isCut),
  ].map((element) => element.cloneNode().outerHTML);
}"""


@pytest.mark.parametrize(
    ("players", "balls"), [(2, {}), (3, {}), (4, {}), (5, {"model": 60}), (6, THIRTY_NUMBERS)]
)
def test_nothing_overlaps_and_what_i_must_tap_is_on_screen(server, person, players, balls):
    me = person("Montserr", unique=True, reduced_motion="reduce")
    terms = {"players": players, "clock": 60, "closure": "everyone", **balls}
    me.open_table(server.url, "bolas", opponents="other", **terms)
    expect(me.find(".playable").first).to_be_visible()
    expect(me.find(".seat .computer")).to_have_count(players - 1)
    for width, height in SIZES:
        me.page.set_viewport_size({"width": width, "height": height})
        assert me.page.evaluate(FAULTS) == [], width
    me.page.set_viewport_size({"width": 360, "height": 640})
    me.page.add_style_tag(content="html { font-size: 200% }")
    for ball in me.find(".playable").all():
        expect(ball).to_be_in_viewport(ratio=0.99)
