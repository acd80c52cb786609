"""A page gets only the stylesheets that it names, so it must name all that it draws with."""

import pytest

from tests.browser.screens import every_screen
from ui.kit.assets import EVERYTHING, styles

pytestmark = pytest.mark.tour

# The elements that look different once these styles are added.
CHANGED_BY = """(html) => {
  const shown = [...document.querySelectorAll("body *")].filter((e) => e.getClientRects().length);
  const properties = "display color background font margin padding border gap".split(" ");
  const looks = () => shown.map((e) => properties.map((name) => getComputedStyle(e)[name]).join());
  const before = looks();
  document.head.insertAdjacentHTML("beforeend", html);
  const after = looks();
  document.head.lastChild.remove();
  return shown.filter((_, n) => before[n] !== after[n]).map((e) => e.outerHTML.slice(0, 90));
}"""


def test_no_screen_would_look_different_with_every_stylesheet(own_server, person):
    changed = {}
    for me, screen in every_screen(own_server, person, locale="en"):
        changed[screen] = me.page.evaluate(CHANGED_BY, str(styles(EVERYTHING)))[:3]
    assert {screen: elements for screen, elements in changed.items() if elements} == {}
    assert me.page.evaluate(CHANGED_BY, "<style>h1 { margin: 1px }</style>")
